import pytest

from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.reading.meaning import Has, Seen, atoms
from tests.support.cast import NAMES_ONLY, PEOPLE, RecordingPhotoJudge, yeses


def ask(question, faces=NAMES_ONLY):
    photo_judge = RecordingPhotoJudge()
    return Judge(faces, Evidence(photo_judge=photo_judge)).question(question), [
        what for _, what in photo_judge.asked
    ]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Are they wearing eyeglasses?", {Has("glasses")}),
        ("Are they wearing a pair of glasses?", {Has("glasses")}),
        ("Do they only have hair round the sides?", {Has("balding")}),
        ("Is her top pale blue?", {Has("blue clothes")}),
        ("Do they have steel-coloured hair?", {Has("grey hair")}),
        ("Is the backdrop violet?", {Seen("with a violet backdrop")}),
        ("Is she blonde with a blue background?", {Has("blond hair"), Seen("with a blue background")}),
        ("Do they have a double chin?", {Seen("with a double chin")}),
        ("Are they smoking a pipe?", {Has("pipe")}),
        ("Do they have a shiny bald head?", {Has("bald")}),
        ("Is it shiny?", {Has("shiny")}),
        ("Is it a dented car with a hat?", {Has("dented"), Has("car"), Has("hat")}),
    ],
)
def test_a_wording_is_not_forced_onto_the_wrong_tag(question, expected):
    assert set(atoms(Judge(NAMES_ONLY).read(question).meaning)) == expected


@pytest.mark.parametrize(
    ("question", "looked_for"),
    [
        ("Is he in a tuxedo?", ["in a tuxedo", "suit"]),
        ("Do they have braces on their teeth?", ["with braces on their teeth"]),
        ("Do they have a long, narrow face?", ["with a long narrow face"]),
        ("Do they have a hand on their chin?", ["with a hand on their chin"]),
        ("Is she wearing eyeliner?", ["wearing eyeliner"]),
        ("Are they standing against a brick wall?", ["standing against a brick wall"]),
        ("Do they have pewter-coloured hair?", ["with pewter coloured hair"]),
        ("Are they wearing a pair of specs?", ["glasses"]),
    ],
)
def test_photos_are_searched_for_the_players_own_words_where_a_tag_says_less(question, looked_for):
    judgment, asked = ask(question)
    assert (asked, judgment.can_tell) == (looked_for, True)
    assert looked_for[0] in judgment.understood


@pytest.mark.parametrize(
    ("question", "denied"),
    [
        ("Is he in a tuxedo?", "Isn't he in a tuxedo?"),
        ("Is she wearing eyeliner?", "Is she not wearing eyeliner?"),
        ("Do they have braces on their teeth?", "Do they have no braces on their teeth?"),
        ("Is the backdrop violet?", "Is the backdrop not violet?"),
    ],
)
def test_a_denial_looks_for_the_same_words_and_reverses_the_answer(question, denied):
    (plain, asked), (opposite, asked_again) = ask(question), ask(denied)
    assert asked == asked_again
    assert yeses(opposite) == {face.id for face in NAMES_ONLY} - yeses(plain)


@pytest.mark.parametrize(
    ("question", "looked_for"),
    [
        ("Are they wearing something other than a tuxedo?", ["suit", "wearing a tuxedo"]),
        ("Are they tuxedo-less?", ["suit", "with a tuxedo"]),
        ("Does he have zero guitars?", ["instrument", "with guitars"]),
    ],
)
def test_a_roundabout_denial_never_reaches_the_photos(question, looked_for):
    judgment, asked = ask(question)
    assert (asked, judgment.verdicts["Dot"].yes) == (looked_for, False)


def test_own_words_do_not_get_round_a_tag_that_the_photo_judge_declines():
    assert Judge(NAMES_ONLY).read("Is she in a kaftan at sunset?").pictured is None


def test_an_authors_tags_still_answer_first():
    judgment, asked = ask("Is she laughing?", PEOPLE)
    assert (yeses(judgment), judgment.understood, asked) == ({"Ivy"}, "is smiling", [])


def test_a_near_tag_does_not_answer_for_words_that_the_photo_judge_declines():
    photo_judge = RecordingPhotoJudge()
    photo_judge.see_phrase = lambda phrase, faces: None
    assert not Judge(NAMES_ONLY, Evidence(photo_judge=photo_judge)).question("Is he in a tuxedo?").can_tell


@pytest.mark.parametrize(
    ("question", "looked_for"),
    [
        ("Do they have a toothpick in their mouth?", ["with a toothpick in their mouth"]),
        ("Don't they have a toothpick in their mouth?", ["with a toothpick in their mouth"]),
        ("Do they look terrified?", ["looking terrified"]),
        ("Is their hair soaking wet?", ["with their hair soaking wet"]),
        ("Are they up a mountain?", ["who is up a mountain"]),
        ("Are they wearing a life jacket?", ["wearing a life jacket", "jacket"]),
        ("Are they wearing a body suit?", ["wearing a body suit", "suit"]),
        ("Is he in a dinner jacket?", ["in a dinner jacket", "suit"]),
        ("Do they have eyes the colour of coffee?", ["with eyes the colour of coffee"]),
        ("Do they have heavy brows?", ["bushy eyebrows"]),
        ("Is their forehead really tall?", ["with their forehead really tall"]),
    ],
)
def test_a_plain_question_is_looked_for_as_it_was_asked(question, looked_for):
    photo_judge = RecordingPhotoJudge()
    Judge(NAMES_ONLY, Evidence(photo_judge=photo_judge)).question(question)
    assert [what for kind, what in photo_judge.asked if kind != "line"] == looked_for


@pytest.mark.parametrize(
    "question",
    [
        "Would they microwave fish at work?",
        "Do they clap when the plane lands?",
        "Have they got a secret second family?",
        "Are they always late?",
        "Is their bedroom a mess?",
        "This person alphabetises their spices.",
    ],
)
def test_a_question_about_character_is_not_put_to_the_photos(question):
    judgment, asked = ask(question)
    assert (asked, judgment.can_tell) == ([], False)
