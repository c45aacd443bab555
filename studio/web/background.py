"""What a running server does besides answering requests."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from studio.errors import StudioError
from studio.rooms.listing import close_idle_rooms
from studio.rooms.presence import RENEW_SECONDS
from studio.rooms.runner import Runner
from studio.storage.cleanup import clean_up
from studio.storage.old_folder import fetch_late_pictures
from studio.web.services import Services
from studio.workflows.erased_files import finish_erasures
from studio.workflows.party import erase_stale_drafts

log = logging.getLogger(__name__)

_TIDY_SECONDS = 600.0


class Background:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._runner = Runner(services.rooms, services.computer_pool)
        self._stopping = threading.Event()
        self._invite_url = services.network.invite_url
        chores = {RENEW_SECONDS: self._keep_in_step, _TIDY_SECONDS: self._tidy}
        self._threads = [
            threading.Thread(target=self._repeat, args=each, daemon=True) for each in chores.items()
        ]

    def __enter__(self) -> Self:
        self._services.rooms.feed.start()
        self._runner.start()
        for thread in self._threads:
            thread.start()
        if not self._services.settings.offline:
            self._services.face_models.fetch_missing()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._runner.stop()
        self._services.rooms.feed.stop()
        for thread in self._threads:
            thread.join()
        with suppress(StudioError):
            self._services.presence.close()

    def _repeat(self, seconds: float, chore: Callable[[], None]) -> None:
        while not self._stopping.is_set():
            self._attempt(chore)
            self._stopping.wait(seconds)

    def _attempt(self, chore: Callable[[], None]) -> None:
        try:
            chore()
        except StudioError as error:
            log.warning("%s", error)
        except Exception:
            log.exception("A background chore failed")

    def _keep_in_step(self) -> None:
        self._services.clock.catch_up()
        self._services.presence.renew()
        # The computer may have moved to another Wi-Fi while a lobby shows its code.
        if (invite_url := self._services.network.invite_url) != self._invite_url:
            self._invite_url = invite_url
            self._services.rooms.feed.wake_all()

    def _tidy(self) -> None:
        self._attempt(self._services.library_move.tidy)
        self._attempt(lambda: fetch_late_pictures(self._services.store))
        self._attempt(lambda: finish_erasures(self._services.store))
        close_idle_rooms(self._services.rooms)
        erase_stale_drafts(self._services.store)
        # No row names the tiles of a pack that is played straight from a file.
        for playable in list(self._services.rooms.loose_packs.values()):
            for face in playable.pack.faces:
                self._services.images.touch(face.image)
        clean_up(self._services.store)
