"""The models that the Studio can download, and downloading them."""

import errno
import hashlib
import http.client
import math
import os
import ssl
import tempfile
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from studio.errors import NotFound, StorageFailure, StudioError
from studio.hashing import file_hash
from studio.pack.limits import MB
from studio.pack.open_files import replace_file
from studio.photos.certificates import tls_context

_HUB = "https://huggingface.co"
_TIMEOUT_SECONDS = 30
_ABANDONED_SECONDS = 600
# Files up to this size are hashed whenever they change; larger ones are trusted by their length.
_QUICK_TO_HASH = 8 * MB
_SIGN_IN = "If this Wi-Fi has a sign-in page, sign in first, or try another network"

Progress = Callable[[int, int], None]


class DownloadFailed(StudioError):
    """A model could not be fetched. Nothing half-written is left behind."""

    @property
    def cause(self) -> str:
        """The message without the model's name."""
        return str(self).partition(": ")[2]


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Model:
    name: str
    title: str
    repository: str
    revision: str
    files: tuple[ModelFile, ...]
    subfolder: str = ""
    other_builds: tuple[ModelFile, ...] = ()
    """For a model of one file: files that serve in its place, but are never downloaded."""
    needs: tuple[str, ...] = ()
    """The models without which this one cannot run."""

    @property
    def size(self) -> int:
        """Bytes to download."""
        return sum(file.size for file in self.files)


_YUNET = Model(
    name="yunet",
    title="YuNet, which finds faces",
    repository="opencv/face_detection_yunet",
    revision="3cc26e7f1014a5ee5d74a42acee58bafc9d0a310",
    files=(
        ModelFile(
            "face_detection_yunet_2023mar.onnx",
            232_589,
            "8f2383e4dd3cfbb4553ea8718107fc0423210dc964f9f4280604804ed2552fa4",
        ),
    ),
)
_SIGLIP = Model(
    name="siglip",
    title="SigLIP, which lets the computer see photos",
    repository="google/siglip-base-patch16-224",
    revision="7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    subfolder="siglip",
    files=(
        ModelFile(
            "tokenizer.json", 2_399_357, "c6e405cb7c670d56636a9402c81023a55bc6c3c53d89cf02b92f5c5005bfe920"
        ),
        ModelFile(
            "model.safetensors",
            812_672_320,
            "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
        ),
    ),
)
_SFACE = Model(
    name="sface",
    title="SFace, which tells people apart",
    repository="opencv/face_recognition_sface",
    revision="main",
    files=(
        ModelFile(
            "face_recognition_sface_2021dec.onnx",
            38_696_353,
            "0ba9fbfa01b5270c96627c4ef784da859931e02f04419c829e83484087c34e79",
        ),
    ),
    other_builds=(
        ModelFile(
            "face_recognition_sface_2021dec_int8bq.onnx",
            10_667_852,
            "fb143eea07838aa532d1c95df5f69899974ea0140e1fba05e94204be13ed74ee",
        ),
    ),
    needs=("yunet",),
)
MODELS = {model.name: model for model in (_YUNET, _SIGLIP, _SFACE)}


def model_path(name: str, folder: Path) -> Path:
    """Where the model is or would be: its one file, or SigLIP's folder."""
    model = _model(name)
    builds = (file for file in (*model.files, *model.other_builds) if _is_whole(file, folder, _QUICK_TO_HASH))
    return folder / (model.subfolder or next(builds, model.files[0]).name)


def is_installed(name: str, folder: Path) -> bool:
    """Whether all of the model's files are there and whole. Quick enough to ask for every page."""
    model = _model(name)
    builds = (model.files, *((file,) for file in model.other_builds))
    home = folder / model.subfolder
    return any(all(_is_whole(file, home, _QUICK_TO_HASH) for file in files) for files in builds)


def version_of(name: str, folder: Path) -> tuple[Path, int, int, int] | None:
    """Of a model of one file, whole or not: a value that changes when the file does. None if it is absent."""
    path = model_path(name, folder)
    try:
        status = path.stat()
    except OSError:
        return None
    return path, status.st_ino, status.st_mtime_ns, status.st_size


def missing_for(name: str, folder: Path) -> list[str]:
    """Of this model and those that it needs, the ones that are not installed."""
    return [each for each in (*_model(name).needs, name) if not is_installed(each, folder)]


def download(name: str, folder: Path, progress: Progress | None = None) -> None:
    """Fetch the files that are missing or damaged, calling `progress(bytes done, bytes in all)`."""
    model = _model(name)
    home = folder / model.subfolder
    done = 0
    try:
        home.mkdir(parents=True, exist_ok=True)
        for file in model.files:
            for count in [file.size] if _is_whole(file, home, file.size) else _fetch(model, file, home):
                done += count
                if progress:
                    progress(done, model.size)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            needed = math.ceil(model.size / 10**6)
            cause = f"the disk that holds {folder} is full. Free {needed} MB"
        else:
            cause = f"{folder} cannot be written ({error.strerror or error})"
        raise DownloadFailed(f"Could not save {name}: {cause}.") from error
    except StorageFailure as error:
        raise DownloadFailed(f"Could not save {name}: {error}") from error


def _model(name: str) -> Model:
    if name not in MODELS:
        raise NotFound(f"There is no model called “{name}”. Choose {' or '.join(MODELS)}.")
    return MODELS[name]


def _is_whole(file: ModelFile, home: Path, hash_up_to: int) -> bool:
    try:
        status = (home / file.name).stat()
        if status.st_size != file.size:
            return False
        version = (status.st_ino, status.st_mtime_ns)
        return file.size > hash_up_to or _sha256(home / file.name, version) == file.sha256
    except OSError:
        return False


@lru_cache(maxsize=16)
def _sha256(path: Path, version: tuple[int, int]) -> str:
    """`version` only keys the cache."""
    return file_hash(path)


def _fetch(model: Model, file: ModelFile, home: Path) -> Iterator[int]:
    """Yields the length of each piece. Each download has its own part file, so two at once cannot mix."""
    _remove_abandoned_parts(file, home)
    handle, part_name = tempfile.mkstemp(dir=home, prefix=f"{file.name}.", suffix=".part")
    part, digest, received = Path(part_name), hashlib.sha256(), 0
    try:
        with os.fdopen(handle, "wb") as output:
            for piece in _pieces(model, file):
                received += len(piece)
                if received > file.size:
                    break
                digest.update(piece)
                output.write(piece)
                yield len(piece)
            output.flush()
            os.fsync(output.fileno())
        if received < file.size:
            raise _failure(model, f"the download was cut short. {_SIGN_IN}")
        if received > file.size or digest.hexdigest() != file.sha256:
            raise _failure(model, f"the file that arrived does not match its checksum. {_SIGN_IN}")
        part.chmod(0o644)
        replace_file(part, home / file.name)
    finally:
        part.unlink(missing_ok=True)


def _pieces(model: Model, file: ModelFile) -> Iterator[bytes]:
    hub = (os.environ.get("HF_ENDPOINT") or _HUB).rstrip("/")
    if not hub.startswith(("https://", "http://")):
        raise _failure(model, "HF_ENDPOINT must start with https:// or http://")
    url = f"{hub}/{model.repository}/resolve/{model.revision}/{file.name}"
    try:
        with urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS, context=tls_context()) as response:
            while piece := response.read(MB):
                yield piece
    except urllib.error.HTTPError as error:
        error.close()
        raise _failure(model, _refusal(hub, error)) from error
    except urllib.error.URLError as error:
        raise _failure(model, _unreachable(hub, error.reason)) from error
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise _failure(model, f"the connection to {hub} was lost") from error


def _refusal(hub: str, error: urllib.error.HTTPError) -> str:
    answer = f"{hub} answered {error.code} {error.reason}".strip()
    if error.code == 429 or 500 <= error.code < 511:
        return f"{answer}. It is busy or down, so try again in a few minutes"
    return f"{answer}. It refused, or this network blocks it, as a school's or an office's may"


def _unreachable(hub: str, reason: object) -> str:
    if isinstance(reason, ssl.SSLCertVerificationError):
        said = str(getattr(reason, "verify_message", None) or reason).rstrip(".")
        return (
            f"this computer does not trust the certificate of {hub} ({said}). Check the computer's date. "
            f"{_SIGN_IN}. An office's own certificate can be named in SSL_CERT_FILE"
        )
    said = str(getattr(reason, "strerror", None) or reason).rstrip(".")
    return f"{hub} cannot be reached ({said}). Check that this computer is online"


def _remove_abandoned_parts(file: ModelFile, home: Path) -> None:
    """A process that was killed leaves its part file, which may be most of a gigabyte."""
    for part in home.glob(f"{file.name}.*.part"):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:
                part.unlink()


def _failure(model: Model, cause: str) -> DownloadFailed:
    return DownloadFailed(f"Could not download {model.name}: {cause}.")
