"""A cast member: which parts they are made of, and so which tags are true of them."""

from dataclasses import dataclass

from studio.drawing.palette import FAMILY, PAINTS, hair_tag
from studio.drawing.shelves import Part, shelf

WARDROBE = ("hair", "whiskers", "marks", "hats", "eyewear", "clothes", "accessories", "props", "hands")
_UNDER_HATS = "under hats "
_AGE_TAGS = {"child": ["young", "child"], "teen": ["young", "teenager"]}
HIDDEN_BY_HATS = frozenset({"bald", "balding", "buzz cut", "flat top", "quiff", "spiky hair"})


def find_part(name: str) -> tuple[str, Part] | None:
    """Something to wear or hold, and its kind."""
    return next(((kind, shelf(kind)[name]) for kind in WARDROBE if name in shelf(kind)), None)


@dataclass(frozen=True)
class Worn:
    kind: str
    part: Part
    paints: tuple[str, ...]

    @property
    def slots(self) -> dict[str, str]:
        return {slot: PAINTS[paint] for slot, paint in zip("abc", self.paints, strict=False)}


def _let_down(hair: Worn, draped: bool) -> Worn:
    """Hair that is worn up would vanish under a hat, so it names the style that it becomes there."""
    styles = [note.removeprefix(_UNDER_HATS) for note in hair.part.notes if note.startswith(_UNDER_HATS)]
    if draped and "bald" not in hair.part.tags:
        styles = ["scraped"]
    return Worn("hair", shelf("hair")[styles[0]], ()) if styles else hair


@dataclass(frozen=True)
class Character:
    id: str
    gender: str
    age: str
    skin: str
    skull: str
    build: str
    ground: str
    hair_colour: str
    eyes: str
    """One part, or "near/far". The same goes for brows."""
    brows: str
    nose: str
    mouth: str
    wears: str
    """Parts, innermost first, each as name or name:paint:paint."""
    iris: str = "brown"
    lipstick: str = ""
    eyeshadow: str = ""
    faces_left: bool = False
    tilt: float = 0
    nod: float = 0
    lean: float = 4
    """The angle of the hand, in degrees away from the face."""
    gaze_x: float = 0
    gaze_y: float = 0
    eye_size: float = 1
    eye_gap: float = 1
    brow_weight: float = 1
    nose_size: float = 1
    mouth_size: float = 1
    ear_size: float = 1

    def pair(self, kind: str) -> tuple[Part, Part]:
        names = getattr(self, kind).split("/")
        return shelf(kind)[names[0]], shelf(kind)[names[-1]]

    def worn(self) -> list[Worn]:
        worn = []
        for name, *paints in (word.split(":") for word in self.wears.split()):
            if not (found := find_part(name)):
                raise ValueError(f"{self.id} wears “{name}”, which is not a part.")
            kind, part = found
            worn.append(Worn(kind, part, (*paints, *part.colours[len(paints) :])))
        notes = {note for each in worn for note in each.part.notes}
        if "hides hair" in notes:
            return [each for each in worn if each.kind != "hair"]
        if "covers hair" in notes:
            return [_let_down(each, "drapes" in notes) if each.kind == "hair" else each for each in worn]
        return worn

    def notes(self) -> set[str]:
        return {note for each in self.worn() for note in each.part.notes}

    def tags(self) -> tuple[str, ...]:
        worn, notes = self.worn(), self.notes()
        parts = [shelf("mouths")[self.mouth], shelf("noses")[self.nose], *(each.part for each in worn)]
        tags = {*_AGE_TAGS.get(self.age, [self.age]), *(tag for part in parts for tag in part.tags)}
        has_hair = any(each.kind == "hair" for each in worn) and "bald" not in tags
        if "covers hair" in notes:
            tags -= HIDDEN_BY_HATS
        garments = [each for each in worn if each.kind == "clothes"]
        outermost = max(index for index, each in enumerate(garments) if "partial" not in each.part.notes)
        tags |= {f"{FAMILY[each.paints[0]]} clothes" for each in garments[outermost:]}
        near_brow, far_brow = self.pair("brows")
        conditions = {
            hair_tag(self.hair_colour): has_hair,
            self.gender: bool(self.gender),
            "holding something": any(each.kind == "props" for each in worn),
            "wrinkles": self.age == "old",
            "lipstick": bool(self.lipstick),
            "big nose": self.nose_size >= 1.25,
            "big ears": self.ear_size >= 1.3,
            "bushy eyebrows": self.brow_weight >= 1.7,
            "raised eyebrow": ("high" in near_brow.notes) != ("high" in far_brow.notes),
        }
        if "hides eyes" not in notes:
            shut = ["shut" in eye.notes for eye in self.pair("eyes")]
            if "hides near eye" in notes:
                shut[0] = shut[1]
            conditions |= {
                "eyes closed": all(shut),
                "winking": shut[0] != shut[1],
                "eyeshadow": bool(self.eyeshadow),
                f"{FAMILY[self.iris]} eyes": not all(shut),
            }
        return tuple(sorted(tags | {tag for tag, holds in conditions.items() if holds}))
