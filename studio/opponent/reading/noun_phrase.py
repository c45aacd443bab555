"""The words between two joining words, gathered into nouns, each with its qualities and its place."""

from dataclasses import dataclass, field, replace

from studio.opponent.reading.lexicon import Lexicon, Role
from studio.opponent.reading.meaning import Has, Thing, atoms, with_things
from studio.opponent.reading.terms import Term

DOINGS = ("worn", "hand", "carried")
SOMETHING = Term(Role.WEAK, "something", meaning=Thing("item"))
# People say "their shirt" and "a red shirt" of any top.
_LOOSELY = {"shirt": "upper garment", "jacket": "outerwear"}
_VAGUE = tuple(map(Thing, ("item", "vehicle", "world")))
# "A black eye" and "a fat lip" are about one of a pair, and descriptions speak only of both.
_ONE_OF_A_PAIR = ("eye", "ear", "lip", "shoulder")
# Fillers elsewhere, but all that "something you would use" says of the thing.
_USES = ("use", "used", "make", "find", "put", "give")


@dataclass(slots=True)
class Noun:
    words: Lexicon
    term: Term
    qualities: list[Term] = field(default_factory=list)
    place: str = ""
    where: str = ""
    """The player's words for its place."""
    is_theirs: bool = False

    @property
    def head(self) -> Thing:
        """Its first thing. A name, a trait or an author's own tag has one of no kind."""
        first = next(atoms(self.term.meaning)) if self.term.meaning else None
        return first if isinstance(first, Thing) else Thing("")

    def is_a(self, *kinds: str) -> bool:
        return self.words.is_a(self.head.kind, *kinds)

    @property
    def is_describable(self) -> bool:
        """In "a blond woman" and "a red car", the colour is of the hair and the paint."""
        return bool(self.head.kind) and not self.is_a("person", "vehicle")

    @property
    def all_qualities(self) -> list[Term]:
        """With those of its own term, such as "red hair"."""
        return [*self.qualities, *(Term(Role.QUALITY, each, each) for each in sorted(self.head.qualities))]

    @property
    def is_bare(self) -> bool:
        return not (self.place or self.all_qualities)

    @property
    def is_bare_part(self) -> bool:
        return self.is_bare and self.term.role is Role.PART

    @property
    def is_vague(self) -> bool:
        """Whether it is true of every face, as "a vehicle" is."""
        return not self.qualities and self.place in ("", "worn") and self.term.meaning in _VAGUE

    def meant(self, kind: str) -> str:
        return _LOOSELY.get(kind, kind) if self.qualities or self.is_theirs else kind

    def feature(self) -> Term:
        parts = [each.text for each in self.qualities]
        parts.insert(0 if self.term.text in ("something", "anything") else len(parts), self.term.text)
        said = " ".join([*parts, self.where]).strip()

        def described(thing: Thing) -> Thing:
            places = frozenset({self.place}) if self.place else thing.places
            found = Thing(self.meant(thing.kind), thing.qualities, places, said)
            return found.given(each.word for each in self.qualities)

        meaning = self.term.meaning and with_things(self.term.meaning, described)
        return Term(Role.FEATURE, said, meaning=meaning)


@dataclass(slots=True)
class NounPhrase:
    """Takes one term at a time, and is then finished."""

    words: Lexicon
    said: list[str] = field(default_factory=list)
    lead: list[Term] = field(default_factory=list)
    """The joining words, verbs and fillers that open it."""
    doing: str = ""
    """The place that its verb gives, as "holding" gives the hand."""
    nouns: list[Noun] = field(default_factory=list)
    loose: list[Term] = field(default_factory=list)
    """Qualities that describe none of its nouns."""
    unread: list[str] = field(default_factory=list)
    borrowed: str = ""
    """What a neighbour gave it: a "noun" or "qualities"."""
    _waiting: list[Term] = field(default_factory=list)
    _link: Term | None = None
    """What last came after a noun: a preposition, a verb or the like."""

    @property
    def is_empty(self) -> bool:
        return not (self.nouns or self.loose or self._waiting or self.unread)

    def opens_with(self, *roles: Role) -> bool:
        return any(term.role in roles for term in self.lead)

    def take(self, term: Term) -> None:
        if term.role is Role.UNKNOWN:
            self.unread.append(term.text)
        elif term.role is Role.QUALITY:
            self._waiting.append(term)
        elif term.meaning:
            is_theirs = self.said[-1:] in (["their"], ["his"], ["her"], ["its"])
            self._take_noun(Noun(self.words, term, is_theirs=is_theirs))
        elif term.role not in (Role.FILLER, Role.HABIT) or term.text == "for":
            self._take_link(term)
        elif self.is_empty:
            self.lead.append(term)
        self.said.append(term.text)

    def _take_link(self, term: Term) -> None:
        if self.nouns or term.text != "on":  # "Stripes on their shirt" waits for the shirt.
            self._settle()
        self._link = term
        if term.role is Role.PLACE and term.word not in DOINGS:
            self._put(term.word, term.text)
        elif term.role is Role.PLACE or (term.text == "in" and not (self.doing or self.loose)):
            self.doing = term.word if term.role is Role.PLACE else "in"
        if self.is_empty and term.role is not Role.AT:
            self.lead.append(replace(term, role=Role.VERB) if term.role is Role.PLACE else term)

    def _put(self, place: str, where: str) -> None:
        """Places the last noun. With none, the question asks whether anything is there."""
        if self.loose and place == "head":  # "Grey on top".
            return
        if not self.nouns or not self.nouns[-1].is_describable:
            self.nouns.append(Noun(self.words, SOMETHING))
        if not self.nouns[-1].is_a(place):  # "The hair on their head" adds nothing.
            self.nouns[-1].place, self.nouns[-1].where = place, where

    def _take_noun(self, noun: Noun) -> None:
        last, link, self._link = self.nouns[-1] if self.nouns else None, self._link, None
        (noun.qualities if noun.is_describable else self.loose).extend(self._waiting)
        self._waiting = []
        if noun.qualities and noun.term.text in _ONE_OF_A_PAIR:
            self.unread.append(noun.feature().text)
        is_place = noun.head.kind in self.words.parts or (last and last.is_a("item") and noun.is_a("item"))
        is_site = (is_place or noun.is_a("facial hair")) and noun.head.kind != "head"
        if link and link.role is Role.AT and is_site and not last:
            noun.qualities, self.loose = self.loose + noun.qualities, []  # "Any grey in their beard".
        hues = [each for each in noun.qualities if self.words.is_hue(each.word)]
        if link and link.role is Role.AT and noun.is_bare and is_place:  # Not "a man in a hat".
            self._put(noun.meant(noun.head.kind), f"{link.text.split()[0]} their {noun.term.text}")
            return
        if link and link.text == "on" and noun.head.kind == "clothes" and hues:
            noun = Noun(self.words, SOMETHING, hues, "worn")  # Any red on their clothes will do.
        elif last and link and link.text == "for":
            if last.term.role is not Role.WEAK or not noun.is_a("item", "vehicle", "world"):
                self.unread.append(f"for {noun.term.text}")  # "Passengers for money" are no money.
        elif last and link and link.role is Role.VERB:
            if last.is_a("item", "background", "clothes") and noun.is_a("item"):  # "Their hat has a flower".
                noun.place, noun.where = last.meant(last.head.kind), f"on their {last.term.text}"
        elif last and not link and noun.is_bare:
            self._compound(last, noun)
        elif not (last or (link and link.role is not Role.CLAUSE)) and noun.is_a("object"):
            self.unread += (text for text in self.said[-2:] if text in ("look like", "looks like"))
        self.nouns.append(noun)

    def _compound(self, first: Noun, second: Noun) -> None:
        """A "beanie hat" is a beanie. A "flower hat" or a "wizard hat" is more than its two words."""
        is_vague = Role.WEAK in (first.term.role, second.term.role)
        if first.is_a("item") and (isinstance(second.term.meaning, Has) or second.is_a("role", "world")):
            self.unread.append(second.term.text)  # "Something fancy", "something used by reporters".
        elif second.is_bare_part and first.is_a("object", "truck") and not is_vague:
            self.unread.append(self.nouns.pop().term.text)
        elif is_vague or not (second.is_a("item") or (second.is_a("clothes") and not first.head.kind)):
            return
        elif first.is_a(second.head.kind) or second.is_a(first.head.kind):
            second.term = first.term if first.is_a(second.head.kind) else second.term
            second.qualities = self.nouns.pop().qualities
        elif (
            first.is_a("item", "world") or first.term.role is Role.PART or isinstance(first.term.meaning, Has)
        ):
            self.unread.append(self.nouns.pop().term.text)

    def _settle(self) -> None:
        """Qualities that no noun follows describe the one before: "is their hat red?"."""
        takes_them = self.nouns and self.nouns[-1].is_describable and not self.nouns[-1].is_a("mood", "bald")
        (self.nouns[-1].qualities if takes_them else self.loose).extend(self._waiting)
        self._waiting = []

    def finish(self) -> None:
        """Gives the verb's place to what it can hold, and makes one thing of "something to eat"."""
        self._settle()
        if self._link and self._link.text == "on":
            self.doing = self.doing or "worn"
        if self.is_empty and any(term.word in ("hand", "carried") for term in self.lead):
            self.nouns.append(Noun(self.words, SOMETHING))
        if self.doing == "hand":  # "Holding hands".
            self.unread += (noun.term.text for noun in self.nouns if noun.is_bare_part)
        items = [noun for noun in self.nouns if noun.is_a("item")]
        for noun in items:
            noun.place = noun.place or (self.doing if self.doing in DOINGS else "")
        items.sort(key=lambda noun: (noun.term.role is Role.WEAK, noun.head.kind == "item"))
        for weak in (noun for noun in items[1:] if noun.term.role is Role.WEAK):
            items[0].qualities += weak.qualities
            items[0].place = items[0].place or weak.place
            self.nouns.remove(weak)
        if self.nouns and all(noun.head.kind == "item" and not noun.qualities for noun in self.nouns):
            self.unread += (text for text in self.said[len(self.lead) :] if text in _USES)
        has_more = len(self.nouns) > 1 or self.loose
        self.nouns = [each for each in self.nouns if not (each.is_vague or (has_more and each.is_bare_part))]
