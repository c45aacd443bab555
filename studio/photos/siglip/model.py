"""google/siglip-base-patch16-224: preparing its inputs and running it."""

import logging
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

from studio.hashing import file_hash
from studio.invocation import to_type
from studio.photos.models import MODELS, is_installed, model_path
from studio.photos.siglip import network
from studio.photos.siglip.weights import Floats, Weights
from studio.workers import cores

log = logging.getLogger(__name__)

WIDTH = 768
_SIDE = 224
_TOKENS = 64
_END_TOKEN = 1
_WEIGHTS = "model.safetensors"


class Embedder(Hashable, Protocol):
    """Each method gives one row of length 1 for each input."""

    def embed_pictures(self, pictures: Sequence[Image.Image]) -> Floats: ...

    def embed_texts(self, texts: Sequence[str]) -> Floats: ...


class Siglip:
    """The weights are mapped, not read: a tower takes memory only once it is used."""

    def __init__(self, folder: Path) -> None:
        self._weights = Weights(folder / _WEIGHTS)
        self._tokenizer_json = (folder / "tokenizer.json").read_text(encoding="utf-8")

    def embed_pictures(self, pictures: Sequence[Image.Image]) -> Floats:
        return network.picture_vectors(self._weights, np.stack([prepare(each) for each in pictures]))

    def embed_texts(self, texts: Sequence[str]) -> Floats:
        return network.text_vectors(self._weights, self.tokenize(texts))

    def tokenize(self, texts: Sequence[str]) -> NDArray[np.int64]:
        rows = np.full((len(texts), _TOKENS), _END_TOKEN, np.int64)
        for row, text in zip(rows, texts, strict=True):
            # The tokenizer refuses half of a surrogate pair, which JSON can carry.
            tokens = self._tokenizer.encode(text.encode(errors="ignore").decode()).ids[: _TOKENS - 1]
            row[: len(tokens)] = tokens
        return rows

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return Tokenizer.from_str(self._tokenizer_json)


def prepare(picture: Image.Image) -> Floats:
    small = picture.convert("RGB").resize((_SIDE, _SIDE), Image.Resampling.BICUBIC)
    return np.asarray(small, np.float32) / np.float32(127.5) - np.float32(1)


def load_siglip(models: Path, cache: Path) -> Siglip | None:
    """The process's one copy of the model, or `None` where it is absent or damaged."""
    if not is_installed("siglip", models):
        return None
    folder = model_path("siglip", models)
    try:
        status = (folder / _WEIGHTS).stat()
        return _load(folder, cache / f"checked-{status.st_ino}-{status.st_mtime_ns}")
    except (OSError, ValueError) as error:
        _complain(f"Its file cannot be read: {getattr(error, 'strerror', None) or error}.", folder)
        return None


@lru_cache(maxsize=1)
def _complain(cause: str, folder: Path) -> None:
    """Once, since a match asks for the model at every move."""
    log.warning("SigLIP, in %s, cannot be used. %s Try: %s", folder, cause, to_type("models get siglip"))


@lru_cache(maxsize=1)
def _load(folder: Path, receipt: Path) -> Siglip | None:
    """Damaged weights would answer nonsense without failing, so each version of the file is hashed once."""
    if not receipt.exists():
        expected = next(file.sha256 for file in MODELS["siglip"].files if file.name == _WEIGHTS)
        if file_hash(folder / _WEIGHTS) != expected:
            _complain("Its file is damaged.", folder)
            return None
        with suppress(OSError):
            receipt.parent.mkdir(parents=True, exist_ok=True)
            receipt.touch()
    _leave_half_the_cores()
    return Siglip(folder)


def _leave_half_the_cores() -> None:
    """BLAS threads spin while they wait for each other, so they waste a machine that has other work."""
    # A lower limit, such as the user's own OPENBLAS_NUM_THREADS, stands. Each has its own: OpenCV 4.10 brings
    # a BLAS with one thread, which must not hold NumPy's back.
    for blas in ThreadpoolController().select(user_api="blas").lib_controllers:
        blas.set_num_threads(min(max(1, cores() // 2), blas.num_threads))
