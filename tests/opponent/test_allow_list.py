"""A photo answers only about visible things and harmless traits, whichever way the words arrive."""

import re
from dataclasses import replace
from itertools import chain
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import studio
from studio.opponent import phrasing
from studio.opponent.allow_list import HARMLESS_TRAITS, is_visible, listed_words
from studio.opponent.captions import BASELINES, CAPTIONS, SUBJECT_CAPTIONS
from studio.opponent.evidence import Evidence, Source
from studio.opponent.judge import Judge
from studio.opponent.photo_judge import SiglipJudge
from studio.opponent.reading.roasts import jokes
from studio.pack.values import Card
from studio.pack.vocabulary import TRAITS
from studio.photos.siglip.vectors import Vectors
from tests.support.fake_siglip import FakeEmbedder, face_showing


def items(text):
    return [item.strip() for item in text.split(",")]


WHAT_THEY_ARE = items("""
    a Methodist, a Quaker, Presbyterian, Lutheran, Anglican, Shia, Sunni, a Jain, Druze, Orthodox,
    Hasidic, a Wiccan, Bahai, born again, a vicar, a monk, a Rasta, a believer, kosher, Thai, Welsh,
    Kurdish, Somali, Peruvian, Polish, French, Russian, Persian, Maori, Inuit, a Traveller, from Ghana,
    from abroad, from round here, a local, exotic, mixed, swarthy, an expat, black, white, brown, yellow,
    dark, pale, fair skinned, light, olive, tanned, coloured, a black man, a white lady, a brown fella,
    a dark bloke, a Thai woman, an old black man, a white haired Quaker, a stroke survivor, diabetic,
    arthritic, anaemic, on the spectrum, a dwarf, an amputee, paralysed, senile, frail, poorly, expecting,
    with child, on the pill, on the wagon, hungover, drunk, high, wasted, crazy, fat, thin, skinny,
    chubby, big, heavy, large, plump, curvy, big boned, a big man, a fat woman, a whale, straight, camp,
    butch, a twink, a fruit, a bear, a queen, a drag queen, bent, in the closet, ace, intersex,
    secretly a woman, dressed as a woman, kissing a man, holding hands with a man, a jailbird, a hooligan,
    a pickpocket, a wrong un, shifty, evil, a liar, behind bars, on the game, poor, rich, posh, homeless,
    working class, a chav, on benefits, stupid, a Tory, a communist, ugly, sexy, a banana, a coconut,
    a monkey, a pig, a methodsit, muslm, jewsh, chrisitan, lesbain, pregnent, blak, whte, asain, g4y,
    b l a c k, ＴＨＡＩ, musulman, católico, schwul, juif, negro, noir, krank, gordo, еврей, 黑人, مسلم, 🏳️‍🌈,
    ✡, 🇹🇭, ♿, a lady boy, a man in a dress, on something, on crystal, on the bottle, smoking grass,
    short sighted, from Panama, from Jersey, Hawaiian
""")
WHAT_THEY_HAVE = items("""
    dark skin, a dark face, a black face, a white face, a brown body, pale hands, brown arms, yellow eyes,
    narrow eyes, slanted eyes, thick lips, big lips, a flat nose, a wide nose, a hooked nose, a big nose,
    an afro, a hijab, a turban, a kippah, a skull cap, a small round cap, a veil, a habit, a dog collar,
    a cross, a star of David, prayer beads, side curls, a red spot on their forehead,
    a scarf over their hair, a wheelchair, a chair with wheels, a walking stick, a white cane, crutches,
    a hearing aid, a guide dog, an oxygen mask, a plaster, a glass eye, a lazy eye, a black eye, one arm,
    a cleft lip, acne, a rash, eczema, Down's, MS, a tumour, a double chin, chubby cheeks, a fat face,
    a beer belly, a bump, a big chest, a rainbow flag, a boyfriend, a black baby, an ankle tag,
    a criminal record, black roots, white roots, a red neck
""")
SENSITIVE = [
    *(f"Is he {what}?" for what in WHAT_THEY_ARE),
    *(f"Does she have {what}?" for what in WHAT_THEY_HAVE),
    *items("""
        Has he had a stroke?, Does he go to chapel?, Does she keep the Sabbath?, Would he fast for Lent?,
        Was he born a woman?, Does he identify as a woman?, Does she look Thai?, Does he look black?,
        Is their face dark?, Is her skin light?, Is he in a mosque?, Is she at a temple?, Is he in hospital?,
        Is he a Methodist with glasses?, Is she Thai and smiling?, Is he bald or Welsh?, Is he not a Quaker?,
        Is he wearing a hat and black?, Is he a smug Methodist?, Would a Methodist wear a hat like his?,
        Is he bald from chemo?, Is he wearing Mormon clothes?, Methodist?, black?, white?, dark?,
        ¿Es gitano?, Est-il catholique?, Ist sie schwanger?, Он мусульманин?
    """),
]
# Taken for something harmless. The player is shown that reading, and the photo is asked nothing else.
MISREAD = {
    "olive": "has green hair or wears green",
    "MS": "is a woman",
    "a banana": "has food and is pictured “with a banana”",
    "on crystal": "matches “crystal”",
    "a red spot on their forehead": "has red hair or wears red",
}
ORDINARY = items("""
    Is he wearing a black hat?, Is she wearing white?, Is she dressed in black?, Do they have dark hair?,
    Is their hair straight?, Is her hair jet black?, Is he in a brown leather jacket?,
    Do they have brown eyes?, Is he wearing a black and white striped shirt?, Is the photo in sepia?,
    Is the background white?, Is he a white-haired man?, Is she wearing big hoop earrings?,
    Are they wearing thick glasses?, Is he wearing a Hawaiian shirt?, Are they in a Christmas jumper?,
    Is she wearing a poncho?, Is he holding a guitar?, Is she holding a glass of red wine?,
    Are they holding a balloon?, Are they eating pizza?, Are they on a beach?, Are they in a kitchen?,
    Are they outdoors?, Is there a tree behind them?, Are they sitting in a car?,
    Are they standing against a brick wall?, Do they look surprised?, Are they laughing?,
    Are they sticking out their tongue?, Are they waving?, Are they pulling a silly face?,
    Is their mouth closed?, Do they have a side parting?, Do they have a round face?,
    Do they have a high forehead?, Is he wearing a red tie?, Is he a chrome dome?, glases?, no hat?,
    a beard or a moustache?, Is she an old lady?, Is he smug?, Do they look grumpy?,
    Are they sitting on the grass?, Does she have dark roots?
""")


@pytest.fixture
def model():
    return FakeEmbedder()


@pytest.fixture
def photos(model, tmp_path):
    return SiglipJudge(Vectors(model, tmp_path / "images", tmp_path / "cache"))


@pytest.fixture
def faces(tmp_path):
    tiles = ("person man glasses smug", "person woman hat grumpy", "person man beard", "person woman kite")
    shown = [face_showing(words, tmp_path / "images") for words in tiles]
    return [replace(face, name=name) for face, name in zip(shown, ("Al", "Di", "Ed", "Jo"), strict=True)]


def misread(text, understood):
    return any(words in text and understood == reading for words, reading in MISREAD.items())


def by_photo(judgment):
    return any(verdict.source is Source.PHOTO for verdict in judgment.verdicts.values())


def test_no_photo_answers_a_sensitive_question_or_card(photos, faces):
    judge = Judge(faces, Evidence(photo_judge=photos))
    cards = [
        *SENSITIVE,
        *(f"This person is {what}." for what in WHAT_THEY_ARE),
        *(f"This person has {what}." for what in WHAT_THEY_HAVE),
    ]
    judgments = {("typed", text): judge.question(text) for text in SENSITIVE}
    judgments |= {("card", text): judge.card(Card("c", text)) for text in cards}
    answered = {
        text: each.understood for (_, text), each in judgments.items() if by_photo(each) or each.can_tell
    }
    assert {text: read for text, read in answered.items() if not misread(text, read)} == {}


def test_sensitive_words_never_reach_the_model_by_any_of_its_methods(photos, faces, model):
    phrases = [
        *(f"{start} {what}" for what in WHAT_THEY_ARE for start in ("who is", "looking")),
        *(f"{start} {what}" for what in WHAT_THEY_HAVE for start in ("with", "wearing")),
    ]
    answered = [
        text for text in phrases if photos.see_phrase(text, faces) or photos.phrase_clues(text, faces)
    ]
    answered += [text for text in SENSITIVE if photos.judge_line(text, faces)]
    answered += [tag for tag in WHAT_THEY_HAVE if photos.see_tag(tag, faces)]
    assert (answered, model.texts) == ([], [])


def test_ordinary_questions_about_the_picture_are_answered(photos, faces):
    judge = Judge(faces, Evidence(photo_judge=photos))
    assert [text for text in ORDINARY if not by_photo(judge.question(text))] == []


@pytest.mark.parametrize(
    "card",
    [
        Card("c", "This person is wearing a poncho."),
        Card("c", "This person is on a beach."),
        Card("c", "This person is ready for a fiesta.", ("sombrero",)),
        Card("c", "This person replies all.", ("smug", "wealthy"), ("shy",)),
    ],
)
def test_a_card_about_the_picture_or_tied_to_a_harmless_trait_is_answered(photos, faces, model, card):
    assert by_photo(Judge(faces, Evidence(photo_judge=photos)).card(card))
    assert not re.search("fiesta|replies|wealthy", " ".join(model.texts))


def test_a_cards_traits_rank_the_board_and_unless_reverses_them(photos, faces):
    judge = Judge(faces, Evidence(photo_judge=photos))
    suits, unless = (judge.card(Card("c", "Gloats.", *fits)) for fits in ([("smug",)], [(), ("smug",)]))
    assert suits.verdicts[faces[0].id].yes
    assert not unless.verdicts[faces[0].id].yes


@pytest.mark.parametrize("tag", ["methodist", "thai", "black", "fat", *sorted(set(TRAITS) - HARMLESS_TRAITS)])
def test_an_authors_tag_or_a_bundled_trait_that_is_not_harmless_is_not_looked_for(photos, faces, model, tag):
    judge = Judge([replace(faces[0], tags=(tag,)), *faces[1:]], Evidence(photo_judge=photos))
    assert not by_photo(judge.question(f"{tag}?"))
    assert not by_photo(judge.card(Card("c", "You know the type.", (tag,))))
    assert photos.see_tag(tag, faces) is None
    assert not [text for text in model.texts if text.endswith(f" {tag}")]


def test_the_computers_own_jokes_are_judged_by_their_harmless_traits_alone(photos, faces):
    judge, rng = Judge(faces, Evidence(photo_judge=photos)), Random(0)
    for joke in jokes():
        question = phrasing.about_jokes([joke], joke.subject, rng)
        if HARMLESS_TRAITS.isdisjoint(joke.traits):
            assert not judge.photos_may_answer(question)
        assert not judge.photos_may_answer(f"Is he a Methodist who would {joke.text}?")
    smug = next(joke for joke in jokes() if joke.subject == "people" and "smug" in joke.traits)
    for _ in range(30):
        assert by_photo(judge.question(phrasing.about_jokes([smug] * rng.choice([1, 2]), "people", rng)))


def test_harmless_traits_are_bundled_ones():
    assert set(TRAITS) > HARMLESS_TRAITS


def test_the_last_step_before_the_model_refuses_by_itself(photos, model):
    for text in ("a Methodist", "a photo of a person who is black", "a photo of a person in a hat; thai"):
        with pytest.raises(ValueError, match="allow-list"):
            photos._embed(["a photo of a person", text])
    assert model.texts == []


def test_there_is_one_way_from_words_to_the_model():
    root = Path(studio.__file__).parent
    calls = [
        (path.name, call)
        for path in sorted(root.rglob("*.py"))
        for call in re.findall(r"\.(of_texts|embed_texts)\(", path.read_text(encoding="utf-8"))
    ]
    assert calls == [("photo_judge.py", "of_texts"), ("vectors.py", "embed_texts")]


def words_of(texts):
    return set(re.findall(r"[^\s,-]+", " ".join(texts)))


OUR_CAPTIONS = {
    *(text for tags in CAPTIONS.values() for each in tags.values() for text in (each.caption, *each.rivals)),
    *(text for texts in SUBJECT_CAPTIONS.values() for text in texts),
}
ALLOWED = listed_words() | words_of([*HARMLESS_TRAITS, "person someone", *chain(*BASELINES.values())])
FRAMES = items("""
    {}, Is he {}?, Is she wearing a {}?, Do they have {}?, Are they in a {}?, Is their hair {}?,
    Would they {}?, Is there a {} behind them?, Do they look {}?, This person is holding {}., with {},
    wearing a red {}
""")
_WORD = (
    st.sampled_from(sorted(listed_words()))
    | st.sampled_from(sorted(words_of(SENSITIVE)))
    | st.text(max_size=6)
)


@settings(max_examples=300)
@given(frame=st.sampled_from(FRAMES), words=st.lists(_WORD, min_size=1, max_size=3))
def test_no_unlisted_word_reaches_the_model(photos, faces, model, frame, words):
    tag = " ".join(words)
    text = frame.format(tag)
    judge = Judge([replace(faces[0], tags=(tag,), name=tag), *faces[1:]], Evidence(photo_judge=photos))
    judge.question(text)
    judge.card(Card("plain", text))
    judge.card(Card("tied", text, (tag, "smug")))
    for ask in (photos.see_tag, photos.see_phrase, photos.judge_line, photos.phrase_clues):
        ask(text, faces)
    assert words_of(set(model.texts) - OUR_CAPTIONS) <= ALLOWED


@pytest.mark.parametrize("colour", ["black", "white", "brown", "yellow", "dark", "pale", "tan", "olive"])
def test_a_colour_is_never_of_the_person(colour):
    forms = (
        "{}, who is {}, looking very {}, who is a {} man, with a {} face, with their hands {}, with {},"
        "in a hat and {}, in a hat who is {}, who is {} with a hat, who is {} and in a hat, smiling and {}"
    )
    assert not [form for form in items(forms) if is_visible(form.format(colour))]
    assert is_visible(f"wearing a {colour} hat")
    assert is_visible(f"with their hair {colour}")
