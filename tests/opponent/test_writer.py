from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from scripts.learn_traits import load_packs
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.phrasing import about_jokes, about_spellings, about_tags
from studio.opponent.reading.hints import topic_of
from studio.opponent.reading.roasts import jokes
from studio.opponent.writer import write_questions
from studio.pack import limits
from studio.pack.placeholders import has_real_name
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS
from tests.support.cast import NAMES_ONLY, PEOPLE, VEHICLES, RecordingPhotoJudge, yeses
from tests.support.packs import make_pack

FREE_TAGS = tuple(
    replace(face, tags=tags, fully_tagged=True)
    for face, tags in zip(NAMES_ONLY, [("owes me",), ("on the sofa", "owes me"), ("d&d",), ()], strict=False)
)


def write(judge, asked=(), seed=0, weights=None):
    return write_questions(judge, asked, Random(seed), weights or {face.id: 1 for face in judge.faces})


@pytest.mark.parametrize(
    ("faces", "photo_judge", "kinds"),
    [
        (PEOPLE, None, {"feature", "roast", "name"}),
        (VEHICLES, None, {"feature", "roast", "name"}),
        (FREE_TAGS, None, {"feature", "name"}),
        (NAMES_ONLY, None, {"name"}),
        (NAMES_ONLY, RecordingPhotoJudge(), {"feature", "roast", "name"}),
    ],
)
def test_it_writes_every_kind_that_the_board_supports_and_can_answer_them(faces, photo_judge, kinds):
    written = write(Judge(faces, Evidence(photo_judge=photo_judge)))
    assert {each.kind for each in written} == kinds
    for each in written:
        judgment = Judge(faces, Evidence(photo_judge=photo_judge)).question(each.text)
        assert judgment.can_tell and 0 < len(yeses(judgment)) < len(faces), each
        assert each.text[0].isupper() and each.text.endswith("?")


@pytest.mark.parametrize("likely", [16, 5, 2])
def test_some_question_of_each_kind_splits_the_likely_faces(likely):
    judge = Judge(make_pack().faces)
    weights = {face.id: float(at < likely) for at, face in enumerate(judge.faces)}
    splitting = {
        each.kind
        for each in write(judge, weights=weights)
        if 0.35 <= sum(weights[face] for face in yeses(judge.question(each.text))) / likely <= 0.65
    }
    assert splitting == {"feature", "roast", "name"}


@pytest.mark.parametrize(
    "names",
    [
        [face.name for face in PEOPLE],
        ["王芳", "李娜", "Ольга", "محمد"],
        ["Sam"] * 4,
        ["🙂", "!!!", "or", "not"],
        [letter * limits.MAX_NAME_CHARS for letter in "abcd"],
    ],
)
def test_a_long_match_never_runs_dry_or_repeats(names):
    judge = Judge([Face(str(at), name, "") for at, name in enumerate(names)])
    asked = []
    for turn in range(40):
        asked.append(write(judge, asked, seed=turn)[0].text)
    assert len(set(map(repeat_key, asked))) == 40
    assert all(len(text) <= limits.MAX_CARD_CHARS and judge.question(text).can_tell for text in asked)


@pytest.mark.parametrize("unnamed", ["Face {}", "IMG_40{}", "{}"])
@pytest.mark.parametrize("real", [0, 1, 12])
def test_it_never_asks_about_a_placeholder_name(unnamed, real):
    faces = make_pack(tagged=False).faces
    faces = faces[:real] + tuple(replace(face, name=unnamed.format(face.id[1:])) for face in faces[real:])
    judge, asked = Judge(faces), []
    for turn in range(30):
        written = write(judge, asked, seed=turn)
        for each in written:
            assert " name " not in each.text and not any(map(str.isdigit, each.text)), each
        asked.append(written[0].text)
    assert len(set(asked)) == 30
    assert any("called" in text for text in asked) == bool(real)


def test_a_file_name_is_a_placeholder_and_a_name_with_a_number_is_not():
    files = "IMG_4021.JPG", "IMG-20240101-WA0003", "WhatsApp Image 2024-01-01 at 10.00.00", "12.png"
    names = "50 Cent", "R2-D2", "Imogen", "Photo Phil"
    assert [name for name in files + names if has_real_name(Face("", name, ""))] == list(names)


def test_it_never_asks_about_the_number_that_tells_namesakes_apart():
    faces = [Face(str(at), f"Sam {at}", "") for at in range(2, 9)]
    for text, _ in islice(about_spellings(faces, "people", Random(0)), 100):
        assert text.endswith("letters?") or not any(map(str.isdigit, text)), text


def test_it_asks_no_card_of_the_pack():
    cards = tuple(Card(str(at), each.text.upper()) for at, each in enumerate(write(Judge(PEOPLE))))
    again = write(Judge(PEOPLE, Evidence(cards)))
    assert again
    assert {each.text.upper() for each in again}.isdisjoint(card.text for card in cards)


def test_it_does_not_ask_the_same_thing_in_other_words():
    judge = Judge(PEOPLE)
    asked = [each.text for each in write(judge)]
    meant = {judge.read(text).meaning for text in asked}
    assert meant.isdisjoint(judge.read(each.text).meaning for each in write(judge, asked, seed=1))


def test_the_same_seed_writes_the_same_questions():
    assert write(Judge(PEOPLE), seed=3) == write(Judge(PEOPLE), seed=3) != write(Judge(PEOPLE), seed=4)


@pytest.mark.parametrize("subject", ["people", "vehicles"])
def test_every_trait_has_jokes_that_read_back_as_written(subject):
    own = [joke for joke in jokes() if joke.subject == subject]
    assert all(sum(trait in joke.traits for joke in own) >= 3 for trait in TRAITS)
    judge = Judge([Face(trait, trait, "", traits=(trait,), fully_tagged=True) for trait in TRAITS])
    for at, joke in enumerate(own):
        assert yeses(judge.question(about_jokes([joke], subject, Random(at)))) == set(joke.traits)


def test_no_joke_is_a_near_copy_of_a_bundled_card():
    cards = {card.text: topic_of(card.text) for pack in load_packs().values() for card in pack.cards}
    for joke in jokes():
        own = topic_of(joke.text)
        alike = [text for text, topic in cards.items() if len(own & topic) >= max(3, 0.6 * len(own))]
        assert not alike, joke.text


@pytest.mark.parametrize(
    ("tag", "question"),
    [
        ("alarm clock", "Is this person pictured with an alarm clock?"),
        ("ukulele", "Is this person pictured with a ukulele?"),
        ("scissors", "Is this person pictured with scissors?"),
        ("pointing", "Is this person pointing?"),
        ("owes me", "Does “owes me” apply to this person?"),
    ],
)
def test_it_asks_about_an_authors_own_tag(tag, question):
    assert about_tags([tag], "or", "people", Random(0)) == question
    assert yeses(Judge((replace(PEOPLE[0], tags=(tag,)), *PEOPLE[1:])).question(question)) == {"Dot"}


def test_a_spelling_question_means_what_the_writer_thinks():
    judge = Judge(PEOPLE)
    for text, ids in islice(about_spellings(PEOPLE, "people", Random(0)), 100):
        assert yeses(judge.question(text)) == set(ids), text


def test_it_writes_no_roast_for_a_family_match():
    assert {each.kind for each in write(Judge(PEOPLE, Evidence(family_only=True)))} == {"feature", "name"}
