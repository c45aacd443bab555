"""Firefox and WebKit for tests, as Debian packages them. Neither can reach any host but this one."""

import base64
import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest

from tests.support.ci import give_up
from tests.support.loopback_proxy import loopback_proxy
from tests.support.studio import PATIENCE, eventually
from tests.support.webdriver import Marionette, OverHttp, Window

PAPERS_CM = {"A4": {"width": 21.0, "height": 29.7}, "Letter": {"width": 21.59, "height": 27.94}}
SYSTEM_PYTHON = "/usr/bin/python3"
_WHILE_INPUT_IS_OPEN = 'exec 3<&0 </dev/null; (read -r _ <&3; kill 0) >/dev/null 2>&1 & exec "$@" 3<&-'


def _needs(found, package):
    if not found:
        give_up(f"{package} is not installed")
    return found


@contextmanager
def running(command, **options):
    """A program, ended with all its children, also if the tests are killed."""
    lifeline, held = os.pipe()
    with (
        os.fdopen(lifeline, "rb") as stdin,
        os.fdopen(held, "wb"),
        subprocess.Popen(
            ["sh", "-c", _WHILE_INPUT_IS_OPEN, "sh", *command], stdin=stdin, start_new_session=True, **options
        ) as process,
    ):
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def once_started(process, attempt, name):
    """The first true result, unless the program ends first."""

    def alive_and_ready():
        assert process.poll() is None, f"{name} ended with {process.returncode} as it started"
        return attempt()

    return eventually(alive_and_ready, f"{name} to start")


class _Browser:
    """Its windows share cookies, so the owner's address and the guests' make two devices."""

    def __init__(self, folder, stack):
        self.folder = folder
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8"}
        self.driver = self.start(stack, stack.enter_context(loopback_proxy()))
        self.window = Window(self.driver, self.driver.send("GetWindowHandle"))

    def new_window(self):
        return Window(self.driver, self.window.send("NewWindow", type="window")["handle"])


class Firefox(_Browser):
    def start(self, stack, proxy):
        program = _needs(shutil.which("firefox-esr") or shutil.which("firefox"), "firefox-esr")
        preferences = {
            "marionette.port": 0,
            "network.proxy.type": 1,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": proxy,
            "network.proxy.socks5_remote_dns": True,
            "network.proxy.allow_bypass": False,
            "network.proxy.failover_direct": False,
            "network.dns.disabled": True,
            "network.trr.mode": 5,
            "network.captive-portal-service.enabled": False,
            "network.connectivity-service.enabled": False,
            "dom.security.https_first": False,
            "dom.ipc.processPrelaunch.enabled": False,
            "ui.prefersReducedMotion": 1,
        }
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(each)});" for name, each in preferences.items()]
        (self.folder / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", self.folder]
        firefox = stack.enter_context(running(command, env=self.environment))
        note = self.folder / "MarionetteActivePort"
        port = once_started(firefox, lambda: note.is_file() and note.read_text(), "Firefox")
        driver = stack.enter_context(closing(Marionette(int(port))))
        driver.send("NewSession")
        return driver

    def pdf(self, url, ready, paper="A4"):
        """The page as printed with the dialog's own margins, once the expression `ready` is true."""
        self.window.goto(url)
        self.window.until(f"!!({ready})")
        return base64.b64decode(self.window.send("Print", page=PAPERS_CM[paper]))


class WebKit(_Browser):
    def start(self, stack, proxy):
        program = _needs(shutil.which("WebKitWebDriver"), "webkit2gtk-driver")
        command = [_needs(shutil.which("Xvfb"), "xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24"]
        note = self.folder / "display"
        screen = stack.enter_context(running(command, stdout=stack.enter_context(note.open("wb"))))
        once_started(screen, lambda: note.read_text().endswith("\n"), "Xvfb")
        self.environment |= {
            "DISPLAY": f":{int(note.read_text())}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "GTK_PRINT_BACKENDS": "file",
        }
        settings = self.folder / ".config" / "gtk-3.0" / "settings.ini"
        settings.parent.mkdir(parents=True)
        settings.write_text("[Settings]\ngtk-enable-animations=0\ngtk-print-backends=file\n")
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        server = stack.enter_context(running([program, f"--port={port}"], env=self.environment))
        driver = OverHttp(port)
        browser = _needs(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None), "its MiniBrowser")
        options = {"binary": str(browser), "args": ["--automation", f"--proxy=socks5://127.0.0.1:{proxy}"]}
        wanted = {"alwaysMatch": {"webkitgtk:browserOptions": options}}

        def connect():
            with suppress(ConnectionRefusedError):
                return driver.send("NewSession", capabilities=wanted)

        once_started(server, connect, "WebKit")
        return driver

    def pdf(self, url, ready, paper="A4"):
        """The page as printed with the dialog's own margins, once the expression `ready` is true."""
        _needs(list(Path("/usr/lib").glob("*/girepository-1.0/WebKit2-4.1.typelib")), "gir1.2-webkit2-4.1")
        file = self.folder / "printed.pdf"
        file.unlink(missing_ok=True)
        command = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("webkit_print.py"), url, ready, file, paper]
        with running(command, env=self.environment) as printer:
            assert printer.wait(2 * PATIENCE) == 0
        return file.read_bytes()


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=["firefox", "webkit"])
def other_browser(request, tmp_path_factory):
    """Runs a test in each. It has a `window`, `new_window()` and `pdf(url, ready)`."""
    with ExitStack() as stack:
        yield request.param(tmp_path_factory.mktemp("browser"), stack)
