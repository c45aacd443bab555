from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.bench import questions as bench
from studio.opponent.evidence import Evidence
from studio.opponent.judge import Judge
from studio.opponent.reading.lexicon import VISIBLE_WORDS, lexicon_for
from studio.opponent.reading.meaning import Has, Thing, atoms
from studio.opponent.reading.phrases import data_lines
from studio.opponent.reading.words import is_english
from studio.pack.values import Card, Face
from studio.pack.vocabulary import TRAITS
from tests.support.cast import NAMES_ONLY, PEOPLE, VEHICLES, RecordingPhotoJudge, yeses


def answers(table):
    rows = (line.strip().split(" -> ") for line in table.strip().splitlines())
    return [(question, set(names.split(", ")) - {"nobody"}) for question, names in rows]


@pytest.mark.parametrize(
    ("question", "expected"),
    answers("""
        specs? -> Dot, Bob, Émile
        is she ginger -> Ivy
        has he got a 'tache? -> Stan
        Are they getting on a bit? -> Dot, Stan
        could they use a shave? -> Stan, Bob
        anything on their head? -> Stan, Mary Ann, Émile
        hat? -> Stan, Émile
        Can I see their teeth? -> nobody
        glases and a mustach -> nobody
        earings? -> Mary Ann
        berd or mustashe -> Stan, Bob
        are they in a good mood -> Ivy
        Are they giving a cheeky grin? -> Ivy
        is your guy wearing glasses -> Dot, Bob, Émile
        clean-shaven man? -> Émile
        not clean-shaven? -> Stan, Bob
        hatless and glasses-free? -> Ivy, Mary Ann
        isn't old -> Ivy, Bob, Mary Ann, Émile
        is it not a man? -> Dot, Ivy, Mary Ann
        He's a man, isn't he? -> Stan, Bob, Émile
        a hat or not? -> Stan, Émile
        no hair? -> Stan
        hat or no hat? -> Stan, Émile
        is their vision being improved? -> Dot, Bob, Émile
        has she gone grey or blonde -> Dot, Bob
        is she beaming at the camera -> Ivy
        neither a hat nor glasses -> Ivy, Mary Ann
        no hat, glasses or earrings -> Ivy
        no hat and glasses -> Dot, Bob
        no hat or no glasses -> Dot, Stan, Ivy, Bob, Mary Ann
        not both a hat and glasses -> Dot, Stan, Ivy, Bob, Mary Ann
        facial hair other than a beard -> Stan
        a man with a beard or glasses -> Bob, Émile
        a man with a beard or a woman with glasses -> Bob, Dot
        an old man or a young woman -> Stan, Ivy
        is he not wearing a hat, or is he bald -> Dot, Stan, Ivy, Bob, Mary Ann
        beard, moustache, anything like that? -> Stan, Bob
        any headwear, like a cap? -> Stan, Mary Ann, Émile
        red or blond hair? -> Ivy, Bob
        is their hair black or brown -> Mary Ann, Émile
        long red hair -> Ivy
        red coloured hair -> Ivy
        a red top? -> Dot, Bob
        is he wearing a red shirt -> Dot, Bob
        wearing red and blond hair -> Bob
        a black bob -> Mary Ann
        holding a duck? -> Stan
        no rubber ducks? -> Dot, Ivy, Bob, Mary Ann, Émile
        a guitar? -> Bob
        a violin? -> nobody
        is it Dot? -> Dot
        dot or stan -> Dot, Stan
        is it emile -> Émile
        is it Stann -> Stan
        is it mary -> Mary Ann
        is it bob -> Bob
        do they have a bob -> Mary Ann
        Is it Zed? -> nobody
        not Dot or Stan? -> Ivy, Bob, Mary Ann, Émile
        does the name start with a vowel? -> Ivy, Émile
        does their name begin with B, D or S and are they old -> Dot, Stan
        name ends in n -> Stan, Mary Ann
        does their first name end in Y -> Ivy, Mary Ann
        is there an a in their name -> Stan, Mary Ann
        is their name longer than four letters -> Mary Ann, Émile
        is their name 3 letters long -> Dot, Ivy, Bob
        name in the second half of the alphabet? -> Stan
        does the name have a letter after u -> Ivy, Mary Ann
        name A-E? -> Dot, Bob, Émile
        does the name not start with a consonant -> Ivy, Émile
        is he a bit of a cheapskate -> Stan, Émile
        smug or bossy? -> Bob, Mary Ann
        Would they bring a coupon on holiday? -> Stan, Émile
        This person has never paid for a round. -> Stan, Émile
        Have they never been to a gym? -> Dot, Stan, Bob, Mary Ann, Émile
        Would they take a selfie with their dog? -> Bob
        is she a dentist -> Dot
        any sign of a beard? -> Bob
        do they keep their hair long? -> Ivy
        is their hair coloured red? -> Ivy
        do they have a beautiful smile? -> Ivy
        a full beard? -> Bob
        does he sport a beard? -> Bob
        a smile on her lips? -> Ivy
        have they brought a pet? -> Émile
        jewellery in their ears? -> Mary Ann
        do they keep bees -> Dot
    """),
)
def test_ask_about_people(question, expected):
    judgment = Judge(PEOPLE).question(question)
    assert (yeses(judgment), judgment.can_tell) == (expected, True), judgment.understood


@pytest.mark.parametrize(
    ("question", "expected"),
    answers("""
        would it fit in a bike lane? -> Zip
        a red car? -> Duke
        is the car red -> Zip, Duke
        is it any colour but red -> Rusty, Volt
        is it rusty -> Duke
        is it Rusty -> Rusty
        is it old -> Duke
        two or three wheels -> Zip
        more than two wheels -> Rusty, Duke, Volt
        are its tires oversized -> Rusty
        a ladder? -> Volt
        could it do with a trip to the car wash? -> Rusty
        is the metal corroding? -> Duke
        has it seen better days -> Rusty, Duke
        do you plug it in -> Volt
        is it on the small side? -> Zip
        any signs of damage? -> Rusty, Duke
        is there rust on the bodywork? -> Duke
        does it have pedals? -> Zip
        does it look happy -> Duke
    """),
)
def test_ask_about_vehicles(question, expected):
    judgment = Judge(VEHICLES).question(question)
    assert (yeses(judgment), judgment.can_tell) == (expected, True), judgment.understood


@pytest.mark.parametrize(
    ("question", "understood"),
    [
        ("hat but no specs", "wears a hat and does not wear glasses"),
        ("red or blond hair", "has red hair or blond hair"),
        ("a berd?", "has a beard (guessing at “berd”)"),
        ("starts with a vowel?", "name starts with a vowel"),
        ("would their hat vanish in a gale", "wears a hat (ignoring “vanish”, “gale”)"),
        ("a latte, or a trumpet?", "has coffee or matches “trumpet”"),
    ],
)
def test_see_how_a_question_was_read(question, understood):
    assert Judge(PEOPLE).question(question).understood == understood


@pytest.mark.parametrize(
    ("question", "unread"),
    [
        ("green hat?", "green"),
        ("anything wobbling on their head?", "wobbling"),
        ("Is there a dog on their head?", "on their head"),
        ("hoop earrings?", "hoop"),
        ("a grey beard?", "grey beard"),
        ("is their dog underwater", "underwater"),
        ("hat and a zeppelin", "zeppelin"),
        ("xqzzv berd", "xqzzv"),
        ("snarf glorp hat", "glorp"),
        ("did they steal the hat", "ignoring"),
        ("would their hat vanish in a gale", "vanish"),
        ("does he hate hats", "ignoring “hate”"),
    ],
)
def test_a_half_read_question_is_not_answered_as_a_simpler_one(question, unread):
    judgment = Judge(PEOPLE).question(question)
    assert unread in judgment.understood
    assert not judgment.can_tell


@pytest.mark.parametrize(
    "question",
    [
        "",
        "?",
        "the",
        "asdfgh qwerty",
        "xqzzv wibble",
        "a bard?",
        "a bat?",
        "a mule?",
        "does their name rhyme with cat",
    ],
)
def test_nonsense_and_real_words_near_a_tag_are_not_understood(question):
    judgment = Judge(PEOPLE).question(question)
    assert (judgment.understood, judgment.can_tell) == (None, False)


def test_a_guessed_typo_is_less_certain_than_the_word():
    typo, word = (Judge(PEOPLE).question(text).verdicts["Bob"].chance for text in ("berd?", "beard?"))
    assert 0.5 < typo < word


def test_an_authors_own_words_answer_to_the_usual_ones():
    tags = [("specs",), ("mustache", "ginger"), ("red scarf",), ("juggling",)]
    judge = Judge([Face(str(at), "X", "", tags=each, fully_tagged=True) for at, each in enumerate(tags)])
    asked = ["glasses?", "facial hair?", "red hair?", "a scarf?", "is the scarf red?", "juggles?"]
    assert [yeses(judge.question(question)) for question in asked] == [
        {"0"},
        {"1"},
        {"1"},
        {"2"},
        {"2"},
        {"3"},
    ]


def test_the_lexicon_names_only_real_tags_and_kinds_and_has_habits_for_every_trait():
    lexicon = lexicon_for("vehicles")
    meanings = [
        *filter(None, (e.meaning for e in lexicon.phrases.values.values())),
        *lexicon.described.values(),
    ]
    found = [atom for meaning in meanings for atom in atoms(meaning)]
    things = [atom for atom in found if isinstance(atom, Thing)]
    assert {atom.word for atom in found if isinstance(atom, Has)} <= VISIBLE_WORDS | set(TRAITS)
    kinds = {*(thing.kind for thing in things), *chain(*lexicon.kinds.values())}
    assert kinds - VISIBLE_WORDS - lexicon.kinds.keys() == set()
    assert {each for thing in things for each in thing.qualities} <= lexicon.qualities.keys()
    assert {trait for _, trait, _ in data_lines("habits.txt")} == set(TRAITS)


def test_known_vocabulary_meets_its_target_on_the_bundled_packs():
    packs = bench.load_packs()
    results = bench.run(list(bench.known_vocabulary(packs, seed=7))[::5], packs)
    assert sum(result.score for result in results) / len(results) >= bench.KNOWN_TARGET


def test_the_benchmark_gives_nothing_for_cannot_tell_and_half_for_always_no():
    judge = Judge(PEOPLE)
    scores = [
        bench.score(bench.Case("", text, "hat"), judge).score for text in ("hat?", "green hat?", "crown?")
    ]
    assert scores == [1, 0, 0.5]


_WORDS = """not no or and nor neither both like , ? ( a the red big hair hat wheels name starts with ends in
letter between to 3 letters vowel Dot bob is it wearing holding something on head less would never gym"""


@given(
    text=st.text(max_size=250) | st.lists(st.sampled_from(_WORDS.split()), max_size=14).map(" ".join),
    faces=st.sampled_from([PEOPLE, VEHICLES, NAMES_ONLY, ()]),
    photo_judge=st.sampled_from([None, RecordingPhotoJudge()]),
)
def test_any_text_gets_a_judgment(text, faces, photo_judge):
    judge = Judge(faces, Evidence((Card("c", "Naps at the gym.", ("lazy",)),), photo_judge=photo_judge))
    for judgment in (judge.question(text), judge.card(Card("d", text))):
        assert list(judgment.verdicts) == [face.id for face in faces]
        assert all(0 < verdict.chance < 1 and verdict.chance != 0.5 for verdict in judgment.verdicts.values())


@pytest.mark.parametrize(
    ("word", "known"),
    [
        ("bread", True),
        ("colour", True),
        ("thai", True),
        ("42", True),
        ("glases", False),
        ("", False),
        ("\ud83d", False),
    ],
)
def test_the_dictionary_tells_words_from_typos(word, known):
    assert is_english(word) is known
