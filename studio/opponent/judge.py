"""Says how each face on a board would answer a card or a typed question."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from studio.drawing.choices import Drawing
from studio.opponent.describing.descriptions import Description, description_of
from studio.opponent.evidence import Evidence, Judgment, Source, Verdict
from studio.opponent.photo_questions import is_allowed_tag, look_for, may_look
from studio.opponent.reading.labels import describe, quoted
from studio.opponent.reading.lexicon import SUBJECTS, VISIBLE_WORDS, lexicon_for
from studio.opponent.reading.meaning import Atom, Has, Line, Meaning, Not, Seen, Thing, all_of, any_of, atoms
from studio.opponent.reading.names import listed
from studio.opponent.reading.reader import Reader, Reading
from studio.opponent.reading.tagging import in_tags
from studio.opponent.weighing import HUNCH, PackData, by_card, hunch, loosened, sure, weigh
from studio.pack import limits
from studio.pack.text import repeat_key, tidy
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS, with_categories

ENOUGH_OF_THE_BOARD = 0.75
_MOST_FROM_PLAY = 0.92
_MOST_FROM_A_PHOTO = 0.97
_MOST_NAMED = 3
_NO_EVIDENCE = Evidence()


def _is_a_feature(word: str) -> bool:
    return word in VISIBLE_WORDS or (word not in TRAITS and is_allowed_tag(word))


def _meaning_of_fits(card: Card) -> Meaning:
    """What to look for in a photo where the tags say nothing."""
    if not all(map(_is_a_feature, card.suits + card.unless)):
        return Line(card.text, card.suits, card.unless, exact=True)
    wanted = [any_of(map(Has, card.suits))] if card.suits else []
    return all_of([*wanted, *(Not(Has(word)) for word in card.unless)])


def _from_play(counts: tuple[float, float] | None) -> Verdict | None:
    if counts is None or counts[0] == counts[1]:
        return None
    yes, no = counts
    chance = (yes + 0.5) / (yes + no + 1)
    return Verdict(min(max(chance, 1 - _MOST_FROM_PLAY), _MOST_FROM_PLAY), Source.PLAYED)


def _may_be_unsaid(atom: Atom) -> bool:
    return isinstance(atom, Seen) or (isinstance(atom, Thing) and bool(atom.qualities or atom.places))


def _touches(atom: Atom, tags: frozenset[str]) -> bool:
    return isinstance(atom, Has) and atom.word in tags


def warm_up() -> None:
    """Loads the word lists and the drawing kit, which would otherwise slow a first decision."""
    for subject in SUBJECTS:
        lexicon_for(subject)
    Judge([Face("", "Dot", "")]).question("Would they bring a spredsheet to a wedding?")
    Judge([Face("", "Dot", "", drawing=Drawing().to_json())]).question("A big hat?")


class Judge:
    """Takes the best evidence for each face: marks, votes, tags, earlier matches, the photo, a hunch."""

    def __init__(self, faces: Sequence[Face], evidence: Evidence = _NO_EVIDENCE) -> None:
        self.faces = tuple(faces)
        self.evidence = evidence
        self._data = PackData(self.faces)
        self._reader: Reader | None = None
        self._cards: dict[Card, Judgment] = {}
        self._questions: dict[str, Judgment] = {}
        self._readings: dict[str, Reading] = {}
        self._photo_chances: dict[Atom, Mapping[str, float]] = {}

    @property
    def reader(self) -> Reader:
        self._reader = self._reader or Reader(
            self.faces, self.evidence.cards, described=bool(self.descriptions)
        )
        return self._reader

    @cached_property
    def descriptions(self) -> dict[str, Description]:
        """By face id, for the faces that were drawn."""
        drawn = (
            replace(face, drawing=self.evidence.drawings.get(face.id, face.drawing)) for face in self.faces
        )
        return {face.id: found for face in drawn if (found := description_of(face))}

    def card(self, card: Card) -> Judgment:
        if card not in self._cards:
            self._cards[card] = self._judge_card(card)
        return self._cards[card]

    def question(self, text: str) -> Judgment:
        if text not in self._questions:
            asked = tidy(text)[: limits.MAX_CARD_CHARS]
            card = self.reader.cards.same(asked)
            self._questions[text] = self.card(card) if card else self._judge(asked, self.read(asked), {})
        return self._questions[text]

    def read(self, text: str) -> Reading:
        """How a typed question is read, without looking at any photo."""
        if text not in self._readings:
            self._readings[text] = self.reader.question(text)
        return self._readings[text]

    def photos_may_answer(self, text: str) -> bool:
        """Whether a typed question is one that the allow-list lets the photos answer."""
        asked = tidy(text)[: limits.MAX_CARD_CHARS]
        card = self.reader.cards.same(asked)
        return may_look(card.text, self._read_card(card)) if card else may_look(asked, self.read(asked))

    def _read_card(self, card: Card) -> Reading:
        tied = card.suits or card.unless
        return Reading(_meaning_of_fits(card)) if tied else self.reader.card_text(card.text)

    def _judge_card(self, card: Card) -> Judgment:
        known = {face.id: verdict for face in self.faces if (verdict := by_card(card, face))}
        marked = "as the author marked it" if card.marks else None
        fits = describe(Line(card.text, card.suits, card.unless)) if card.suits or card.unless else None
        if any(verdict.source is Source.VOTES for verdict in known.values()):
            fits = "as the pictures suggest"
        if len(known) == len(self.faces):
            return Judgment(fits or marked, known, can_tell=True)
        judgment = self._judge(card.text, self._read_card(card), known)
        understood = fits or judgment.understood or (marked if known else None)
        return Judgment(understood, judgment.verdicts, judgment.can_tell)

    def _judge(self, text: str, reading: Reading, known: Mapping[str, Verdict]) -> Judgment:
        played = self.evidence.played.get(repeat_key(text), {})
        by_photo = self.evidence.photo_judge is not None and may_look(text, reading)
        verdicts = {
            face.id: known.get(face.id) or self._verdict(reading, face, played.get(face.id), by_photo)
            for face in self.reader.board.faces
        }
        sources = [verdict.source for verdict in verdicts.values()]
        if reading.pictured and Source.PHOTO in sources and (reading.ignored or Source.TAGS not in sources):
            reading = Reading(reading.pictured)
        elif reading.things and 2 * len(self.descriptions) > len(self.faces):
            reading = replace(reading, meaning=reading.things)
        # "A green hat" rules out the hatless, yet every yes would be a guess.
        unsaid = any(map(_may_be_unsaid, atoms(reading.meaning)))
        can_tell = sources.count(Source.HUNCH) <= (0 if unsaid else (1 - ENOUGH_OF_THE_BOARD) * len(sources))
        can_tell &= not (reading.doubtful and Source.PLAYED not in sources)
        understood = None
        if reading.grounded or Source.PHOTO in sources:
            understood = str(reading)
        elif Source.PLAYED in sources:
            understood = f"{quoted(text)}, as people answered it before"
        can_tell &= understood is not None or bool(known)
        return Judgment(understood, verdicts, can_tell, None if can_tell else self._why_not(reading))

    def _why_not(self, reading: Reading) -> str | None:
        """Names the words at fault. It goes by the whole board, and so tells nothing of a secret."""
        if not reading.yes_or_no:
            return "That is not a yes-or-no question."
        if reading.ignored:
            words = listed(list(map(quoted, reading.ignored[:_MOST_NAMED])))
            return f"It cannot tell: it does not understand {words} here."
        things = [atom for atom in atoms(reading.things or reading.meaning) if isinstance(atom, Thing)]
        if anywhere := next(filter(self.reader.board.lexicon.is_any_colour, things), None):
            colour = quoted(" ".join(sorted(anywhere.qualities)))
            return f"It cannot tell: {colour} could be anywhere in the picture. Say what, or where."
        unsaid = list(dict.fromkeys(quoted(thing.said) for thing in things if self._is_unsaid(thing)))
        return f"It cannot tell: the pack says nothing of {listed(unsaid[:_MOST_NAMED])}." if unsaid else None

    def _is_unsaid(self, thing: Thing) -> bool:
        if self.descriptions:
            return any(each.shows(thing) is None for each in self.descriptions.values())
        return any(isinstance(atom, Seen) for atom in atoms(in_tags(thing, self.reader.board)))

    def _from_the_pack(self, reading: Reading, face: Face) -> Verdict | None:
        """By the face's description, unless it has none or its author changed a tag that is asked about."""
        description = self.descriptions.get(face.id)
        if description and reading.things:
            tags = with_categories(face.tags)
            changed = tags ^ description.tags if face.fully_tagged else tags - description.tags
            if not changed or not any(_touches(atom, changed) for atom in atoms(reading.meaning)):
                return weigh(
                    reading.things, partial(self._data.weigh_described, face=face, description=description)
                )
        return weigh(reading.meaning, partial(self._data.weigh, face=face))

    def _verdict(
        self, reading: Reading, face: Face, counts: tuple[float, float] | None, by_photo: bool
    ) -> Verdict:
        meaning, tags = reading.meaning, partial(self._data.weigh, face=face)
        verdict = self._from_the_pack(reading, face)
        if verdict and not reading.doubtful:
            return loosened(verdict) if reading.respelt else verdict
        # A half-read question is answered as it was read only where nothing better answers the whole.
        steered = verdict and sure(verdict.yes, HUNCH, Source.HUNCH)
        if (
            reading.things
            and face.id in self.descriptions
            and any(isinstance(a, Seen) for a in atoms(meaning))
        ):
            # Its tags say less than its description, which did not settle it.
            return _from_play(counts) or steered or hunch(next(atoms(reading.things)), face)

        def seen(atom: Atom) -> Verdict | None:
            return tags(atom) or self._from_photo(atom, face)

        looks = by_photo and (reading.pictured or not reading.doubtful)
        verdict = _from_play(counts) or (weigh(reading.pictured or meaning, seen) if looks else None)
        # Where the player's words could not be looked for, a near tag in the photo would mislead.
        known = seen if looks and not reading.pictured else tags
        verdict = verdict or steered or weigh(meaning, lambda atom: known(atom) or hunch(atom, face))
        assert verdict is not None
        return verdict

    def _from_photo(self, atom: Atom, face: Face) -> Verdict | None:
        assert self.evidence.photo_judge is not None
        if atom not in self._photo_chances:
            self._photo_chances[atom] = look_for(atom, self.evidence.photo_judge, self.faces) or {}
        chance = self._photo_chances[atom].get(face.id)
        if chance is None or chance == 0.5:
            return None
        return Verdict(min(max(chance, 1 - _MOST_FROM_A_PHOTO), _MOST_FROM_A_PHOTO), Source.PHOTO)
