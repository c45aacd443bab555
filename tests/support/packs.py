"""Made-up packs of any size, the same for the same seed."""

from hashlib import sha256
from itertools import product
from random import Random

from studio.pack.values import Card, Face, Pack
from studio.pack.vocabulary import TRAITS

NAMES = (
    *("Ada", "Ben", "Cleo", "Dot", "Eli", "Fay", "Gus", "Hana", "Ivo", "Jude", "Kit", "Lola", "Milo"),
    *("Nell", "Otis", "Pia", "Quinn", "Rex", "Sol", "Tess", "Uma", "Vic", "Wren", "Xan", "Yara", "Zed"),
)
ONE_OF_EACH = (
    ("man", "woman"),
    ("young", "middle-aged", "old"),
    ("black hair", "brown hair", "blond hair", "red hair", "grey hair"),
    ("short hair", "long hair", "curly hair"),
    ("smiling", "frowning"),
    ("suit", "t-shirt", "sweater", "hoodie"),
)
EXTRAS = ("glasses", "beard", "cap", "beanie", "earrings", "freckles", "scarf", "coffee")
DEEDS = (
    "argues with",
    "apologises to",
    "writes poems about",
    "would marry",
    "lies to",
    "has a grudge against",
)
THINGS = (
    "the toaster",
    "parking meters",
    "a houseplant",
    "the group chat",
    "pigeons",
    "spreadsheets",
    "soup",
)
LINES = tuple(f"This person {deed} {thing}" for thing, deed in product(THINGS, DEEDS))


def make_pack(faces=16, cards=20, tagged=True, seed=0) -> Pack:
    """Faces f0, f1… and cards c0, c1…: fully tagged, or with names and texts only. No tile files exist."""
    rng = Random(seed)
    return Pack(
        id=f"test-pack-{seed}",
        name="Test Pack",
        faces=tuple(_face(index, tagged, rng) for index in range(faces)),
        cards=tuple(_card(index, tagged, rng) for index in range(cards)),
    )


def _face(index, tagged, rng):
    lap, place = divmod(index, len(NAMES))
    name = f"{NAMES[place]} {lap + 1}" if lap else NAMES[place]
    image = sha256(name.encode()).hexdigest()
    if not tagged:
        return Face(f"f{index}", name, image)
    tags = (*map(rng.choice, ONE_OF_EACH), *(extra for extra in EXTRAS if rng.random() < 0.3))
    return Face(f"f{index}", name, image, tags=tags, traits=tuple(rng.sample(TRAITS, 4)), fully_tagged=True)


def _card(index, tagged, rng):
    lap, place = divmod(index, len(LINES))
    text = f"{LINES[place]} {lap + 1} times a day." if lap else f"{LINES[place]}."
    return Card(f"c{index}", text, suits=tuple(rng.sample(TRAITS, rng.randint(2, 5))) if tagged else ())
