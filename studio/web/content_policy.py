"""The Content-Security-Policy of every response."""

import re
from urllib.parse import urlsplit

_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
    "connect-src 'self'{sockets}; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
# All that a policy can say of one host. It has no way to write an IPv6 address or an underscore.
_ONE_HOST = re.compile(r"[A-Za-z0-9-]{1,63}(\.[A-Za-z0-9-]{1,63}){0,15}(:[0-9]{1,5})?")


def content_policy(host_header: str, public_url: str | None) -> str:
    """Safari before 15.4 does not count a socket as 'self', so the page's own host is named as well.

    A proxy may rewrite the Host, so a public address is named instead. A host that is not plain is left
    out, and there such a browser polls.
    """
    host = urlsplit(public_url).netloc if public_url else host_header
    return _POLICY.format(sockets=f" ws://{host} wss://{host}" if _ONE_HOST.fullmatch(host) else "")
