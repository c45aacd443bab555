"""Moving a library out of a synced folder, as a running Studio does it."""

import logging
import threading
from collections.abc import Callable
from dataclasses import replace

from studio.errors import Conflict, StudioError
from studio.invocation import to_type
from studio.settings import Settings
from studio.storage.moving import Move
from studio.storage.old_folder import remove_old_files
from studio.storage.rows.base import Json
from studio.storage.synced_notices import offer_for

log = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


class LibraryMove:
    """It outlives the server, which is stopped for the move's last step and then started again."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.stop_server: Callable[[Callable[[], None]], None] | None = None
        """Set by whoever will start it again. It waits for uploads, calling its argument meanwhile."""
        self._move: Move | None = None
        self._progress: Json = {"stage": "idle"}
        self._thread: threading.Thread | None = None
        self._closing = self._due = False
        self._lock = threading.Lock()

    def state(self) -> Json:
        """The stage is idle, copying, waiting, switching, removing, moved or failed."""
        return self._progress

    def forget_failure(self) -> None:
        with self._lock:
            if self._progress["stage"] == "failed":
                self._progress = {"stage": "idle"}

    def start(self) -> None:
        """A second call, as from another tab, joins the first."""
        with self._lock:
            if self._progress["stage"] not in ("idle", "failed", "moved"):
                return
            if not (offer := offer_for(self.settings)):
                raise Conflict("The library is not in a synced folder. Reload this page.")
            if offer.obstacle or not self.stop_server:
                raise StudioError(
                    offer.obstacle or f"Start the Studio with `{to_type('serve')}` to move its library."
                )
            self._move, self._closing = self._new_move(offer.service), False
            self._progress = {"stage": "copying", "done": 0, "total": 0}
            self._thread = threading.Thread(
                target=self._copy, args=[self._move, self.stop_server], daemon=True
            )
            self._thread.start()

    def is_due(self) -> bool:
        """Once the server has stopped: whether that was for the move."""
        if self._thread:
            self._thread.join(1)
        return self._due

    def finish(self) -> None:
        """With the library closed. Afterwards `settings` names its folder, whether it moved or not."""
        self._due = False
        if not self._move or self._progress["stage"] == "failed":
            return
        try:
            new = self._move.finish()
        except StudioError as error:
            self.fail(str(error))
            return
        models = new / "models" if self._takes_models() else self.settings.models
        self.settings = replace(self.settings, data=new, models=models)
        self._progress = {"stage": "removing"}

    def fail(self, cause: str) -> None:
        if self._move:
            self._move.discard()
        self._progress = {
            "stage": "failed",
            "error": f"{cause} Nothing was moved or deleted.",
        }

    def tidy(self) -> None:
        """Clear the old folder after a move, and the copy after one that was cut short."""
        with self._lock:
            if self._progress["stage"] == "idle" and not self.settings.database_url:
                self._new_move("").discard()
        try:
            remove_old_files(self.settings.data)
        finally:
            if self._progress["stage"] == "removing":
                self._progress = {"stage": "moved"}

    def close(self) -> None:
        """The Studio is stopping for good."""
        self._closing = True
        if self._thread and self._move:
            self._thread.join(3)
            self._move.discard()

    def _takes_models(self) -> bool:
        """A folder that STUDIO_MODELS names may serve other libraries too."""
        return not self.settings.models_are_named and self.settings.models == self.settings.data / "models"

    def _new_move(self, service: str) -> Move:
        return Move(self.settings.data, service, with_models=self._takes_models())

    def _copy(self, move: Move, stop_server: Callable[[Callable[[], None]], None]) -> None:
        def report(**progress: object) -> None:
            if self._closing:
                raise _Stopped
            self._progress = progress

        try:
            move.copy_ahead(lambda done, total: report(stage="copying", done=done, total=total))
            stop_server(lambda: report(stage="waiting"))
            self._progress, self._due = {"stage": "switching"}, True
        except _Stopped:
            pass
        except StudioError as error:
            self.fail(str(error))
        except Exception:
            log.exception("The library could not be copied")
            self.fail("Something went wrong. The Studio’s terminal window has the details.")
