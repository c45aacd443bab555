"""What guests may send, and that a refusal comes before any decoding."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from studio.library.party import guests
from studio.library.party.status import Kind
from studio.settings import MANUAL
from studio.web import guest_limits
from studio.web.guest_limits import JOKE_RATE, PHOTO_RATE, STATED
from studio.web.rate_limit import RateLimiter
from tests.support.faces import empty_pack
from tests.support.party import Host
from tests.support.pictures import picture
from tests.support.rooms import Clock
from tests.support.studio import PATIENCE, eventually


@pytest.fixture
def host(app, owner, store):
    return Host(app, owner, empty_pack(store).slug)


@pytest.fixture
def jobs(services, monkeypatch):
    """The names of the jobs given to workers."""
    names, run = [], services.workers.run
    monkeypatch.setattr(services.workers, "run", lambda job, *a: names.append(job.__name__) or run(job, *a))
    return names


def test_bad_input_is_explained_and_loses_nothing(host, store):
    dot = host.invite()
    assert dot.upload(b"").status_code == dot.upload(b"not a photo").status_code == 400
    assert "200 characters" in dot.joke("W" * 201).json["error"]
    assert "empty" in dot.joke(" \n").json["error"]
    draft = dot.upload(picture(1)).json["draft"]
    assert draft["face_found"] is False
    assert "empty" in dot.send(draft, " ").json["error"]
    assert "outside" in dot.send(draft, "Dot", x=-5).json["error"]
    assert dot.view["draft"] == draft and list(store.images) == [draft["photo"]]
    assert dot.send(draft, "Dot").status_code == 200 and host.tray == ["Dot"]


def test_a_photo_that_is_too_large_or_in_a_form_is_not_read(host, jobs):
    dot = host.invite()
    reply = dot.upload(bytes(guests.MOST_PHOTO_BYTES + 1))
    assert (reply.status_code, reply.json["error"]) == (413, "A guest’s photo can be 30 MB at most.")
    assert dot.client.post(f"{dot.api}/photos", data={"photo": "x"}).status_code == 415
    assert jobs == []


def test_each_guest_and_the_tray_have_a_limit(host, jobs, monkeypatch):
    for kind in Kind:
        monkeypatch.setitem(guests.MOST_EACH, kind, 1)
        monkeypatch.setitem(guests.MOST_WAITING, kind, 2)
    dot, eli, fay = host.invite(), host.invite(), host.invite()
    face = dot.selfie(picture(1), "Dot")
    eli.upload(picture(2))
    dot.joke("One"), eli.joke("Two")
    jobs.clear()
    for guest, cause in ((dot, "Each guest can add"), (fay, "tray is full")):
        assert cause in guest.upload(picture(3)).json["error"] and cause in guest.joke("More").json["error"]
    assert jobs == []
    dot.withdraw(face)
    host.settle("accept")
    assert fay.upload(picture(3)).status_code == fay.joke("More").status_code == 200


def test_one_hasty_guest_is_slowed_and_nobody_else(host, services, jobs):
    clock = Clock()
    services.limiter = RateLimiter(clock)
    dot, eli = host.invite(), host.invite()
    assert [dot.upload(b"x").status_code for _ in range(PHOTO_RATE.burst + 1)][-2:] == [400, 429]
    assert len(jobs) == PHOTO_RATE.burst
    assert [dot.joke(f"Joke {n}").status_code for n in range(JOKE_RATE.burst + 1)][-2:] == [200, 429]
    assert eli.upload(picture(1)).status_code == eli.joke("Mine").status_code == 200
    clock.now += 11
    assert dot.upload(picture(2)).status_code == dot.joke("Later").status_code == 200


def test_a_crowd_takes_one_worker_and_a_few_threads_while_the_owner_carries_on(host, services, monkeypatch):
    monkeypatch.setattr(guest_limits, "MOST_AT_ONCE", 2)
    arrived, finish, at_work = threading.Semaphore(0), threading.Event(), []
    run, spend = services.workers.run, services.limiter.spend

    def slow_for_guests(job, *arguments):
        if threading.current_thread() is not threading.main_thread():
            at_work.append(job)
            finish.wait(2 * PATIENCE)
        return run(job, *arguments)

    def count_arrivals(rate, who):
        spend(rate, who)
        if rate is PHOTO_RATE:
            arrived.release()

    monkeypatch.setattr(services.workers, "run", slow_for_guests)
    monkeypatch.setattr(services.limiter, "spend", count_arrivals)
    *early, late = (host.invite() for _ in range(3))
    with ThreadPoolExecutor() as threads:
        uploads = [threads.submit(guest.upload, picture(n)) for n, guest in enumerate(early)]
        try:
            assert all(arrived.acquire(timeout=PATIENCE) for _ in early)
            eventually(lambda: at_work)
            refusal = late.upload(picture(8))
            assert (refusal.status_code, refusal.json["busy"]) == (429, True)
            assert len(host.add(picture(9))) == 1 and late.joke("Still works").status_code == 200
            assert len(at_work) == 1
        finally:
            finish.set()
    assert [each.result().status_code for each in uploads] == [200, 200]
    assert late.upload(picture(8)).status_code == 200


def test_both_pages_and_the_manual_state_the_limits(host):
    dot = host.invite()
    pages = host.client.get(f"/packs/{host.slug}/party").text, dot.client.get(dot.path).text
    for text in (*pages, (MANUAL / "parties.md").read_text(encoding="utf-8")):
        assert "{faces} faces and {jokes} jokes".format(**STATED) in text
        assert "{tray_faces} faces and {tray_jokes:,} jokes".format(**STATED) in text
        assert (
            "{photo_burst} photos or drawings in a row, then {photos_a_minute} a minute".format(**STATED)
            in text
        )
        assert "{joke_burst} jokes in a row, then {jokes_a_minute} a minute".format(**STATED) in text
        assert f"{STATED['photo_mb']} MB" in text and f"{STATED['draft_minutes']} minutes" in text
