"""Long work that goes on between requests, so that its progress survives a reload."""

import logging
import threading
from collections.abc import Callable

from studio.errors import StudioError
from studio.storage.rows.base import Json

log = logging.getLogger(__name__)


class _Stopped(Exception):
    pass


class Errand:
    """Runs `work(errand)` on a thread of its own, from the moment that it is made."""

    def __init__(self, work: Callable[["Errand"], None]) -> None:
        self.error: StudioError | None = None
        self._progress = ("waiting", 0, 0)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def report(self, stage: str, done: int, total: int) -> None:
        """For the work to call. It is also where work that was told to stop does so."""
        if self._stopping.is_set():
            raise _Stopped
        self._progress = (stage, done, total)

    def stop(self) -> None:
        self._stopping.set()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def to_json(self) -> Json:
        running, (stage, done, total) = self.running, self._progress
        return {
            "running": running,
            "stopped": self._stopping.is_set(),
            "stage": stage,
            "done": done,
            "total": total,
            "error": str(self.error) if self.error else None,
        }

    def _run(self, work: Callable[["Errand"], None]) -> None:
        try:
            work(self)
        except _Stopped:
            pass
        except StudioError as error:
            self.error = error
        except MemoryError:
            self.error = StudioError("The computer ran out of memory. Close other programs and try again.")
        except Exception:
            log.exception("An errand failed")
            self.error = StudioError("Something went wrong. The Studio’s terminal window has the details.")
