"""The tags and traits that the bundled packs share. Authors may use any other word too."""

from collections.abc import Iterable
from functools import lru_cache


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


COLOURS = _words("red, orange, yellow, green, blue, purple, pink, brown, black, white, grey")

TRAITS = _words(
    "smug, vain, wealthy, cheap, bossy, fussy, anxious, grumpy, cheerful, gullible, scheming, chaotic, lazy,"
    "sporty, outdoorsy, nerdy, artsy, mystical, party animal, loud, shy, old-fashioned, trendy, corporate,"
    "nosy, dramatic, tough, nurturing, flirty, tired, reckless, foodie, earnest, pretentious, folksy"
)

# A face with any word on the right also has the word on the left.
CATEGORIES: dict[str, tuple[str, ...]] = {
    "hat": _words(
        "cap, flat cap, beanie, beret, cowboy hat, fedora, top hat, sun hat, bucket hat, hard hat, chef hat,"
        "party hat, fur hat, visor"
    ),
    "headwear": _words("hat, helmet, headscarf, turban, headband, bandana, crown, hood"),
    "glasses": _words("sunglasses"),
    "eyewear": _words("glasses, monocle, goggles, eye patch"),
    "beard": _words("goatee"),
    "facial hair": _words("beard, moustache, stubble, sideburns"),
    "dyed hair": _words("pink hair, blue hair, green hair, purple hair"),
    "dark hair": _words("black hair, brown hair"),
    "curly hair": _words("afro"),
    "short hair": _words("buzz cut"),
    "necklace": _words("pearls, chain"),
    "jewellery": _words("earrings, necklace, piercing, brooch"),
    "tie": _words("bow tie"),
    "jacket": _words("suit, leather jacket, coat"),
    "make-up": _words("lipstick, eyeshadow"),
    "drink": _words("coffee, tea, wine, beer, cocktail, water bottle"),
    "animal": _words("cat, dog, bird"),
    "car": _words("sedan, hatchback, estate, sports car, convertible, suv, limousine, taxi, minivan"),
    "truck": _words("pickup, lorry, tow truck, monster truck, food truck"),
    "van": _words("minivan, camper"),
    "bike": _words("bicycle, motorcycle"),
    "scooter": _words("moped, kick scooter"),
    "damaged": _words("dented, rusty, cracked glass, duct tape"),
}

PEOPLE_TAGS: dict[str, tuple[str, ...]] = {
    "Person": _words("man, woman, young, middle-aged, old"),
    "Hair colour": _words(
        "black hair, brown hair, blond hair, red hair, grey hair, white hair, pink hair, blue hair,"
        "green hair, purple hair"
    ),
    "Hair": _words(
        "bald, balding, short hair, long hair, curly hair, wavy hair, straight hair, spiky hair, buzz cut,"
        "bob, fringe, ponytail, pigtails, bun, braids, dreadlocks, afro, mohawk, mullet, quiff"
    ),
    "Facial hair": _words("beard, goatee, moustache, stubble, sideburns"),
    "Eyewear": _words("glasses, sunglasses, monocle, goggles, eye patch"),
    "Headwear": (*CATEGORIES["hat"], *CATEGORIES["headwear"], "headphones", "headset"),
    "Jewellery": _words("earrings, necklace, pearls, chain, piercing, brooch"),
    "Clothes": _words(
        "suit, jacket, leather jacket, coat, tie, bow tie, shirt, t-shirt, polo shirt, tank top, sweater,"
        "cardigan, turtleneck, hoodie, vest, dress, robe, scarf, uniform, apron, overalls, lanyard, badge,"
        "backpack, stripes, plaid, floral"
    ),
    "Clothes colour": tuple(f"{colour} clothes" for colour in COLOURS),
    "Expression": _words(
        "smiling, frowning, mouth open, teeth showing, winking, eyes closed, raised eyebrow"
    ),
    "Features": _words(
        "freckles, wrinkles, mole, scar, tattoo, lipstick, eyeshadow, rosy cheeks, big nose, big ears,"
        "bushy eyebrows, blue eyes, green eyes, brown eyes"
    ),
    "Props": _words(
        "holding something, drink, coffee, tea, wine, beer, cocktail, water bottle, food, phone, book,"
        "papers, microphone, camera, money, plant, instrument, tool, animal, cat, dog, bird"
    ),
}

VEHICLE_TAGS: dict[str, tuple[str, ...]] = {
    "Kind": (
        *CATEGORIES["car"],
        *CATEGORIES["truck"],
        *_words("car, truck, van, camper, bus, tractor, golf cart, bicycle, motorcycle, moped, kick scooter"),
    ),
    "Paint": tuple(f"{colour} paint" for colour in COLOURS),
    "Build": _words(
        "two wheels, three wheels, four wheels, big, small, big tyres, open top, electric, vintage"
    ),
    "Condition": _words("shiny, dirty, dented, rusty, cracked glass, duct tape, smoke"),
    "Extras": _words(
        "roof rack, cargo, basket, spoiler, racing stripes, flames, stickers, chrome, light bar, siren,"
        "roof sign, spare tyre, ladder, flag, tinted windows"
    ),
}


@lru_cache(maxsize=4096)
def broader(word: str) -> frozenset[str]:
    """The word and every category that it belongs to: a cap is a hat, and headwear."""
    parents = (category for category, members in CATEGORIES.items() if word in members)
    return frozenset({word}).union(*map(broader, parents))


def with_categories(words: Iterable[str]) -> frozenset[str]:
    return frozenset[str]().union(*map(broader, words))


BROADER = {word: sorted(broader(word)) for members in CATEGORIES.values() for word in members}
"""`broader` as a table, for the pages' scripts."""
