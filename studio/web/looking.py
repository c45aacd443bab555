"""Downloading models and looking at packs' photos, in the background. Nothing here is stored."""

import threading
from functools import partial

from studio.errors import StudioError
from studio.library.contents import face_of, rows_of
from studio.pack.values import Face
from studio.photos import models
from studio.playtest.suggestions import ModelDamaged, Seen, look, still_open
from studio.storage.rows import FaceRow
from studio.storage.rows.base import Json
from studio.storage.store import Store
from studio.web.errands import Errand
from studio.workers import Workers

# Below the photo workers, so that uploads go first.
_NICENESS = 19
_CLOSING_SECONDS = 3
_TURN_CHECK_SECONDS = 0.5


class Looker:
    def __init__(self, store: Store, *, inline: bool = False) -> None:
        self._store = store
        self._children = 0 if inline else 1
        self._downloads: dict[str, Errand] = {}
        self._looks: dict[str, Errand] = {}
        self._seen: dict[str, Seen] = {}
        self._damaged = False
        self._closed = False
        self._lock = threading.Lock()
        # The model takes most of a gigabyte, so packs take turns.
        self._turn = threading.Lock()

    def download(self, name: str, pack_id: str) -> None:
        """Once SigLIP is here it goes on to look at the pack, whether or not a page is still open."""

        def work(errand: Errand) -> None:
            models.download(name, self._store.settings.models, partial(errand.report, "download"))
            if name == "siglip":
                self._damaged = False
                self.look(pack_id)

        with self._lock:
            if not (name in self._downloads and self._downloads[name].running):
                self._downloads[name] = Errand(work)

    def look(self, pack_id: str) -> None:
        if not self._is_installed("siglip"):
            raise StudioError("The computer cannot look at photos until its model is downloaded.")
        with self._lock:
            if not self._closed and not (pack_id in self._looks and self._looks[pack_id].running):
                self._looks[pack_id] = Errand(partial(self._look, pack_id))

    def stop(self, pack_id: str) -> None:
        """Stop downloading SigLIP, and looking at this pack."""
        for errand in filter(None, (self._downloads.get("siglip"), self._looks.get(pack_id))):
            if errand.running:
                errand.stop()

    def state(self, pack_id: str) -> Json:
        # Each errand is read before its result, so that one which has just ended never seems fruitless.
        found = {name: self._model_state(name) for name in models.MODELS}
        looking = self._looks[pack_id].to_json() if pack_id in self._looks else None
        faces, seen = self._faces(pack_id), self._seen.get(pack_id, {})
        return {
            "models": found,
            "looking": looking,
            "unseen": sum(face.image not in seen for face in faces),
            "suggestions": {face.id: tags for face in faces if (tags := still_open(face, seen))},
        }

    def close(self) -> None:
        with self._lock:
            self._closed = True
            errands = [*self._downloads.values(), *self._looks.values()]
        for errand in errands:
            errand.stop()
        for errand in errands:
            errand.wait(_CLOSING_SECONDS)

    def _is_installed(self, name: str) -> bool:
        return models.is_installed(name, self._store.settings.models)

    def _model_state(self, name: str) -> Json:
        download = self._downloads[name].to_json() if name in self._downloads else None
        damaged = name == "siglip" and self._damaged
        return {
            "installed": self._is_installed(name) and not damaged,
            "damaged": damaged,
            "download": download,
        }

    def _faces(self, pack_id: str) -> list[Face]:
        """Those that a look could tell anything new about."""
        with self._store.db.read() as session:
            return [face_of(row) for row in rows_of(session, FaceRow, pack_id) if not row.fully_tagged]

    def _look(self, pack_id: str, errand: Errand) -> None:
        while not self._turn.acquire(timeout=_TURN_CHECK_SECONDS):
            errand.report("waiting", 0, 0)
        try:
            seen = self._seen.get(pack_id, {})
            if faces := [face for face in self._faces(pack_id) if face.image not in seen]:
                # The child ends with the look, and its memory goes with it.
                with Workers(self._children, _NICENESS) as child:
                    self._seen[pack_id] = seen | look(self._store, child, faces, errand.report)
        except ModelDamaged:
            self._damaged = True
            raise
        finally:
            self._turn.release()
