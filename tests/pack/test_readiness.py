import pytest

from studio.pack.readiness import NotReady, Readiness, require_playable
from studio.pack.values import Card, Pack
from tests.support.pack_files import sample_pack


@pytest.mark.parametrize(
    ("faces", "cards", "missing"),
    [
        (16, 20, ""),
        (40, 19, "1 more card"),
        (15, 99, "1 more face"),
        (0, 0, "16 more faces and 20 more cards"),
    ],
)
def test_the_meter_says_what_is_missing(faces, cards, missing):
    readiness = Readiness.of(sample_pack(faces, cards))
    assert (readiness.missing, readiness.playable) == (missing, not missing)


def test_a_repeated_card_counts_once():
    draft = sample_pack(cards=19)
    pack = Pack("id", "Club", faces=draft.faces, cards=(*draft.cards, Card("x", "JOKE 1!")))
    with pytest.raises(NotReady, match="“Club” needs 1 more card: it has 16 of 16 faces, 19 of 20 cards"):
        require_playable(pack)
