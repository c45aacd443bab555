"""A last try at a question that the parser could not read: the lexicon's phrases, in any word order."""

from functools import cache

from studio.opponent.reading.lexicon import VISIBLE_WORDS, Role, lexicon_for
from studio.opponent.reading.meaning import Has, Meaning, atoms, negated
from studio.opponent.reading.words import plain_words, stem

_GLUE = frozenset(
    ["a", "the", "of", "on", "in", "to", "from", "for", "with", "at", "by", "as", "their", "it"]
)
_DENYING = (Role.NOT, Role.NO)
_JOINING = (Role.AND, Role.OR, Role.NOR, Role.BUT)


@cache
def _by_word(subject: str) -> dict[str, list[tuple[frozenset[str], Meaning]]]:
    """Each phrase of two words or more for something visible, filed under its longest telling word."""
    lexicon = lexicon_for(subject)
    index: dict[str, list[tuple[frozenset[str], Meaning]]] = {}
    for phrase, entry in lexicon.phrases.values.items():
        telling = [word for word in phrase if word not in lexicon.skippable]
        words = frozenset(stem(word) for word in phrase if word not in _GLUE)
        if entry.role is Role.FEATURE and entry.meaning and telling and len(words) > 1:
            first = next(atoms(entry.meaning))
            if isinstance(first, Has) and first.word in VISIBLE_WORDS:
                index.setdefault(stem(max(telling, key=len)), []).append((words, entry.meaning))
    return index


def read_ahead(subject: str) -> None:
    _by_word(subject)


def gist(text: str, subject: str) -> tuple[Meaning, tuple[str, ...]] | None:
    """The meaning and the words that it leaves out: "is his jaw covered in hair?" is "hair covering jaw"."""
    lexicon = lexicon_for(subject)
    words = plain_words(text)
    stems = set(map(stem, words))
    candidates = (
        each for word in sorted(stems) for each in _by_word(subject).get(word, ()) if each[0] <= stems
    )
    used, meaning = max(candidates, key=lambda each: len(each[0]), default=(frozenset[str](), None))
    rest = {word: lexicon.entry([word]).role for word in words if stem(word) not in used}
    if meaning is None or any(role in _JOINING for role in rest.values()):
        return None
    denied = sum(role in _DENYING for role in rest.values()) % 2
    ignored = tuple(
        word for word, role in rest.items() if role not in _DENYING and word not in lexicon.skippable
    )
    if len(ignored) > len(used):
        return None
    return (negated(meaning) if denied else meaning), ignored
