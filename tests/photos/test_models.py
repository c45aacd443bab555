import errno
import hashlib
import os
import ssl
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from studio.errors import NotFound
from studio.photos.certificates import tls_context
from studio.photos.models import MODELS, DownloadFailed, Model, ModelFile, download, is_installed, model_path

FILES = {"words.json": b"{}", "weights.bin": bytes(range(256)) * 10_000}
TOY = Model(
    "toy",
    "A toy",
    "maker/toy",
    "main",
    tuple(ModelFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in FILES.items()),
    "toy",
)


class Hub(BaseHTTPRequestHandler):
    """Redirects to the file, as the real hub does, and spoils the weights when told to."""

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if self.path.startswith("/maker/toy/resolve/main/"):
            self.send_response(302)
            self.send_header("Location", f"/files/{name}")
            self.end_headers()
            return
        self.server.asked.append(name)
        data = self.server.spoil(FILES[name]) if name == "weights.bin" else FILES[name]
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(data if self.server.status == 200 else b"")

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.asked, server.status, server.spoil = [], 200, lambda data: data
        monkeypatch.setitem(MODELS, "toy", TOY)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def contents(folder):
    return {path.name: path.read_bytes() for path in model_path("toy", folder).iterdir()}


def test_a_download_shows_progress_and_happens_once(hub, tmp_path):
    steps = []
    assert not is_installed("toy", tmp_path)
    download("toy", tmp_path, lambda done, total: steps.append((done, total)))
    download("toy", tmp_path, None)
    assert is_installed("toy", tmp_path) and contents(tmp_path) == FILES
    assert len(steps) > 2 and steps == sorted(steps) and steps[-1] == (TOY.size, TOY.size)
    assert hub.asked == list(FILES)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-5], "cut short"),
        (lambda data: data[::-1], "checksum"),
        (lambda data: data + b"!", "checksum"),
    ],
)
def test_a_bad_download_leaves_nothing_and_a_retry_fetches_only_what_is_missing(spoil, cause, hub, tmp_path):
    hub.spoil = spoil
    with pytest.raises(DownloadFailed, match=cause):
        download("toy", tmp_path)
    assert not is_installed("toy", tmp_path) and list(contents(tmp_path)) == ["words.json"]
    hub.spoil = lambda data: data
    download("toy", tmp_path)
    assert contents(tmp_path) == FILES and hub.asked.count("words.json") == 1


def test_a_refusal_is_reported(hub, tmp_path):
    hub.status = 403
    with pytest.raises(DownloadFailed, match=r"Could not download toy: .* answered 403"):
        download("toy", tmp_path)


def test_being_offline_is_reported(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(DownloadFailed, match="cannot be reached"):
        download("toy", tmp_path)


def test_a_busy_hub_is_told_from_one_that_refuses(hub, tmp_path):
    for hub.status, advice in [(503, "few minutes"), (429, "few minutes"), (403, "blocks it")]:
        with pytest.raises(DownloadFailed, match=advice):
            download("toy", tmp_path)


def test_a_full_disk_is_reported_with_the_room_needed(hub, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(DownloadFailed, match=r"is full\. Free 3 MB"):
        download("toy", tmp_path)
    assert contents(tmp_path) == {}


CERTIFICATE_VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_DIR")


@pytest.fixture
def certificate(hub, tmp_path, monkeypatch):
    """Puts the hub behind TLS with a certificate that nothing trusts yet, and gives its file."""
    (tmp_path / "José").mkdir()
    path, key = tmp_path / "José" / "0123abcd.0", tmp_path / "key.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=hub"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", path, "-keyout", key]
    subprocess.run(["openssl", *options.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, key)
    accept = hub.get_request

    def accept_with_tls():
        connection, address = accept()
        return context.wrap_socket(connection, server_side=True), address

    hub.get_request = accept_with_tls
    monkeypatch.setenv("HF_ENDPOINT", f"https://127.0.0.1:{hub.server_port}")
    for variable in CERTIFICATE_VARIABLES:
        monkeypatch.delenv(variable, raising=False)
    return path


def test_an_unknown_certificate_is_refused_and_named_as_the_cause(certificate, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "gone.pem"))
    with pytest.raises(DownloadFailed, match=r"does not trust the certificate.*SSL_CERT_FILE"):
        download("toy", tmp_path)
    assert hub.asked == []


@pytest.mark.parametrize("variable", CERTIFICATE_VARIABLES)
def test_a_certificate_that_the_environment_names_is_trusted(variable, certificate, tmp_path, monkeypatch):
    monkeypatch.setenv(variable, str(certificate.parent if variable.endswith("DIR") else certificate))
    download("toy", tmp_path)
    assert contents(tmp_path) == FILES
    # This list is all that truststore hands to macOS and Windows.
    assert tls_context()._ctx.get_ca_certs(True) == [ssl.PEM_cert_to_DER_cert(certificate.read_text())]


def test_a_python_without_certificates_uses_those_of_the_system(certificate, tmp_path, monkeypatch):
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: ssl.DefaultVerifyPaths(*[None] * 6))
    monkeypatch.setattr("truststore._openssl._CA_FILE_CANDIDATES", [str(certificate)])
    download("toy", tmp_path)
    assert contents(tmp_path) == FILES


def test_a_trusted_certificate_for_another_name_is_refused(certificate, hub, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    monkeypatch.setenv("HF_ENDPOINT", f"https://localhost:{hub.server_port}")
    monkeypatch.setenv("no_proxy", "localhost")
    with pytest.raises(DownloadFailed, match="does not trust the certificate"):
        download("toy", tmp_path)


def test_a_folder_that_cannot_be_written_is_reported(hub, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(DownloadFailed, match="Could not save toy"):
        download("toy", tmp_path / "file")


def test_downloads_at_once_do_not_mix(hub, tmp_path):
    together = threading.Barrier(3, timeout=30)
    hub.spoil = lambda data: (together.wait(), data)[1]
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(download, ["toy"] * 3, [tmp_path] * 3))
    assert contents(tmp_path) == FILES


def test_a_download_repairs_a_damaged_file_and_clears_an_abandoned_one(hub, tmp_path):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy" / "weights.bin").write_bytes(FILES["weights.bin"][::-1])
    abandoned = tmp_path / "toy" / "weights.bin.old.part"
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    download("toy", tmp_path)
    assert contents(tmp_path) == FILES


def test_each_model_has_its_place_and_an_unknown_one_is_refused(tmp_path):
    assert model_path("yunet", tmp_path) == tmp_path / "face_detection_yunet_2023mar.onnx"
    assert model_path("siglip", tmp_path) == tmp_path / "siglip"
    with pytest.raises(NotFound, match="yunet or siglip"):
        download("clip", tmp_path)
