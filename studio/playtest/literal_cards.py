"""Cards that only name tags, such as "This person wears glasses". A joke's keywords are too weak to count."""

from collections.abc import Callable
from functools import lru_cache, partial

from studio.opponent.reading.meaning import Has, Meaning, atoms
from studio.opponent.reading.reader import Reader
from studio.pack.limits import MAX_CARDS
from studio.pack.values import Face

_CASTS_KEPT = 4


@lru_cache(maxsize=_CASTS_KEPT)
def literal_reader(faces: tuple[Face, ...]) -> Callable[[str], Meaning | None]:
    """Gives what a card's text says in tags, or `None`.

    Reading is slow and depends only on the text and the faces, so after an edit only changed cards are read.
    """
    if not any(face.tags or face.traits or face.reviewed for face in faces):
        return lambda _: None
    # With room for rewordings, since a deck that overflows would push out every card before its turn.
    return lru_cache(maxsize=2 * MAX_CARDS)(partial(_literal_meaning, Reader(faces)))


def _literal_meaning(reader: Reader, text: str) -> Meaning | None:
    reading = reader.card_text(text)
    in_tags = all(isinstance(atom, Has) for atom in atoms(reading.meaning))
    return reading.meaning if in_tags and not (reading.ignored or reading.doubtful) else None
