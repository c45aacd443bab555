"""Stage 2: cuts a question into noun phrases, and fills in what each leaves to its neighbours."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from studio.opponent.reading.lexicon import JOINERS, Lexicon, Role
from studio.opponent.reading.meaning import Thing, any_of
from studio.opponent.reading.noun_phrase import DOINGS, SOMETHING, Noun, NounPhrase
from studio.opponent.reading.terms import Term

_SOLID = (Role.FEATURE, Role.KIND, Role.NAME, Role.QUALITY, Role.AT)
_AFRESH = (Role.CLAUSE, Role.VERB)
# "Is there any red?" and "Is it partly red?" ask for more than "Is it red?".
_SOME_OF_IT = re.compile(
    r"\b(?:(?:any|some)(?! (?:shade|kind|sort|type)\b)|there|see|part(?:ial)?ly|hint|trace|touch"
    r"|(?:is|does) (?:the|their) (?:picture|photo|image|tile))\b"
)


def _without_examples(terms: list[Term]) -> list[Term]:
    """ "Facial hair, like a beard" asks the first part; "something like a hat" the second."""
    head = list(takewhile(lambda term: term.role is not Role.EXAMPLE, terms))
    tail = [term for term in terms[len(head) :] if term.role is not Role.EXAMPLE]
    if not any(term.role in _SOLID for term in head):
        return [term for term in head if term.role is not Role.COMMA or not tail] + tail
    if tail and tail[0].role in (Role.NOT, Role.NO):
        return [*head, Term(Role.BUT, "but"), *tail]
    return head + tail if tail and tail[0].role in JOINERS else head


def _phrases(terms: list[Term], words: Lexicon) -> list[NounPhrase]:
    phrases = [NounPhrase(words)]
    for term in terms:
        if term.role in (*JOINERS, Role.NOT, Role.NO, Role.WITH):
            phrases += [] if phrases[-1].is_empty else [NounPhrase(words)]
            phrases[-1].lead.append(term)
        else:
            phrases[-1].take(term)
    for before, phrase in pairwise(phrases):
        if not phrase.opens_with(*_AFRESH, Role.WITH) and (phrase.nouns or not before.nouns):
            phrase.doing = phrase.doing or before.doing  # "Holding a book or a phone" holds both.
    for phrase in phrases:
        phrase.finish()
    return phrases


def _is_listed(phrase: NounPhrase) -> bool:
    """Whether it goes on with a list, and is no question of its own."""
    return phrase.opens_with(*JOINERS) and not phrase.opens_with(*_AFRESH)


def _may_describe(quality: Term, noun: Noun) -> bool:
    """Not if it is usually about something else, as "striped" is about clothes and not hair."""
    words = noun.words
    usual = set(words.alone.get(quality.word, ())) - {"build"}
    are_hues = words.is_hue(quality.word) and any(words.is_hue(each.word) for each in noun.all_qualities)
    return are_hues or not usual or noun.is_a(*usual) or (quality.word, noun.head.kind) in words.described


def _repeat(noun: Noun, phrase: NounPhrase) -> None:
    """Gives the noun to a phrase that has only qualities."""
    if noun.is_describable and phrase.loose and not phrase.nouns:
        bare = replace(noun.term, meaning=replace(noun.head, qualities=frozenset()))
        phrase.nouns, phrase.loose = [replace(noun, term=bare, qualities=phrase.loose)], []
        phrase.borrowed = "noun"


def _borrow_from_next(phrase: NounPhrase, after: NounPhrase) -> None:
    if not (after.nouns and after.nouns[0].all_qualities and _is_listed(after)):
        return
    noun = after.nouns[0]
    if phrase.loose and (not phrase.doing or noun.is_a("item", "clothes")):
        if _may_describe(phrase.loose[-1], noun) or phrase.words.is_hue(phrase.loose[-1].word):
            _repeat(noun, phrase)  # "Red or blond hair", but not "wearing red and blond hair".
    elif phrase.nouns and phrase.nouns[-1].is_theirs and phrase.nouns[-1].is_bare:
        # "Is their hat or tie red?"
        phrase.nouns[-1].qualities, phrase.borrowed = noun.all_qualities, "qualities"


def _borrow_from_previous(phrase: NounPhrase, before: NounPhrase) -> None:
    noun = before.nouns[-1]
    if not phrase.nouns and phrase.loose and not any(term.word in DOINGS for term in phrase.lead):
        is_it = "it" in phrase.said and "paint" not in noun.words.parts  # A person is never "it".
        goes_on = is_it or not phrase.opens_with(*JOINERS)
        is_about_it = goes_on and noun.is_a("item", "facial hair", *noun.words.parts)
        is_another = _is_listed(phrase) and noun.all_qualities and _may_describe(phrase.loose[0], noun)
        if is_about_it or is_another or "one" in phrase.said:
            _repeat(noun, phrase)  # "A hat that is red", "is their hair black or brown?", "or a red one".
    elif [each.term for each in phrase.nouns] == [SOMETHING]:
        if noun.is_a("item") and not phrase.opens_with(*_AFRESH):
            phrase.nouns[0].term = noun.term  # "Glasses on their eyes, not on their head".
    elif phrase.nouns and phrase.nouns[0].term.text == phrase.said[0] and not phrase.opens_with(Role.AND):
        # "A red hat or cap", but neither "a red hat or a cap" nor "red hair or glasses".
        other = phrase.nouns[0]
        are_alike = any(noun.is_a(*kinds) and other.is_a(*kinds) for kinds in noun.words.alike)
        if are_alike and _is_listed(phrase) and not other.all_qualities and not phrase.loose:
            other.qualities, phrase.loose = noun.all_qualities, [] if other.is_describable else before.loose
            phrase.borrowed = "qualities" if other.qualities else ""


def _drop_subject(before: NounPhrase, phrase: NounPhrase) -> None:
    """ "Is their hair not red?" does not ask whether they have any, nor "other than ears" about ears."""
    before.nouns = [each for each in before.nouns if not each.is_bare_part]
    if before.nouns and phrase.opens_with(Role.NOT):
        phrase.unread += (each.term.text for each in phrase.nouns if each.is_bare_part)


def _about_the_whole(phrase: NounPhrase) -> Iterator[Noun]:
    """A quality without a noun is about the clothes if it is worn, or else about what it usually is."""
    words = phrase.words
    given = {"hand": ["object"]} | dict.fromkeys(("worn", "in"), words.alone["striped"])
    about: dict[tuple[str, ...], list[Term]] = {}
    is_partly = not (phrase.nouns or phrase.doing) and _SOME_OF_IT.search(" ".join(phrase.said))
    for quality in phrase.loose:
        if is_partly and words.is_any_colour(Thing("item", frozenset({quality.word}))):
            yield Noun(words, SOMETHING, [quality])
            continue
        usual = map(words.alone.get, (quality.word, *sorted(words.implied(quality.word))))
        about.setdefault(tuple(given.get(phrase.doing) or next(filter(None, usual), [])), []).append(quality)
    phrase.unread += (quality.text for quality in about.pop((), []))
    for kinds, qualities in about.items():
        yield Noun(words, Term(Role.PART, kinds[0], meaning=any_of(map(Thing, kinds))), qualities)


def group(terms: list[Term], words: Lexicon) -> tuple[list[Term], tuple[str, ...]]:
    """Features between joining words, and every word that is not accounted for."""
    phrases = _phrases(_without_examples(terms), words)
    for after, phrase in pairwise(reversed(phrases)):
        _borrow_from_next(phrase, after)
    for before, phrase in pairwise(phrases):
        if before.nouns:
            _borrow_from_previous(phrase, before)
        if not phrase.is_empty and not phrase.opens_with(*JOINERS):
            _drop_subject(before, phrase)
    if {"noun", "qualities"} <= {phrase.borrowed for phrase in phrases}:
        phrases[-1].unread.append("or")  # "A red or blue hat or cap" would need every pair.
    grouped: list[Term] = []
    for phrase in phrases:
        grouped += [*phrase.lead, *map(Noun.feature, [*phrase.nouns, *_about_the_whole(phrase)])]
    return grouped, tuple(word for phrase in phrases for word in phrase.unread)
