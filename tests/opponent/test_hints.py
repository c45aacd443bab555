from dataclasses import replace

from scripts.learn_traits import learn, load_packs
from studio.opponent.evidence import Source
from studio.opponent.judge import Judge
from studio.opponent.reading.hints import Hints
from studio.pack.values import Card
from tests.support.cast import NAMES_ONLY, PEOPLE, yeses


def test_a_plain_roast_is_answered_by_its_keyword():
    judgment = Judge(PEOPLE).question("Would they go jogging?")
    assert (judgment.understood, judgment.can_tell, yeses(judgment)) == ("seems sporty", True, {"Ivy"})


def test_one_keyword_in_a_long_joke_only_steers_a_hunch():
    text = "Would they paint a lighthouse purple while jogging past eleven startled walruses in Peru?"
    judgment = Judge(PEOPLE).question(text)
    assert not judgment.can_tell
    assert {verdict.source for verdict in judgment.verdicts.values()} == {Source.HUNCH}
    assert "Ivy" in yeses(judgment)


def test_words_are_learnt_from_cards():
    pack = load_packs()["countries"]
    taught = [Card("", f"Keeps {count} walruses.", ("tough",)) for count in range(5)]
    walrus = Hints.of("Would they befriend a walrus?")
    assert "tough" not in walrus.leaning()
    assert walrus.leaning(learn([*pack.cards, *taught], [pack]))[0] == "tough"


def test_on_names_alone_a_card_still_reads_by_the_names_on_its_own_board():
    card = Card("c", "Is it Dot?")
    others = [replace(face, name=f"Other {at}") for at, face in enumerate(NAMES_ONLY)]
    assert yeses(Judge(others).card(card)) == set()
    assert yeses(Judge(NAMES_ONLY).card(card)) == {"Dot"}
