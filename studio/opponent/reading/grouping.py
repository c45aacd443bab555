"""Stage 2: gathers each noun with its qualities and its place, and reports the words that belong to none."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from studio.opponent.reading.lexicon import Lexicon, Role
from studio.opponent.reading.meaning import Has, Meaning, Thing, any_of, atoms, with_things
from studio.opponent.reading.terms import Term
from studio.pack.vocabulary import COLOURS, TRAITS

_JOINERS = (Role.AND, Role.OR, Role.NOR, Role.BUT, Role.COMMA)
_BREAKS = (*_JOINERS, Role.NOT, Role.NO, Role.WITH)
_SOLID = (Role.FEATURE, Role.KIND, Role.PART, Role.NAME, Role.QUALITY, Role.AT)
_DOINGS = ("worn", "hand", "carried")
_HUES = frozenset({*COLOURS, "blond", "ginger", "dark", "light", "bright"})
# People say "a red shirt" of any red top.
_WHEN_DESCRIBED = {"shirt": "upper garment"}
_VAGUE: frozenset[Meaning] = frozenset(map(Thing, ("item", "vehicle", "world")))
_TRAITS: frozenset[Meaning] = frozenset(map(Has, TRAITS))
# Fillers elsewhere, but all that "something you would use" says of the thing.
_USES = ("use", "used", "need", "make", "find", "put", "give")
_SOMETHING = Term(Role.WEAK, "something", meaning=Thing("item"))


@dataclass(slots=True)
class _Noun:
    term: Term
    qualities: list[Term] = field(default_factory=list)
    place: str = ""
    words_of_place: tuple[str, ...] = ()

    @property
    def head(self) -> Thing:
        """Its first thing. A name, a trait or an author's own tag has one of no kind."""
        first = next(atoms(self.term.meaning)) if self.term.meaning else None
        return first if isinstance(first, Thing) else Thing("")

    @property
    def is_bare(self) -> bool:
        return not (self.qualities or self.place or self.head.qualities)

    @property
    def is_bare_part(self) -> bool:
        return self.is_bare and self.term.role is Role.PART

    @property
    def is_vague(self) -> bool:
        """Whether it is true of every face, as "a vehicle" is."""
        return not self.qualities and self.place in ("", "worn") and self.term.meaning in _VAGUE

    def feature(self) -> Term:
        said = " ".join([*(each.text for each in self.qualities), self.term.text, *self.words_of_place])

        def described(thing: Thing) -> Thing:
            kind = _WHEN_DESCRIBED.get(thing.kind, thing.kind) if self.qualities else thing.kind
            places = frozenset({self.place}) if self.place else thing.places
            return Thing(kind, thing.qualities, places, said).given(each.word for each in self.qualities)

        assert self.term.meaning is not None
        return Term(Role.FEATURE, said, meaning=with_things(self.term.meaning, described))


@dataclass(slots=True)
class _Phrase:
    """The words between two joining words, taken one at a time."""

    words: Lexicon
    lead: list[Term] = field(default_factory=list)
    """The joining words and verbs that open it."""
    doing: str = ""
    """The place that its verb gives, as "holding" gives the hand."""
    nouns: list[_Noun] = field(default_factory=list)
    loose: list[Term] = field(default_factory=list)
    """Qualities that describe none of its nouns."""
    unread: list[str] = field(default_factory=list)
    _waiting: list[Term] = field(default_factory=list)
    _uses: list[str] = field(default_factory=list)
    _link: Term | None = None
    """What last came after a noun: a preposition, a verb or the like."""

    @property
    def is_empty(self) -> bool:
        return not (self.nouns or self.loose or self._waiting or self.unread)

    @property
    def is_joined(self) -> bool:
        """Whether it follows "and", "or" or a comma, and not merely "with" or "not"."""
        return any(term.role in _JOINERS for term in self.lead)

    def is_a(self, noun: _Noun, *kinds: str) -> bool:
        return self.words.is_a(noun.head.kind, *kinds)

    def is_describable(self, noun: _Noun) -> bool:
        """In "a blond woman" and "a red car", the colour is of the hair and the paint."""
        return bool(noun.head.kind) and not self.is_a(noun, "person", "vehicle")

    def take(self, term: Term) -> None:
        if term.role is Role.UNKNOWN:
            self.unread.append(term.text)
        elif term.role is Role.QUALITY:
            self._waiting.append(term)
        elif term.meaning:
            self._take_noun(_Noun(term))
        elif term.role not in (Role.FILLER, Role.HABIT) or term.text == "for":
            self._take_link(term)
        elif self.is_empty:
            self.lead.append(term)
        elif term.text in _USES:
            self._uses.append(term.text)

    def _take_link(self, term: Term) -> None:
        if self.nouns or term.text != "on":  # "Stripes on their shirt" waits for the shirt.
            self.settle()
        self._link = term
        if term.role is Role.PLACE and term.word not in _DOINGS:
            self._put(term.word, term.text)
        elif term.role is Role.PLACE or (term.text == "in" and not (self.doing or self.loose)):
            self.doing = term.word if term.role is Role.PLACE else "in"
        if self.is_empty and term.role is not Role.AT:
            self.lead.append(replace(term, role=Role.VERB) if term.role is Role.PLACE else term)

    def _put(self, place: str, *words: str) -> None:
        """Places the last noun. With none, the question asks whether anything is there."""
        if self.loose and place == "head":  # "Grey on top".
            return
        if not self.nouns or not self.is_describable(self.nouns[-1]):
            self.nouns.append(_Noun(_SOMETHING))
        if not self.is_a(self.nouns[-1], place):  # "The hair on their head" adds nothing.
            self.nouns[-1].place, self.nouns[-1].words_of_place = place, words

    def _take_noun(self, noun: _Noun) -> None:
        last, link, self._link = self.nouns[-1] if self.nouns else None, self._link, None
        if self.is_describable(noun):
            noun.qualities, self._waiting = self._waiting, []
        self.loose += self._waiting
        self._waiting = []
        if link and link.role is Role.AT and self._is_place(noun, last):
            self._put(noun.head.kind, link.text.split()[0], "their", noun.term.text)
            return
        hues = [each for each in noun.qualities if _is_hue(each.word, self.words)]
        if link and link.text == "on" and noun.head.kind == "clothes" and hues:
            noun = _Noun(_SOMETHING, hues, "worn")  # Any red on their clothes will do.
        elif last and link and link.text == "for" and not self._is_purpose(last, noun):
            self.unread.append(f"for {noun.term.text}")  # "Passengers for money" are no money.
        elif last and link and link.role is Role.VERB and self._bears(last, noun):
            noun.place, noun.words_of_place = last.head.kind, ("on their", last.term.text)
        elif last and not link and noun.is_bare:
            self._compound(last, noun)
        self.nouns.append(noun)

    def _is_place(self, noun: _Noun, last: _Noun | None) -> bool:
        """ "On their head" and "a star on its hat", but not "a man in a hat" or "on a blue background"."""
        if noun.head.kind in self.words.parts:
            return noun.is_bare
        return last is not None and noun.is_bare and self.is_a(last, "item") and self.is_a(noun, "item")

    def _is_purpose(self, last: _Noun, noun: _Noun) -> bool:
        """ "Something for cooking", "a vehicle for emergencies"."""
        return last.term.role is Role.WEAK and self.is_a(noun, "item", "vehicle", "world")

    def _bears(self, last: _Noun, noun: _Noun) -> bool:
        """ "Does their hat have a flower?"."""
        return self.is_a(last, "item", "background", "clothes") and self.is_a(noun, "item")

    def _compound(self, first: _Noun, second: _Noun) -> None:
        """A "beanie hat" is a beanie. A "flower hat" or a "wizard hat" is more than its two words."""
        if second.is_bare_part and self.is_a(first, "object", "truck") and first.term.role is not Role.WEAK:
            self.unread.append(self.nouns.pop().term.text)
        if self.is_a(first, "item") and (second.term.meaning in _TRAITS or self.is_a(second, "role")):
            # "Something fancy", "something used by reporters".
            self.unread.append(second.term.text)
        if not self.is_a(second, "item") or Role.WEAK in (first.term.role, second.term.role):
            return
        if self.is_a(first, second.head.kind):
            second.term = first.term
        if self.is_a(second, first.head.kind) or self.is_a(first, second.head.kind):
            second.qualities = self.nouns.pop().qualities
        elif self.is_a(first, "item") or first.term.role is Role.PART or first.term.meaning in _TRAITS:
            self.unread.append(self.nouns.pop().term.text)

    def settle(self) -> None:
        """Qualities that no noun follows describe the one before: "is their hat red?"."""
        last = self.nouns[-1] if self.nouns else None
        if last and self.is_describable(last) and not self.is_a(last, "mood", "bald"):
            last.qualities += self._waiting
        else:
            self.loose += self._waiting
        self._waiting = []

    def finish(self) -> None:
        """Gives the verb's place to what it can hold, and drops the nouns that others make needless."""
        self.settle()
        if self._link and self._link.text == "on":
            self.doing = self.doing or "worn"
        if self.is_empty and any(term.word in ("hand", "carried") for term in self.lead):
            self.nouns.append(_Noun(_SOMETHING))
        if self.doing == "hand":  # "Holding hands".
            self.unread += (noun.term.text for noun in self.nouns if noun.is_bare_part)
        items = [noun for noun in self.nouns if self.is_a(noun, "item")]
        for noun in items:
            noun.place = noun.place or (self.doing if self.doing in _DOINGS else "")
        # "Drinking something hot" and "something to eat" each name one thing.
        items.sort(key=lambda noun: (noun.term.role is Role.WEAK, noun.head.kind == "item"))
        for weak in (noun for noun in items[1:] if noun.term.role is Role.WEAK):
            items[0].qualities += weak.qualities
            items[0].place = items[0].place or weak.place
            self.nouns.remove(weak)
        if self.nouns and all(noun.head.kind == "item" and not noun.qualities for noun in self.nouns):
            self.unread += self._uses
        if len(self.nouns) > 1 or self.loose:
            self.nouns = [each for each in self.nouns if not each.is_bare_part]
        self.nouns = [each for each in self.nouns if not each.is_vague]


def _without_examples(terms: list[Term]) -> list[Term]:
    """ "Facial hair, like a beard" asks the first part; "something like a hat" the second."""
    head = list(takewhile(lambda term: term.role is not Role.EXAMPLE, terms))
    tail = [term for term in terms[len(head) :] if term.role is not Role.EXAMPLE]
    if not any(term.role in _SOLID for term in head):
        return [term for term in head if term.role is not Role.COMMA or not tail] + tail
    if tail and tail[0].role in (Role.NOT, Role.NO):
        return [*head, Term(Role.BUT, "but"), *tail]
    return head + tail if tail and tail[0].role in _JOINERS else head


def _phrases(terms: list[Term], words: Lexicon) -> list[_Phrase]:
    phrases = [_Phrase(words)]
    for term in terms:
        if term.role not in _BREAKS:
            phrases[-1].take(term)
            continue
        if not phrases[-1].is_empty:
            phrases.append(_Phrase(words))
        phrases[-1].lead.append(term)
    for before, phrase in pairwise(phrases):
        if not phrase.doing and not _starts_afresh(phrase) and (phrase.nouns or not before.nouns):
            # "Holding a book or a phone" holds both.
            phrase.doing = "" if any(term.role is Role.WITH for term in phrase.lead) else before.doing
    for phrase in phrases:
        phrase.finish()
    return phrases


def _starts_afresh(phrase: _Phrase) -> bool:
    return any(term.role in (Role.CLAUSE, Role.VERB) for term in phrase.lead)


def _is_hue(quality: str, words: Lexicon) -> bool:
    return not _HUES.isdisjoint(words.implied(quality))


def _lend(noun: _Noun, phrase: _Phrase) -> None:
    """Repeats a noun in a phrase that has only qualities."""
    bare = replace(noun.term, meaning=replace(noun.head, qualities=frozenset()))
    phrase.nouns, phrase.loose = [_Noun(bare, phrase.loose, noun.place, noun.words_of_place)], []


def _shares_next(phrase: _Phrase, after: _Phrase) -> bool:
    """ "Red or blond hair", "a long, narrow face". Not "wearing red and blond hair"."""
    noun, words, quality = after.nouns[0], phrase.words, phrase.loose[-1].word
    is_listed = after.is_joined and not _starts_afresh(after) and (noun.qualities or noun.head.qualities)
    if (
        not is_listed
        or not after.is_describable(noun)
        or (phrase.doing and not after.is_a(noun, "item", "clothes"))
    ):
        return False
    return _may_describe(quality, noun, words) or _is_hue(quality, words)


def _may_describe(quality: str, noun: _Noun, words: Lexicon) -> bool:
    """Not if it is usually about something else, as "striped" is about clothes and not hair."""
    usual = set(words.alone.get(quality, ())) - {"build"}
    return not usual or words.is_a(noun.head.kind, *usual) or (quality, noun.head.kind) in words.described


def _shares_previous(phrase: _Phrase, before: _Phrase) -> bool:
    """ "Is their hair black or brown?", "a hat that is red". Not "a hat or blond"."""
    noun = before.nouns[-1]
    if not before.is_describable(noun) or any(term.word in _DOINGS for term in phrase.lead):
        return False
    if not phrase.is_joined:
        return before.is_a(noun, "item") or noun.head.kind in phrase.words.parts
    had = [*(each.word for each in noun.qualities), *noun.head.qualities]
    if _starts_afresh(phrase) or not had:
        return False
    quality, words = phrase.loose[0].word, phrase.words
    return _may_describe(quality, noun, words) or (_is_hue(had[-1], words) and _is_hue(quality, words))


def _share_nouns(phrases: list[_Phrase]) -> None:
    for after, phrase in pairwise(reversed(phrases)):
        if phrase.loose and not phrase.nouns and after.nouns and _shares_next(phrase, after):
            _lend(after.nouns[0], phrase)
    for before, phrase in pairwise(phrases):
        if phrase.loose and not phrase.nouns and before.nouns and _shares_previous(phrase, before):
            _lend(before.nouns[-1], phrase)
        is_elsewhere = [noun.term for noun in phrase.nouns] == [_SOMETHING] and not _starts_afresh(phrase)
        if is_elsewhere and before.nouns and before.is_a(before.nouns[-1], "item"):
            phrase.nouns[0].term = before.nouns[-1].term  # "Glasses on their eyes, not on their head".
        if not phrase.is_empty and not phrase.is_joined:
            # "Is their hair not red?" does not ask whether they have any, nor "other than ears" about ears.
            before.nouns = [each for each in before.nouns if not each.is_bare_part]
            if before.nouns and any(term.role is Role.NOT for term in phrase.lead):
                phrase.unread += (each.term.text for each in phrase.nouns if each.is_bare_part)


def _about_the_whole(phrase: _Phrase) -> Iterator[Term]:
    """A quality without a noun is about the clothes if it is worn, or else about what it usually is."""
    words = phrase.words
    given = {"hand": ["object"]} | dict.fromkeys(("worn", "in"), words.alone["striped"])
    about: dict[tuple[str, ...], list[Term]] = {}
    for quality in phrase.loose:
        usual = map(words.alone.get, (quality.word, *sorted(words.implied(quality.word))))
        about.setdefault(tuple(given.get(phrase.doing) or next(filter(None, usual), [])), []).append(quality)
    phrase.unread += (quality.text for quality in about.pop((), []))
    for each, qualities in about.items():
        meaning: Meaning = any_of(map(Thing, each))
        yield _Noun(Term(Role.PART, each[0], meaning=meaning), qualities).feature()


def group(terms: list[Term], words: Lexicon) -> tuple[list[Term], tuple[str, ...]]:
    """Features between joining words, and every word that is not accounted for."""
    phrases = _phrases(_without_examples(terms), words)
    _share_nouns(phrases)
    grouped: list[Term] = []
    for phrase in phrases:
        grouped += [*phrase.lead, *(noun.feature() for noun in phrase.nouns), *_about_the_whole(phrase)]
    return grouped, tuple(word for phrase in phrases for word in phrase.unread)
