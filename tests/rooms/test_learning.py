"""Lessons are drawn as a match ends, and once."""

import pytest
from sqlalchemy import delete, select, update

from studio.playable import playable_pack
from studio.rooms.learning import catch_up, played
from studio.rooms.listing import close_idle_rooms
from studio.storage.rows import FaceRow, LessonRow, MatchRow, MoveRow

QUESTION = "would they hug a tree"


def finished(evening, ending="resign"):
    """Gives the host's player, and the lessons that the match holds."""
    asker, other = evening.match()
    asker.plays("question", text="Would they hug a tree?")
    secret = other.plays("answer", yes=True)["match"]["view"]["secret"]
    asker.plays("resign") if ending == "resign" else asker.does("leave")
    return asker if asker.client is evening.owner else other, {QUESTION: {secret: (1, 0)}}


def lessons(evening):
    with evening.services.db.read() as session:
        return played(session, evening.pack.id)


def as_release_1_left_it(evening):
    with evening.services.db.write() as session:
        session.execute(delete(LessonRow))
        session.execute(update(MatchRow).values(learned=False))


def close(evening, host):
    assert evening.owner.delete(f"/api/rooms/{host.room_id}").status_code == 200


def expire(evening, _host):
    evening.clock.now += 2 * 86400
    close_idle_rooms(evening.services.rooms)


def tidy(evening, _host):
    close_idle_rooms(evening.services.rooms)


@pytest.mark.parametrize("ending", ["resign", "leave"])
def test_a_match_teaches_as_it_ends_and_closing_its_room_changes_nothing(evening, ending):
    host, expected = finished(evening, ending)
    assert lessons(evening) == expected
    close(evening, host)
    assert lessons(evening) == expected


@pytest.mark.parametrize("chance", [close, expire, tidy])
def test_a_match_left_unlearned_is_learned_once(evening, chance):
    host, expected = finished(evening)
    as_release_1_left_it(evening)
    with evening.services.db.write() as session:
        assert playable_pack(session, evening.pack.id).played == {}
    chance(evening, host)
    assert lessons(evening) == expected
    catch_up(evening.services.store)
    assert lessons(evening) == expected


def test_a_finished_match_that_cannot_be_replayed_stops_nothing_else(evening):
    bad, _ = finished(evening)
    bad_match = bad.room["match"]["id"]
    good, expected = finished(evening)
    as_release_1_left_it(evening)
    with evening.services.db.write() as session:
        session.execute(update(MoveRow).filter_by(match_id=bad_match).values(move={"type": "nonsense"}))
    evening.opens("computer")
    assert evening.owner.get("/").status_code == 200
    expire(evening, good)
    assert lessons(evening) == expected
    assert [each.client.get(f"/api/rooms/{each.room_id}").status_code for each in (bad, good)] == [404, 404]


@pytest.mark.parametrize(("seconds_after_the_deal", "taught"), [(1, False), (-1, True)])
def test_a_match_teaches_nothing_about_a_face_that_became_someone_else(
    evening, seconds_after_the_deal, taught
):
    asker, other = evening.match()
    asker.plays("question", text="Would they hug a tree?")
    other.plays("answer", yes=True)
    with evening.services.db.write() as session:
        dealt = session.scalar(select(MatchRow.started_at))
        session.execute(update(FaceRow).values(renewed_at=dealt + seconds_after_the_deal))
    asker.plays("resign")
    assert (QUESTION in lessons(evening)) is taught
