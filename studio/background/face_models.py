"""Fetching the two face models in the background, and knowing why one is not in use."""

import logging
import threading
from pathlib import Path

from studio.photos import models, sface, yunet
from studio.photos.loading import Unusable
from studio.photos.memory import memory_explained
from studio.storage.rows.base import Json
from studio.workers import Workers

log = logging.getLogger(__name__)

_NAMES = ("yunet", "sface")


class FaceModels:
    def __init__(self, folder: Path, workers: Workers) -> None:
        self._folder, self._workers = folder, workers
        self._fetching: set[str] = set()
        self._failures: dict[str, str] = {}
        self._verdicts: dict[str, tuple[object, str | None]] = {}
        """What loading each came to, with the version of the file that was tried."""
        self._lock = threading.Lock()

    def fetch_missing(self) -> None:
        self._start(models.missing_for("sface", self._folder))

    def retry(self) -> None:
        """Fetch those that are missing, and repair those that do not load."""
        lacking = [name for name in _NAMES if not self._is_installed(name) or self._load_trouble(name)]
        self._verdicts.clear()
        self._start(lacking)

    def state(self) -> Json:
        return {name: self._state(name) for name in _NAMES}

    def _state(self, name: str) -> Json:
        if name in self._fetching:
            return {"ready": False, "fetching": True, "trouble": None}
        trouble = self._load_trouble(name)
        ready = self._is_installed(name) and not trouble
        causes = () if ready else filter(None, (trouble, self._failures.get(name)))
        return {"ready": ready, "fetching": False, "trouble": " ".join(causes) or None}

    def _is_installed(self, name: str) -> bool:
        return models.is_installed(name, self._folder)

    def _load_trouble(self, name: str) -> str | None:
        if not models.model_path(name, self._folder).exists():
            return None
        version = [models.version_of(each, self._folder) for each in _NAMES]
        verdict = self._verdicts.get(name)
        if not verdict or verdict[0] != version:
            verdict = self._verdicts[name] = version, self._workers.run(_try_loading, name, self._folder)
        return verdict[1]

    def _start(self, names: list[str]) -> None:
        with self._lock:
            if self._fetching or not names:
                return
            self._fetching.update(names)
        threading.Thread(target=self._fetch, args=[names], daemon=True).start()

    def _fetch(self, names: list[str]) -> None:
        try:
            for name in names:
                self._failures.pop(name, None)
                try:
                    models.download(name, self._folder)
                except models.DownloadFailed as error:
                    self._failures[name] = f"The download failed: {error.cause}"
                    log.info("%s", error)
                if name != names[-1]:
                    self._fetching.discard(name)
        finally:
            self._fetching.clear()


@memory_explained()
def _try_loading(name: str, folder: Path) -> str | None:
    """In a child process, as photos are. Gives the reason if it fails."""
    if name == "sface" and _try_loading("yunet", folder):
        return None
    try:
        (yunet.LOADER if name == "yunet" else sface.LOADER).load(folder)
    except Unusable as error:
        return str(error)
    return None
