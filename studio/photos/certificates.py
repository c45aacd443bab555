"""Which certificates a download trusts: the system's, and any that the environment names."""

import os
import ssl
from contextlib import suppress
from pathlib import Path

_FILE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE")


def tls_context() -> ssl.SSLContext:
    """Python from python.org has no certificates of its own on macOS, so the system is asked."""
    import truststore

    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    # On macOS and Windows, truststore reads no variable, and sees only certificates loaded as files.
    for path in _named_files():
        with suppress(OSError):
            context.load_verify_locations(path)
    return context


def _named_files() -> list[Path]:
    files = [Path(name) for name in dict.fromkeys(map(os.environ.get, _FILE_VARIABLES)) if name]
    for folder in filter(None, os.environ.get("SSL_CERT_DIR", "").split(os.pathsep)):
        files += Path(folder).glob("????????.[0-9]")
    return files
