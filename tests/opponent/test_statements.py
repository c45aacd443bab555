"""Which cards mean just their words, and which are jokes that happen to name tags."""

import pytest

from studio.opponent.reading.meaning import AllOf, AnyOf, Has, Not
from studio.opponent.reading.reader import Reader
from studio.playtest.literal_cards import literal_reader
from tests.support.cast import PEOPLE, VEHICLES


def both(*tags):
    return AllOf(tuple(map(Has, tags)))


@pytest.mark.parametrize(
    ("faces", "text", "meaning"),
    [
        (PEOPLE, "This person is a nerd.", Has("nerdy")),
        (PEOPLE, "This person is quite shy.", Has("shy")),
        (PEOPLE, "This person seems a bit nosy.", Has("nosy")),
        (PEOPLE, "This person is not that friendly.", Not(Has("cheerful"))),
        (PEOPLE, "This person is, I think, a woman.", Has("woman")),
        (PEOPLE, "This person appears to be a man.", Has("man")),
        (PEOPLE, "This person is neither shy nor lazy.", Not(AnyOf((Has("shy"), Has("lazy"))))),
        (PEOPLE, "This person is loud, bossy and vain.", both("loud", "bossy", "vain")),
        (PEOPLE, "This person is bald, or not?", Has("bald")),
        (PEOPLE, "This person is smug, and they are lazy.", both("smug", "lazy")),
        (PEOPLE, "This person is a man that is bald.", both("man", "bald")),
        (PEOPLE, "This person is a man in a hat.", both("man", "hat")),
        (PEOPLE, "This person has a beard and their hair is grey.", both("beard", "grey hair")),
        (VEHICLES, "This car is flashy.", Has("vain")),
        (VEHICLES, "This vehicle is expensive.", Has("wealthy")),
        (VEHICLES, "This one is loud and it has stickers.", both("loud", "stickers")),
    ],
)
def test_a_statement_about_its_subject_is_read_as_tags(faces, text, meaning):
    assert literal_reader(tuple(faces))(text) == meaning


@pytest.mark.parametrize(
    ("faces", "text"),
    [
        (PEOPLE, "This person is smug, but it's a lot of dinners."),
        (PEOPLE, "This person is tired, and that's just the coffee."),
        (PEOPLE, "This person is friendly when there is food."),
        (PEOPLE, "This person is rich, and we are tired."),
        (PEOPLE, "This person has a beard, and the beard is in charge."),
        (PEOPLE, "This person would wear a hat, but it's red."),
        (PEOPLE, "This person would be sporty, but pizza."),
        (PEOPLE, "This person makes women tired."),
        (PEOPLE, "This person is lazy, and I think about cake."),
        (PEOPLE, "This person is rude to men."),
        (PEOPLE, "This person is rude to blondes."),
        (PEOPLE, "This person is tough on beards."),
        (PEOPLE, "This person is bored of hats."),
        (PEOPLE, "This person enjoys drama."),
        (PEOPLE, "This person looks rich but isn't."),
        (PEOPLE, "This person seems shy, but they aren't."),
        (PEOPLE, "This person is shy. Not!"),
        (PEOPLE, "This person is not only loud but also vain."),
        (PEOPLE, "This person isn't just a nerd."),
        (VEHICLES, "This one looks fast, but it is not."),
        (VEHICLES, "This one thinks it is sporty."),
        (VEHICLES, "This one could be sporty, but it's a lot of stickers."),
    ],
)
def test_a_statement_that_turns_to_something_else_is_not(faces, text):
    assert literal_reader(tuple(faces))(text) is None


def test_a_typed_statement_with_unknown_words_is_still_a_roast_line():
    assert str(Reader(PEOPLE).question("This person is bossy at weddings.")).startswith("seems bossy")
