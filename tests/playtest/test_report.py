import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.opponent.evidence import Evidence
from studio.opponent.reading.reader import Reader
from studio.pack.fits import card_fits
from studio.pack.text import repeat_key
from studio.pack.values import Card, Face, Pack
from studio.playtest.findings import MOST_IDS, Kind
from studio.playtest.literal_cards import literal_reader
from studio.playtest.report import MOST_FINDINGS, SIMULATED_MATCHES, build_report
from tests.support.hand_played import halving_pack
from tests.support.packs import make_pack
from tests.test_bundled_packs import bundled

WORDS = st.lists(st.sampled_from(["cap", "hat", "headwear", "smug", "lazy", "own word"]), max_size=3).map(
    tuple
)
FACES = st.lists(st.tuples(WORDS, WORDS, st.booleans(), WORDS), max_size=5)
MARKS = st.dictionaries(st.sampled_from(["f0", "f1", "gone"]), st.booleans())


def report_on(pack, played=None, look_alikes=()):
    return build_report(pack, Evidence(pack.cards, played or {}), look_alikes)


def found(report, kind):
    return [finding.cards or finding.faces for finding in report.findings if finding.kind is kind]


def marked(card_id, fitting, faces=16):
    return Card(card_id, f"Card {card_id}", marks={f"f{face}": face in fitting for face in range(faces)})


def draft(*cards, faces=16):
    return replace(make_pack(faces, tagged=False), cards=cards)


@given(FACES, st.lists(st.tuples(WORDS, WORDS, MARKS), max_size=5))
def test_fits_and_unknowns_are_what_the_pack_says(faces, cards):
    pack = Pack(
        "id",
        "Draft",
        faces=tuple(Face(f"f{n}", "Dot", "", "", *face) for n, face in enumerate(faces)),
        cards=tuple(Card(f"c{n}", f"Card {n}", *card) for n, card in enumerate(cards)),
    )
    rows = json.loads(json.dumps(report_on(pack).to_json()))["cards"]
    for card, row in zip(pack.cards, rows, strict=True):
        assert (row["id"], row["text"]) == (card.id, card.text)
        assert row["fits"] == [face.id for face in pack.faces if card_fits(card, face)]
        assert row["unknown"] == [face.id for face in pack.faces if card_fits(card, face) is None]


def test_a_tagged_pack_gets_scores_and_an_expected_length():
    report = report_on(halving_pack())
    assert {(card.share, card.balance) for card in report.cards} == {(0.5, 1)}
    assert (report.coverage, report.share_histogram) == (1, [0, 0, 0, 0, 0, 20, 0, 0, 0, 0])
    assert report.length.finished == SIMULATED_MATCHES
    assert 7 <= report.length.mean_turns <= 12


def test_without_evidence_it_says_so_and_gives_no_score():
    report = report_on(make_pack(tagged=False))
    assert all((card.fits, card.share, card.balance) == ([], None, None) for card in report.cards)
    assert [finding.kind for finding in report.findings] == [Kind.CARDS_WITHOUT_EVIDENCE]
    assert "no evidence" in report.summary
    assert report.length is None
    assert "evidence" in report.length_note


def test_a_draft_is_told_what_a_length_needs():
    assert "1 more face" in report_on(make_pack(faces=15)).length_note


def test_cards_that_fit_everyone_or_no_one():
    report = report_on(draft(marked("all", range(16)), marked("none", ()), marked("one", [3])))
    assert found(report, Kind.FITS_EVERYONE) == [("all",)]
    assert found(report, Kind.FITS_NO_ONE) == [("none",)]
    assert found(report, Kind.SPLIT_ALIKE) == []


def test_a_few_marks_do_not_condemn_a_card():
    report = report_on(draft(marked("thin", (), faces=3), marked("nearly", (), faces=15)))
    assert found(report, Kind.CARDS_WITHOUT_EVIDENCE) == [("thin",)]
    assert found(report, Kind.FITS_NO_ONE) == [("nearly",)]
    assert "1 face without evidence" in report.findings[0].message
    assert found(report, Kind.FACES_WITHOUT_EVIDENCE) == [("f15",)]


def test_cards_split_alike_also_when_one_is_the_others_opposite():
    cards = (
        marked("a", range(5)),
        marked("other", range(6)),
        marked("b", range(5)),
        marked("not", range(5, 16)),
    )
    assert found(report_on(draft(*cards)), Kind.SPLIT_ALIKE) == [("a", "b", "not")]


def test_faces_that_no_card_tells_apart():
    cards = [marked(f"c{face}", [face]) for face in range(14)]
    assert found(report_on(draft(*cards)), Kind.FACES_ALIKE) == [("f14", "f15")]
    assert found(report_on(draft(*cards, marked("last", [14]))), Kind.FACES_ALIKE) == []


def test_a_verdict_on_only_one_of_two_faces_does_not_tell_them_apart():
    cards = [marked(f"c{face}", [face]) for face in range(14)]
    report = report_on(draft(*cards, Card("half", "Half known", marks={"f14": True})))
    assert found(report, Kind.FACES_ALIKE) == [("f14", "f15")]


def test_faces_without_evidence_are_not_called_alike():
    report = report_on(draft(*(marked(f"c{face}", [face]) for face in range(16)), faces=18))
    assert found(report, Kind.FACES_ALIKE) == []
    assert found(report, Kind.FACES_WITHOUT_EVIDENCE) == [("f16", "f17")]


def test_look_alikes_are_listed_once_and_only_while_both_are_in_the_pack():
    report = report_on(draft(), look_alikes=[("f1", "f2"), ("f2", "f1"), ("f3", "gone"), ("f4", "f4")])
    assert [set(pair) for pair in found(report, Kind.LOOK_ALIKE)] == [{"f1", "f2"}]


def test_earlier_matches_fill_gaps_but_do_not_outrank_the_author():
    card = Card("c", "Owns a boat.", marks={"f0": False})
    counts = {"f0": (5, 0), "f1": (2, 1), "f2": (0, 1), "f3": (1, 1), "f4": (0.25, 0), "gone": (1, 0)}
    (row,) = report_on(draft(card, faces=5), {repeat_key(card.text): counts}).cards
    assert (row.fits, row.unknown) == (["f1"], ["f3", "f4"])


@pytest.mark.parametrize(("fitting", "kind"), [((), Kind.FITS_NO_ONE), ([0], Kind.SPLIT_ALIKE)])
def test_findings_stay_bounded_and_say_how_many_there_are(fitting, kind):
    report = report_on(draft(*(marked(f"c{n}", fitting, faces=8) for n in range(300)), faces=8))
    listed = [finding for finding in report.findings if finding.kind is kind]
    assert len(listed) <= MOST_FINDINGS
    assert all(len(finding.cards) <= MOST_IDS for finding in listed)
    assert report.totals[kind] * listed[0].count == 300 == len(report.cards_by_kind[kind])


def test_cards_split_nearly_alike_when_they_differ_on_few_of_the_smaller_side():
    cards = (
        marked("a", range(6)),
        marked("same", range(6)),
        marked("one more", range(7)),
        marked("nearly opposite", range(5, 16)),
        marked("less known", range(6), faces=14),
        marked("two off", range(1, 7)),
        marked("rare", [14]),
        marked("also rare", [15]),
    )
    report = report_on(draft(*cards))
    assert found(report, Kind.SPLIT_ALIKE) == [("a", "same")]
    assert found(report, Kind.SPLIT_NEARLY_ALIKE) == [("a", "one more", "nearly opposite", "less known")]


def test_near_splits_are_found_far_apart_in_a_long_deck():
    rare = [marked(f"c{n}", [n % 30, n // 30 + 30], faces=40) for n in range(300)]
    cards = marked("first", range(20), 40), *rare, *(marked(f"{n}", range(0, n, 2), 40) for n in (38, 40))
    report = report_on(draft(*cards, marked("last", range(21), 40), faces=40))
    assert found(report, Kind.SPLIT_NEARLY_ALIKE) == [("first", "last"), ("38", "40")]


def test_a_card_that_only_names_tags_is_read_and_a_joke_is_not():
    texts = "This person wears glasses.", "This person has a beard but no hat.", "This person naps at work."
    pack = replace(make_pack(), cards=tuple(Card(text, text) for text in texts))
    glasses, bearded, joke = report_on(pack).cards
    assert glasses.fits == [face.id for face in pack.faces if "glasses" in face.tags]
    assert bearded.fits == [f.id for f in pack.faces if {"beard", "cap", "beanie"} & {*f.tags} == {"beard"}]
    assert glasses.fits and bearded.fits and joke.share is None


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("This person is lazy.", ["f0"]),
        ("This person would be smug and lazy.", ["f0"]),
        ("This person is a woman.", ["f1"]),
        ("This person would be corrupt, but it's a lot of dinners.", None),
        ("This person hates hats.", None),
    ],
)
def test_a_plain_card_is_scored_whatever_the_bios_say_and_a_joke_made_of_tags_is_not(text, fits):
    faces = (
        Face("f0", "Stan", "", "Afraid of that woman.", ("man", "food", "hat"), ("lazy", "smug"), True),
        Face("f1", "Dot", "", "Never lazy.", ("woman",), ("scheming",), True),
    )
    [card] = report_on(Pack("id", "Draft", faces=faces, cards=(Card("c", text),))).cards
    assert (None if card.share is None else card.fits) == fits


def test_a_later_report_reads_only_changed_cards_until_a_face_changes(monkeypatch):
    read, card_text = [], Reader.card_text
    monkeypatch.setattr(
        Reader, "card_text", lambda reader, text: read.append(text) or card_text(reader, text)
    )
    literal_reader.cache_clear()
    kept, added = Card("kept", "This person juggles."), Card("added", "This person wears a hat.")
    pack = replace(make_pack(), cards=(kept,))
    assert report_on(pack).cards[0].fits == []
    report_on(replace(pack, cards=(kept, added)))
    assert read == [kept.text, added.text]
    juggler = replace(pack.faces[0], tags=("juggles",))
    assert report_on(replace(pack, faces=(juggler, *pack.faces[1:]))).cards[0].fits == [juggler.id]


def test_praise_needs_evidence_on_most_cards():
    pack = halving_pack()
    unjudged = tuple(Card(f"new{n}", f"New card {n}") for n in range(20))
    assert report_on(pack).grade == "good"
    assert report_on(replace(pack, cards=pack.cards + unjudged)).grade == "untested"


def test_cards_outside_the_even_range_are_listed_with_the_most_to_gain_first():
    shares = {"low edge": 6, "narrow": 5, "narrowest": 1, "high edge": 14, "broad": 15}
    report = report_on(draft(*(marked(name, range(n), 20) for name, n in shares.items()), faces=20))
    assert found(report, Kind.TOO_NARROW) == [("narrowest",), ("narrow",)]
    assert (found(report, Kind.TOO_BROAD), report.cards_even) == ([("broad",)], 2)


@pytest.mark.parametrize(("narrow", "grade"), [(20, "good"), (21, "uneven")])
def test_good_shape_needs_half_of_the_cards_to_be_even(narrow, grade):
    pack = halving_pack()
    cards = (
        Card(f"n{n}", f"Narrow {n}", marks={f.id: f is pack.faces[0] for f in pack.faces})
        for n in range(narrow)
    )
    report = report_on(replace(pack, cards=(*pack.cards, *cards)))
    assert report.grade == grade
    assert ("too few faces" in report.verdict) is ("1 more" in report.balance_note) is (grade == "uneven")


@pytest.mark.parametrize(
    ("fits", "grade", "words"),
    [(2, "uneven", "too few"), (3, "fair", "Broader"), (17, "fair", "pointed"), (18, "uneven", "too many")],
)
def test_cards_that_split_fairly_are_neither_praised_nor_faulted(fits, grade, words):
    cards = (marked(f"c{n}", [(n + step) % 20 for step in range(fits)], 20) for n in range(20))
    report = report_on(draft(*cards, faces=20))
    assert (report.grade, report.cards_even, report.cards_fair) == (grade, 0, 20 * (grade == "fair"))
    assert words in report.verdict
    assert ("20 of those" in report.balance_note) is (grade == "fair")


def test_a_bundled_pack_is_fair_and_no_word_is_offered_to_overrule_its_votes():
    pack = bundled("countries")
    report = report_on(pack)
    assert (report.grade, report.cards_fair) == ("fair", len(pack.cards))
    assert found(report, Kind.TOO_NARROW)
    assert not any(finding.broadening for finding in report.findings)
    redrawn = replace(pack, faces=tuple(replace(face, image="1" * 64) for face in pack.faces))
    assert any(finding.broadening for finding in report_on(redrawn).findings)


def test_a_suggested_word_makes_its_card_fit_as_many_as_promised():
    pack = make_pack(40, 120)
    cards = (
        replace(card, unless=("glasses",) * (n % 2), marks={"f0": False}) for n, card in enumerate(pack.cards)
    )
    pack = replace(pack, cards=tuple(cards))
    by_id = {card.id: card for card in pack.cards}
    suggested = [finding for finding in report_on(pack).findings if finding.broadening]
    assert suggested
    for finding in suggested:
        card = by_id[finding.cards[0]]
        broader = replace(card, suits=(*card.suits, *finding.broadening.words))
        assert 12 <= sum(card_fits(broader, face) for face in pack.faces) == finding.broadening.fits <= 28


def test_a_rewritten_card_is_asked_about_and_its_old_fits_are_no_evidence():
    pack = draft(marked("none", ()), marked("half", range(8)))
    report = build_report(pack, Evidence(pack.cards), rewritten={"none"})
    assert (report.cards_by_kind, report.cards[0].share) == ({Kind.REWRITTEN: ["none"]}, None)
