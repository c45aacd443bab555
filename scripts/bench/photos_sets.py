"""Photos composed from the sample portraits, with the true place of every face.

The published figures rest on these exact pictures, so a change here is a new benchmark.
"""

import io
import math
import os
import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from studio.photos.decode import Original

SAMPLES = Path(os.environ.get("STUDIO_SAMPLES", Path(__file__).parents[3] / "shared" / "samples"))
KINDS = ("upright", "tilted", "dark")
TWELVE_MP = (4032, 3024)

_CANVASES = ((1280, 960), (1600, 1200), (2048, 1536), (1536, 2048), TWELVE_MP)
_SMALLEST_FACE = 60
_MAX_TILT = 25
# A sample portrait is 225 by 275, with a face about this wide near its middle.
_PORTRAIT_FACE = 105


@dataclass(frozen=True)
class Person:
    x: float
    y: float
    face_width: float
    tilt: float


@dataclass(frozen=True)
class GroupShot:
    kind: str
    jpeg: bytes
    width: int
    people: list[Person]


def group_shots(seed: int, count: int) -> Iterator[GroupShot]:
    """2 to 20 faces of 60 px or more on a real scene: equal thirds upright, tilted and darkened."""
    for number in range(count):
        chance = random.Random(f"{seed} {number}")
        kind = KINDS[number % len(KINDS)]
        canvas = _scene(chance, chance.choice(_CANVASES))
        people = _seat_people(canvas, chance, _MAX_TILT if kind == "tilted" else 0)
        if kind == "dark":
            canvas = _with_noise(canvas, chance, exposure=chance.uniform(0.2, 0.45))
        yield GroupShot(kind, encode(canvas, "JPEG", 88), canvas.width, people)


def phone_portrait(seed: int) -> Image.Image:
    """One person on a 12-megapixel scene, with sensor noise so that it decodes like a phone's photo."""
    chance = random.Random(f"portrait {seed}")
    canvas = _scene(chance, TWELVE_MP)
    x, y = canvas.width * chance.uniform(0.35, 0.65), canvas.height * chance.uniform(0.45, 0.55)
    _paste(canvas, chance.choice(_portraits()), Person(x, y, chance.uniform(450, 900), 0))
    return _with_noise(canvas, chance, exposure=1)


def encode(image: Image.Image, kind: str, quality: int) -> bytes:
    output = io.BytesIO()
    image.save(output, kind, quality=quality)
    return output.getvalue()


@cache
def _portraits() -> list[Image.Image]:
    return [Original(path).decode(10**6) for path in _sample_files("portraits/*.jpg")]


@cache
def _scenes() -> list[Image.Image]:
    return [Original(path).decode(13 * 10**6) for path in _sample_files("phone/*.HEIC")]


def _sample_files(pattern: str) -> list[Path]:
    if files := sorted(SAMPLES.glob(pattern)):
        return files
    raise SystemExit(f"{SAMPLES / pattern} is missing. STUDIO_SAMPLES names the samples folder.")


def _scene(chance: random.Random, size: tuple[int, int]) -> Image.Image:
    scene = chance.choice(_scenes())
    scale = min(scene.width / size[0], scene.height / size[1]) * chance.uniform(0.6, 0.99)
    width, height = size[0] * scale, size[1] * scale
    left, top = chance.uniform(0, scene.width - width), chance.uniform(0, scene.height - height)
    return scene.resize(size, Image.Resampling.BILINEAR, (left, top, left + width, top + height))


def _seat_people(canvas: Image.Image, chance: random.Random, max_tilt: float) -> list[Person]:
    count = chance.randint(2, 20)
    columns = math.ceil(math.sqrt(count * canvas.width / canvas.height))
    rows = math.ceil(count / columns)
    across, down = canvas.width / columns, canvas.height / rows
    largest = max(_SMALLEST_FACE, min(across / 2.4, down / 2.8))
    usual = _SMALLEST_FACE * (largest / _SMALLEST_FACE) ** chance.random()
    seats = chance.sample(range(columns * rows), count)
    people = []
    for seat, portrait in zip(seats, chance.sample(_portraits(), count), strict=True):
        width = min(largest, max(_SMALLEST_FACE, usual * chance.uniform(0.7, 1.4)))
        x = (seat % columns + 0.5) * across + chance.uniform(-0.5, 0.5) * max(0, across - 2.4 * width)
        y = (seat // columns + 0.5) * down + chance.uniform(-0.5, 0.5) * max(0, down - 2.8 * width)
        people.append(Person(x, y, width, chance.uniform(-max_tilt, max_tilt)))
        _paste(canvas, portrait, people[-1])
    return people


def _paste(canvas: Image.Image, portrait: Image.Image, person: Person) -> None:
    mask = Image.new("L", portrait.size)
    ImageDraw.Draw(mask).rounded_rectangle((6, 6, portrait.width - 6, portrait.height - 6), 50, 255)
    layer = portrait.copy()
    layer.putalpha(mask.filter(ImageFilter.GaussianBlur(3)))
    scale = person.face_width / _PORTRAIT_FACE
    layer = layer.resize((round(layer.width * scale), round(layer.height * scale)), Image.Resampling.BICUBIC)
    layer = layer.rotate(-person.tilt, Image.Resampling.BICUBIC, expand=True)
    canvas.paste(layer, (round(person.x - layer.width / 2), round(person.y - layer.height / 2)), layer)


def _with_noise(canvas: Image.Image, chance: random.Random, exposure: float) -> Image.Image:
    generator = np.random.default_rng(chance.getrandbits(32))
    noise = generator.standard_normal((canvas.height, canvas.width, 1), np.float32) * 3
    return Image.fromarray((np.asarray(canvas, np.float32) * exposure + noise).clip(0, 255).astype(np.uint8))
