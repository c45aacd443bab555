"""How much of one server guests' photos may take, so that the owner and matches always have the rest."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from studio.library.party.guests import MOST_EACH, MOST_PHOTO_BYTES, MOST_WAITING
from studio.library.party.pictures import DRAFT_MINUTES
from studio.library.party.status import Kind
from studio.pack.limits import MB
from studio.web.rate_limit import Rate, TooFast

PHOTO_RATE = Rate(10, 6 / 60, "That is a lot of photos at once. Wait a few seconds and try again.")
CROP_RATE = Rate(20, 12 / 60, PHOTO_RATE.complaint)
JOKE_RATE = Rate(20, 20 / 60, "That is a lot of jokes at once. Wait a few seconds and try again.")
# Half of the threads for heavy requests.
MOST_AT_ONCE = 8
MOST_DRAWING_AT_ONCE = 3
"""For the character maker's previews, and as many again for its thumbnails."""

STATED = {
    "photo_mb": MOST_PHOTO_BYTES // MB,
    "faces": MOST_EACH[Kind.FACE],
    "jokes": MOST_EACH[Kind.JOKE],
    "tray_faces": MOST_WAITING[Kind.FACE],
    "tray_jokes": MOST_WAITING[Kind.JOKE],
    "photo_burst": PHOTO_RATE.burst,
    "photos_a_minute": round(60 * PHOTO_RATE.per_second),
    "joke_burst": JOKE_RATE.burst,
    "jokes_a_minute": round(60 * JOKE_RATE.per_second),
    "draft_minutes": DRAFT_MINUTES,
}


class Busy(TooFast):
    """The guest's page waits and sends it again by itself."""

    def __init__(self, message: str = "Lots of photos are arriving at once. Try again in a moment.") -> None:
        super().__init__(message)
        self.details = {"busy": True}


class GuestLane:
    def __init__(self, workers: int) -> None:
        self.decoding = threading.BoundedSemaphore(max(1, workers // 2))
        """Hold it while using a worker, so that the owner's photos never queue behind a crowd's."""
        self._inside: set[str] = set()
        self._lock = threading.Lock()

    @contextmanager
    def entered(self, guest: str) -> Iterator[None]:
        """One request for each guest. It refuses at once, since waiting would hold a thread."""
        with self._lock:
            if guest in self._inside or len(self._inside) >= MOST_AT_ONCE:
                raise Busy
            self._inside.add(guest)
        try:
            yield
        finally:
            with self._lock:
                self._inside.remove(guest)
