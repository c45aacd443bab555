import errno
import hashlib
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from safetensors.numpy import save
from threadpoolctl import threadpool_info, threadpool_limits

from studio.photos.models import MODELS, ModelFile
from studio.photos.siglip.model import load_siglip, prepare
from studio.photos.siglip.vectors import Vectors
from studio.photos.siglip.weights import Weights
from tests.support.fake_siglip import FakeEmbedder, face_showing, word_vector


@pytest.fixture
def start(tmp_path):
    """Each call is like a new process on the same library."""

    def start(embedder=None):
        embedder = embedder or FakeEmbedder()
        return Vectors(embedder, tmp_path / "images", tmp_path / "cache"), embedder

    return start


@pytest.fixture
def tiles(tmp_path):
    return [face_showing(words, tmp_path / "images").image for words in ("cat", "dog", "bird")]


def test_each_tile_is_looked_at_once_even_after_a_restart(start, tiles, tmp_path):
    vectors, embedder = start()
    vectors.of_tiles(tiles * 2)
    assert embedder.pictures == ["cat", "dog", "bird"]
    assert np.array_equal(np.load(tmp_path / "cache" / f"{tiles[0]}.npy"), word_vector("cat"))

    vectors, embedder = start()
    assert np.array_equal(vectors.of_tiles(tiles)[tiles[1]], word_vector("dog"))
    assert embedder.pictures == []


def test_progress_counts_up_to_every_tile(start, tiles):
    steps = []
    start()[0].of_tiles([*tiles, "0" * 64], lambda done, total: steps.append((done, total)))
    assert steps == [(1, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-8], lambda data: bytes(len(data)), lambda data: b"\xff" * len(data)],
    ids=["empty", "cut short", "zeros", "not numbers"],
)
def test_a_damaged_vector_is_worked_out_again(start, tiles, tmp_path, damage):
    start()[0].of_tiles(tiles)
    stored = tmp_path / "cache" / f"{tiles[0]}.npy"
    stored.write_bytes(damage(stored.read_bytes()))
    vectors, embedder = start()
    vectors.of_tiles(tiles)
    assert embedder.pictures == ["cat"]
    assert np.array_equal(np.load(stored), word_vector("cat"))


def test_a_cache_that_cannot_be_made_costs_nothing_within_a_process(start, tiles, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    vectors, embedder = start()
    assert list(vectors.of_tiles(tiles)) == tiles
    assert list(start(embedder)[0].of_tiles(tiles)) == tiles
    assert len(embedder.pictures) == 3


def test_a_full_disk_leaves_no_half_written_file(start, tiles, tmp_path, monkeypatch):
    def fill(file, _):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(np, "save", fill)
    assert list(start()[0].of_tiles(tiles)) == tiles
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_removed_tile_takes_its_vector_with_it(start, tiles, tmp_path):
    vectors, _ = start()
    vectors.of_tiles(tiles)
    (tmp_path / "images" / tiles[0]).unlink()
    assert list(vectors.of_tiles(tiles)) == tiles[1:]
    assert not (tmp_path / "cache" / f"{tiles[0]}.npy").exists()


def test_unreadable_tiles_and_odd_names_are_left_out(start, tiles, tmp_path):
    (tmp_path / "images" / tiles[0]).write_bytes(b"not a picture")
    assert list(start()[0].of_tiles([*tiles, "", f"../images/{tiles[1]}"])) == tiles[1:]


def test_only_fixed_texts_outlive_the_process(start):
    vectors, embedder = start()
    vectors.of_texts(["a hat"], fixed=True)
    rows = vectors.of_texts(["typed", "a hat", "typed"])
    assert embedder.texts == ["a hat", "typed"]
    assert np.array_equal(rows, [word_vector(text) for text in ("typed", "a hat", "typed")])

    vectors, embedder = start()
    vectors.of_texts(["typed", "a hat"])
    assert embedder.texts == ["typed"]


def test_pictures_are_scaled_to_the_models_size_and_range():
    pixels = prepare(Image.new("RGB", (512, 300), (255, 0, 255)))
    assert pixels.shape == (224, 224, 3)
    assert pixels[100, 100].tolist() == [1, -1, 1]


@pytest.fixture
def tiny_model(tmp_path, monkeypatch):
    tensors = {"first": np.ones(3, "f4"), "second": np.arange(6, dtype="f4").reshape(2, 3)}
    contents = {"model.safetensors": save(tensors), "tokenizer.json": b"{}"}
    files = [ModelFile(name, len(data), hashlib.sha256(data).hexdigest()) for name, data in contents.items()]
    monkeypatch.setitem(MODELS, "siglip", replace(MODELS["siglip"], files=tuple(files)))
    # Like the real weights, too large for `is_installed` to hash.
    monkeypatch.setattr("studio.photos.models._QUICK_TO_HASH", 0)
    (tmp_path / "siglip").mkdir()
    for name, data in contents.items():
        (tmp_path / "siglip" / name).write_bytes(data)
    return tmp_path / "siglip" / "model.safetensors"


def test_weights_are_mapped_rather_than_copied(tiny_model):
    second = Weights(tiny_model)["second"]
    assert second.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert not second.flags.writeable


def test_a_process_loads_the_model_once(tiny_model, tmp_path):
    model = load_siglip(tmp_path, tmp_path / "cache")
    assert model is not None
    assert load_siglip(tmp_path, tmp_path / "cache") is model


@pytest.mark.parametrize(("cores", "before", "after"), [(4, 4, 2), (1, 2, 1), (8, 1, 1)])
def test_loading_the_model_leaves_half_the_cores(tiny_model, monkeypatch, tmp_path, cores, before, after):
    if not any(pool["user_api"] == "blas" for pool in threadpool_info()):
        pytest.skip("this BLAS has no thread limit to set")
    monkeypatch.setattr("studio.photos.siglip.model.cores", lambda: cores)
    with threadpool_limits(before):
        load_siglip(tmp_path, tmp_path / "cache")
        assert max(pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas") == after


@pytest.mark.parametrize("ending", [b"", b"!"], ids=["cut short", "one byte changed"])
def test_a_damaged_model_is_not_used(tiny_model, tmp_path, ending):
    assert load_siglip(tmp_path, tmp_path / "cache") is not None
    damaged = tmp_path / "damaged"
    damaged.write_bytes(tiny_model.read_bytes()[:-1] + ending)
    damaged.replace(tiny_model)
    assert load_siglip(tmp_path, tmp_path / "cache") is None
