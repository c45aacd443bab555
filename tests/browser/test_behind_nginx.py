"""--public-url behind a real nginx with HTTPS, configured as docs/hosting.md says."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from scripts.remote import Remote
from studio.web.server import claim_port
from tests.support.browser import PHONE
from tests.support.ci import give_up
from tests.support.lag import studio_command
from tests.support.pages import button
from tests.support.pictures import picture
from tests.support.process import running
from tests.support.table import ask_card, sit_and_ready

GUIDE = Path(__file__).parents[2] / "docs" / "hosting.md"
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@contextmanager
def nginx(folder, port, studio_port):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    if not program or not shutil.which("openssl"):
        give_up("nginx or openssl is not installed")
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=games.test -keyout key.pem -out cert.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    location = re.search(r"```nginx\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[1]
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off;
            {" ".join(f"{kind}_temp_path {kind};" for kind in TEMPORARY)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
                {location.replace("5757", str(studio_port))}
            }}
        }}"""
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not answers(port):
                assert process.poll() is None, "nginx stopped"
                time.sleep(0.05)
            yield
        finally:
            process.terminate()


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_the_owner_signs_in_uploads_and_plays_a_guest_through_nginx(tmp_path, new_page, pytestconfig):
    with claim_port(0, shared=False) as first, claim_port(0, shared=False) as second:
        port, studio_port = first.getsockname()[1], second.getsockname()[1]
    public = f"https://games.test:{port}"
    arguments = "--public-url", public, "--port", studio_port
    with (
        running(*arguments, data=tmp_path / "data", command=studio_command(pytestconfig)) as greeting,
        nginx(tmp_path, port, studio_port),
    ):
        with Remote(studio_port) as at_the_machine:
            assert at_the_machine.get("/api/packs/original").status == 403
        host, guest = new_page(ignore_https_errors=True), new_page(**PHONE, ignore_https_errors=True)
        host.goto(f"{public}/packs/original/faces")
        host.get_by_label("Owner key").fill(re.search(r"another device: (\S+)", greeting)[1])
        button(host, "Sign in").click()
        expect(host.locator("#readiness")).to_contain_text("47 faces")
        assert [(cookie["secure"], cookie["httpOnly"]) for cookie in host.context.cookies()] == [(True, True)]
        # Past nginx's default limit of 1 MB.
        photo = {"name": "Dot.bmp", "mimeType": "image/bmp", "buffer": picture(1, "BMP", (800, 600))}
        host.set_input_files("#pick-photos", photo)
        expect(host.locator("#readiness")).to_contain_text("48 faces")

        host.goto(f"{public}/play?mode=online")
        button(host, "Open the room").click()
        invite = host.get_by_label("Invite link", exact=True).input_value()
        assert invite.startswith(f"{public}/rooms/")
        guest.goto(invite)
        sit_and_ready(host, "Ada")
        sit_and_ready(guest, "Bo")
        button(host, "Start", exact=True).click()
        host.locator(".match").wait_for()
        asker, other = (host, guest) if host.locator(".hand").count() else (guest, host)
        text = ask_card(asker)
        expect(other.locator(".to-answer")).to_contain_text(text)
        expect(other.get_by_text("Reconnecting")).to_have_count(0)
        guest.goto(public)
        expect(guest.get_by_label("Owner key")).to_be_visible()
