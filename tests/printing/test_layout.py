"""Where cards, backs and cut marks go."""

import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from studio.errors import StudioError
from studio.printing.layout import CARD_SIZES, MARGIN, PAPERS, Flip, Size, behind, grid_for

MANY = 1_000
papers = st.sampled_from(list(PAPERS.values()))
cards = st.builds(Size, st.floats(15, 196), st.floats(15, 196))


def point(place, right, down):
    """Where a point of a card lands on the page."""
    at = complex(place.x, place.y) + complex(right, down) * 1j ** (place.turn // 90)
    return at.real, at.imag


def box(place, card):
    (x1, y1), (x2, y2) = (point(place, way * card.width / 2, way * card.height / 2) for way in (-1, 1))
    return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)


def overlap(one, other):
    return all(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) > 1e-6 for axis in (0, 1))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("size", "across"), [("poker", 3), ("mini", 4)])
def test_sixteen_cards_of_the_usual_sizes_stand_upright_on_both_papers(paper, size, across):
    grid = grid_for(PAPERS[paper], CARD_SIZES[size], 16)
    assert (grid.columns, grid.rows, grid.turn) == (across, across, 0)


@pytest.mark.parametrize(
    ("card", "capacity", "turn"),
    [((88, 63), 9, 90), ((280, 100), 1, 90), ((196, 283), 1, 0), ((19.6, 28.3), 100, 0)],
)
def test_cards_turn_or_fill_the_room_exactly_where_that_saves_paper(card, capacity, turn):
    grid = grid_for(PAPERS["A4"], Size(*card), MANY)
    assert (grid.capacity, grid.turn) == (capacity, turn)


@given(papers, cards)
def test_cards_stay_within_the_margins_and_never_overlap(paper, card):
    boxes = [box(place, card) for place in grid_for(paper, card, MANY).places()]
    for left, top, right, bottom in boxes:
        assert min(left, top, paper.width - right, paper.height - bottom) > MARGIN - 1e-6
    assert not any(overlap(*pair) for pair in combinations(boxes, 2))


@given(papers, cards, st.sampled_from(Flip))
def test_a_pin_through_a_fronts_top_left_comes_out_at_its_backs_top_right(paper, card, flip):
    for place in grid_for(paper, card, MANY).places():
        x, y = point(place, -card.width / 2, -card.height / 2)
        hole = (paper.width - x, y) if flip is Flip.LONG else (x, paper.height - y)
        assert point(behind(place, paper, flip), card.width / 2, -card.height / 2) == pytest.approx(hole)


@given(papers, cards, st.integers(1, 12))
def test_every_edge_has_a_mark_at_both_ends_and_no_mark_enters_a_card(paper, card, count):
    grid = grid_for(paper, card, MANY)
    boxes = [box(place, card) for place in grid.places()[:count]]
    marks = grid.cut_marks(len(boxes))
    ticks = [mark for mark in marks if math.dist(mark[:2], mark[2:]) > 3]
    for each in boxes:
        for side, edge in enumerate(each):
            assert sum(abs(t[side % 2] - edge) + abs(t[side % 2 + 2] - edge) < 1e-6 for t in ticks) == 2
    for x1, y1, x2, y2 in marks:
        assert min(x1, y1, x2, y2) > 0 and max(x1, x2) < paper.width and max(y1, y2) < paper.height
        x, y = (x1 + x2) / 2, (y1 + y2) / 2
        assert all(min(x - left, y - top, right - x, bottom - y) < 1e-6 for left, top, right, bottom in boxes)


@pytest.mark.parametrize("side", [14.9, 0, -63, math.nan, math.inf])
def test_a_size_that_makes_no_card_is_refused(side):
    with pytest.raises(StudioError, match="15 mm or more"):
        grid_for(PAPERS["A4"], Size(63, side), 16)


def test_a_card_that_cannot_fit_says_what_would():
    with pytest.raises(StudioError, match=r"200 × 270 mm does not fit .* room for 201\.9 × 265\.4 mm"):
        grid_for(PAPERS["Letter"], Size(200, 270), 16)
