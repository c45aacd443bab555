"""Typed questions about drawn faces, which are answered by what the art drew."""

from colorsys import rgb_to_hsv
from dataclasses import replace
from functools import cache
from io import BytesIO

import pytest
from PIL import Image

from scripts.bench import picture_questions as bench
from studio.drawing.catalogue import CONTROLS, SLOTS
from studio.drawing.choices import Drawing
from studio.drawing.words import tags_of
from studio.library.bundled import read_shipped
from studio.opponent.describing.descriptions import description_of
from studio.opponent.describing.drawn import things_in
from studio.opponent.describing.notes import ever_said, every_word, notes, rules
from studio.opponent.evidence import Evidence, Source
from studio.opponent.judge import Judge
from studio.opponent.reading.lexicon import VISIBLE_WORDS
from studio.opponent.reading.meaning import Thing
from studio.pack.values import Face
from studio.settings import BUNDLED_PACKS
from tests.support.cast import PEOPLE, VEHICLES, yeses

SLUGS = ("original", "political", "countries", "vehicles")


@cache
def shipped(slug):
    return read_shipped(BUNDLED_PACKS / slug)


@cache
def judge_of(slug):
    return Judge(shipped(slug).pack.faces, Evidence(shipped(slug).pack.cards))


def named(slug, question):
    judgment = judge_of(slug).question(question)
    assert judgment.can_tell, judgment.why_not
    return {face.name for face in judge_of(slug).faces if judgment.verdicts[face.id].yes}


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("slug", "question", "yes", "no"),
    rows("""
        original | Are they bald? | Gary | Duke, Walt, Big Sal
        original | A grey beard? | Duke, Bodhi | Dot, Hank, Jasper
        original | Round glasses? | Eugene, Mabel | Duke, Jasper, Dot
        original | Wearing a suit? | Slick Vinnie, Sir Reginald | Prof Fizz, Duke
        original | A cap? | Walt, Zadie | Tex, Hank
        original | Holding something red? | Agnes, Tilly, Romeo | Brock, Roxy, Monique, Wren
        original | Holding a flower? | Romeo, Bridget | Gary, Nana Bea
        original | Something you can eat? | Nana Bea, Dozer, Gary | Roxy, Mabel, Captain Gus
        original | Hoop earrings? | Moonbeam, Kayleigh | Nana Bea, Odette
        original | Do they look sad? | Wren | Walt, Linda
        original | Do they look angry? | Walt, Linda | Wren, Milton
        original | Hat, unless it's a cap? | Tex, Otis | Walt, Zadie, Dot
        original | Is the background yellow? | Tex, Nana Bea | Milton, Roxy
        original | sunglasses on their head | Linda | Duke, DJ Nova
        original | anything in their mouth | Tex, Captain Gus | Spike, Dot
        original | is their shirt white | Eugene, Sir Reginald | Gary, Hank
        original | something in both hands | Kai, Bodhi | Dot, Linda
        original | Is their shirt or jacket green? | Dozer, Walt, Agnes | Eugene, Hank
        original | A grey beard or moustache? | Duke, Otis | Tex, Hank
        original | Sunglasses, even on top of their head? | Linda, Duke | Dot
        original | Glasses, even if they're on their head? | Linda, Dot | Tex
        original | Any facial hair, even stubble? | Hank, Dozer | Brock
        original | A hat? Bandanas and headbands count. | Tex, Duke, Coach Pam | Brock
        original | Grey hair? | Duke, Dot | Hank, Gary
        original | Can you see their hair? | Dot | Duke
        original | Spiky hair? | Spike, Dozer | Norm
        original | is their tounge sticking out | Spike, Roxy | Dot
        original | Only a moustache? | Tex, Gary | Duke, Hank
        original | Light eyes? | Brock, Fern | Tex, Tilly
        original | Is their name fewer than 4 letters? | Dot, Jo | Walt, Brock
        original | Is there any blue in the background? | Brock, Moonbeam | Tex, Nana Bea
        original | Any grey in their beard? | Duke, Otis | Hank, Dot
        original | Do they have a hat, and is it black? | Sir Reginald | Tex, Raven
        original | Is their eye colour blue? | Dot, Brock | Tex
        original | Do they have anything red on? | Brock, Tex | Eugene
        political | A pink top or jacket? | Anchor Dawn, Junior | Sen. Bluster
        countries | Does their shirt have flowers on it? | Rosa, Mateo | Omar
        countries | Are there flowers on their top? | Rosa, Mateo | Omar
        vehicles | It's not red, right? | Sal | Valentino
        vehicles | Is it some shade of green? | Learner Lee | Sal
        vehicles | Does it have a hat and is it red? | Old Amos | Valentino, Mildred
        vehicles | A red car or truck? | Valentino, Captain Blaze | Big Rick
        vehicles | Big tyres? | Crusher | Mama Jo
        vehicles | Music notes? | Sprinkles | Disco Dee
        vehicles | Does it play music? | Sprinkles, Disco Dee | Sal
        vehicles | A sign on top? | Sal | Chef Patty
        vehicles | Does it have a blue light? | Sarge | Pip
        political | holding something electronic | Disruptor Dax, Spin Sloane | Agent Stone, Meme Lord Max
        political | is it juniper or sen. bluster | Juniper, Sen. Bluster | Sen. Van Nap
        political | A senator? | Sen. Van Nap, Sen. Bluster | Gov. Gleam, Intern Toby
        political | Is your candidate wearing a red tie? | Sen. Van Nap | Gov. Gleam, Mayor Snips
        countries | From Africa? | Omar, Thabo, Tunde | Andre, Leyla
        countries | Are they from outside Europe? | Omar, Mei | Ingrid, Nigel
        vehicles | Is it a woman? | Mildred, Mama Jo | Sarge, Big Rick
        vehicles | Is it male? | Sarge, Big Rick | Mildred, Mama Jo
        vehicles | is there food on its roof | Chef Patty, Sprinkles | Daisy, Carpool Carol
        vehicles | an emergency vehicle? | Sarge, Captain Blaze | Sal, Big Rick
    """),
)
def test_a_question_is_answered_by_what_was_drawn(slug, question, yes, no):
    names, no = named(slug, question), set(no.split(", "))
    assert no <= {face.name for face in judge_of(slug).faces}
    assert (set(yes.split(", ")) - names, names & no) == (set(), set())


@pytest.mark.parametrize(
    ("slug", "question", "why"),
    rows("""
        original | What colour is their hair? | not a yes-or-no question
        original | so how old are they | not a yes-or-no question
        original | Man or woman? | not a yes-or-no question
        original | Is their hat itchy? | “itchy”
        original | Are they holding a plunger? | “plunger”
        original | Is their name a flower? | “flower”
        original | Are they holding a tall flower? | “tall flower”
        original | Are they holding something you would use? | “use”
        original | Are they holding something fancy? | “fancy”
        vehicles | Does it carry people for cheese? | “for cheese”
        original | Do they have a bit of a chin? | “chin”
        original | From Africa? | “africa”
        original | Do they have dark skin? | “skin”
        original | Is he black? | “black”
        countries | Does their country start with a vowel? | “vowel”
        original | Does he look like a dog? | “look like”
        original | Is their hair like a bird? | “hair”
        original | Do they need a hat? | “need”
        original | Are they running? | “running”
        original | Are they looking to the left? | left
        original | A beard or a hat but not both? | “but not both”
        countries | Are they wearing something warm? | “warm”
        countries | Are they holding a flag of France? | “france”
        vehicles | Does it have mirrors? | “mirrors”
        vehicles | Does it have any red on it? | red
        vehicles | Is it parked? | “parked”
        vehicles | Is it speeding? | “speeding”
        vehicles | Is it driving? | “driving”
        original | Are they married? | “married”
        original | Are they covered? | “covered”
        original | A black eye? | “black eye”
        vehicles | A black eye? | “black eye”
        original | Pink eye? | “pink eye”
        original | A closed eye? | “closed eye”
        original | Are their eyes black? | “black eyes”
        vehicles | Does it have black eyes? | “black eyes”
        original | Anything red in the picture? | “red” could be anywhere
        original | Nothing green? | “green” could be anywhere
        original | Can you see the colour yellow? | “yellow” could be anywhere
        original | Is the picture mostly blue? | “blue” could be anywhere
        vehicles | Is there any red? | “red” could be anywhere
        vehicles | Is it partly white? | “white” could be anywhere
        vehicles | Is it facing left? | “facing left”
    """),
)
def test_it_says_why_it_cannot_tell(slug, question, why):
    judgment = judge_of(slug).question(question)
    assert not judgment.can_tell
    assert why in judgment.why_not
    assert any(verdict.source is Source.HUNCH for verdict in judgment.verdicts.values())


@pytest.mark.parametrize(
    ("faces", "question"),
    [
        (VEHICLES, "Is it a woman?"),
        (
            [replace(face, tags=("holding something", "red hair")) for face in PEOPLE],
            "Holding something red?",
        ),
        (PEOPLE, "A senator?"),
        (PEOPLE, "From Africa?"),
        ([replace(face, tags=("frowning",)) for face in PEOPLE], "Are they sad?"),
    ],
)
def test_plain_tags_do_not_answer_for_what_they_leave_unsaid(faces, question):
    assert not Judge(faces).question(question).can_tell


@pytest.mark.parametrize(
    ("bio", "is_one"),
    [
        ("Dentist.", True),
        ("Keeps bees. A retired dentist from Leeds.", True),
        ("Runner, dentist and bore.", True),
        ("Says that she is a dentist.", True),
        ("Scared of the dentist.", False),
        ("Dentists fear him.", False),
        ("Late, dentist appointments permitting.", False),
    ],
)
def test_a_bio_that_only_mentions_a_word_does_not_say_that_they_are_it(bio, is_one):
    judgment = Judge([replace(PEOPLE[1], bio=bio), *PEOPLE[2:]]).question("Is he a dentist?")
    assert (judgment.can_tell and yeses(judgment)) == ({"Stan"} if is_one else False)


@pytest.mark.parametrize("slug", SLUGS)
def test_every_face_can_be_asked_for_by_name_in_a_list(slug):
    first, *rest = (face.name for face in shipped(slug).pack.faces)
    assert [name for name in rest if named(slug, f"Is it {first} or {name}?") != {first, name}] == []


def face_drawn(name, **choices):
    drawing = Drawing(choices)
    return Face(name, name, name, tags=tags_of(drawing), fully_tagged=True, drawing=drawing.to_json())


def test_a_users_drawing_is_described_whether_the_face_or_the_evidence_holds_it():
    faces = [face_drawn(colour, hat="beret", hat_colour=colour) for colour in ("green", "navy")]
    dealt = [replace(face, drawing=None) for face in faces]
    evidence = Evidence(drawings={face.id: face.drawing for face in faces})
    assert [yeses(each.question("a blue hat?")) for each in (Judge(faces), Judge(dealt, evidence))] == [
        {"navy"}
    ] * 2
    assert not Judge(dealt).question("a blue hat?").can_tell


def test_a_new_picture_or_an_unreadable_drawing_has_no_description():
    gary = next(face for face in shipped("original").pack.faces if face.name == "Gary")
    assert description_of(replace(gary, drawing=None))
    assert description_of(replace(gary, image="a photo", drawing=None)) is None
    assert description_of(replace(gary, image="a photo", drawing={"version": 1, "hat": "zeppelin"})) is None


def test_a_tag_that_the_author_changed_outranks_the_art():
    face = face_drawn("Al", eyewear="specs")
    edited = replace(face, tags=(*(tag for tag in face.tags if tag not in ("glasses", "eyewear")), "scar"))
    judge = Judge([edited])
    assert [judge.question(text).verdicts["Al"].yes for text in ("glasses?", "a scar?", "a T-shirt?")] == [
        False,
        True,
        True,
    ]


def is_known(thing):
    words = every_word()
    is_kind = thing.kind in words.kinds or thing.kind in VISIBLE_WORDS or not thing.kind
    return is_kind and thing.qualities <= words.qualities.keys()


@pytest.mark.parametrize("slot", SLOTS)
def test_every_part_is_described_as_something_that_can_be_asked_about(slot):
    described = {name: things_in(slot, Drawing({slot: name})) for name in CONTROLS[slot].labels if name}
    telling = {
        name: [each for each in things if each.kind not in ("object", "trim")]
        for name, things in described.items()
    }
    assert [name for name, things in telling.items() if not any(map(is_known, things))] == []


def test_the_written_descriptions_name_only_real_choices_faces_and_words():
    choices = {(key, value) for key, control in CONTROLS.items() for value in control.labels}
    assert {key for key in notes("parts.txt") if key[0] not in ("paint", "also")} - choices == set()
    assert {key for _, conditions in rules() for key in conditions} <= CONTROLS.keys()
    ids = {face.id for slug in SLUGS for face in shipped(slug).pack.faces}
    assert {f"{slug}-{name}" for slug, name in notes("casts.txt")} <= ids
    assert [
        thing for subject in ("people", "vehicles") for thing in ever_said(subject) if not is_known(thing)
    ] == []


HUES = {"red": (-20, 18), "orange": (18, 42), "yellow": (42, 60), "green": (65, 180), "blue": (170, 235)}
HUES |= {"purple": (235, 285), "pink": (-30, -5), "brown": (30, 50), "grey": (195, 215)}


@pytest.mark.parametrize("slug", SLUGS)
def test_each_background_is_described_in_the_colour_of_its_tile(slug):
    for face in shipped(slug).pack.faces:
        corner = (
            Image.open(BytesIO(shipped(slug).tiles[face.image]))
            .convert("RGB")
            .getpixel((2, 509 if slug == "vehicles" else 2))
        )
        hue = 360 * rgb_to_hsv(*corner)[0]
        near = [name for name, (low, high) in HUES.items() if low <= hue <= high or low <= hue - 360 <= high]
        shows = description_of(face).shows
        assert any(shows(Thing("background", frozenset({name}))) for name in near), (face.name, hue)


def test_every_bundled_traveller_has_a_homeland():
    assert len(judge_of("countries").reader.board.homelands) == len(shipped("countries").pack.faces)


def test_the_scorer_tells_right_from_confidently_wrong_and_leaves_out_the_unsure():
    cases = [
        {"question": "a monocle?", "yes": ["Sir Reginald"], "unsure": []},
        {"question": "a monocle?", "yes": ["Dot"], "unsure": ["Sir Reginald", "Dot"]},
        {"question": "a monocle?", "yes": ["Dot"], "unsure": []},
        {"question": "a zeppelin?", "yes": [], "unsure": []},
    ]
    results = [bench.score(case | {"pack": "original"}, judge_of("original")) for case in cases]
    assert [(each.right, each.wrong) for each in results] == [(True, False)] * 2 + [
        (False, True),
        (False, False),
    ]
    assert list(bench.rows(results))[-1].startswith(
        "Pairs (186): 73.7% right (137), 1.1% confidently wrong (2)"
    )
    with pytest.raises(ValueError, match="Zed"):
        bench.score({"pack": "original", "question": "a hat?", "yes": ["Zed"]}, judge_of("original"))
