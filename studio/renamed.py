"""Where the names of earlier releases are now. Each old one still works, with a DeprecationWarning."""

import functools
import importlib
import inspect
import pkgutil
import sys
import warnings
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import MethodType, ModuleType
from typing import Any

MODULES = {
    "library.traces": "library.picture_references",
    "opponent.eyes": "opponent.photo_judge",
    **{
        f"opponent.reading.{old}": "opponent.retired_reading"
        for old in ("binding", "gist", "parser", "scanner")
    },
    "opponent.sights": "opponent.captions",
    "photos.look": "photos.siglip",
    "photos.look.network": "photos.siglip.network",
    "photos.look.siglip": "photos.siglip.model",
    "photos.look.vectors": "photos.siglip.vectors",
    "photos.look.weights": "photos.siglip.weights",
    "photos.sighting": "photos.face_detector",
    "playtest.learning": "rooms.learning",
    "playtest.lessons": "opponent.lessons",
    "rooms.drivers.switches": "rooms.drivers.settings",
    "rooms.host": "rooms.room_store",
    "rooms.thinking": "rooms.computer_pool",
    "storage.backing_up": "storage.backup_writer",
    "storage.backups": "storage.backup_records",
    "storage.noticeboard": "storage.job_status",
    "web.errands": "background.jobs",
    "web.looking": "background.tag_suggestions",
}

NAMES = {
    "background.jobs": {"Errands": "Jobs"},
    "background.tag_suggestions": {"Looker": "TagSuggester"},
    "library.erasing": {
        name: f"workflows.erasing:{name}" for name in ("Copy", "Reach", "erase_face", "plan_erasure")
    },
    "library.party.guests": {
        name: f"workflows.party:{name}" for name in ("send_face", "start_face", "withdraw")
    },
    "library.party.pictures": {
        "discarding": "workflows.erased_files:erasing",
        "erase_stale_drafts": "workflows.party:erase_stale_drafts",
        "holding": "workflows.erased_files:holding",
        "release": "workflows.erased_files:release",
    },
    "library.party.tray": {"reject": "workflows.party:reject"},
    "library.picture_references": {
        "Life": "FaceHistory",
        "Traces": "PictureReferences",
        "PictureReferences.lives": "histories",
        "face_steps": "library.face_history:face_steps",
        "lives_in": "histories_in",
        "trace": "find_pictures",
    },
    "opponent.captions": {"Sight": "Caption", "SIGHTS": "CAPTIONS"},
    "opponent.evidence": {"Eyes": "PhotoJudge", "Evidence.eyes": "photo_judge"},
    "opponent.photo_judge": {"PhotoEyes": "SiglipJudge", "open_eyes": "open_photo_judge"},
    "opponent.reading.board": {"Board.kind": "opponent.retired_reading:kind"},
    "opponent.reading.own_words": {"inexact_phrases": "opponent.retired_reading:inexact_phrases"},
    "photos.face_detector": {"Sighting": "Detection"},
    "photos.siglip": {"siglip": "photos.siglip.model:"},
    "rooms.computer_pool": {
        "Thinker": "ComputerPool",
        "evidence_for": "rooms.drivers.judgments_computer:evidence_for",
        "ComputerPool.choose": "rooms.drivers.judgments_computer:choose",
        "ComputerPool.debrief": "rooms.drivers.judgments_computer:review",
        "ComputerPool.knows_nothing": "rooms.drivers.judgments_computer:knows_nothing",
        "ComputerPool.read": "rooms.drivers.judgments_computer:read",
    },
    "rooms.drivers.base": {"Driver.real_time": "measures_lag"},
    "rooms.learning": {"stock": "playable:playable_pack", "played_with": "playable:played_with"},
    "rooms.room_store": {
        "RoomHost": "RoomStore",
        "RoomStore.loose_stock": "loose_packs",
        "RoomStore.stock": "rooms.room_store:RoomStore.playable",
        "Stock": "PlayablePack",
        "Table": "LockedRoom",
    },
    "storage.files": {"file_hash": "hashing:file_hash"},
    "storage.job_status": {"Noticeboard": "JobStatus"},
    "storage.store": {"Store.sight_folders": "siglip_folders"},
    "web.services": {"Services.looker": "tag_suggester", "Services.thinker": "computer_pool"},
    "web.views.moves": {
        name: f"web.views.judgments:{name}" for name in ("QuestionSchema", "knowledge", "reading", "review")
    },
}
"""By the module's present path. `Class.old` is an attribute, and `module:name` is in another module.

A method is always given as `module:name`. If it has become a function, that takes the instance first.
"""

PARAMETERS = {
    "library.picture_references": {
        "PictureReferences.__init__": {"lives": "histories"},
        "PictureReferences.shows_them": {"life": "history"},
    },
    "opponent.evidence": {"Evidence.__init__": {"eyes": "photo_judge"}},
    "rooms.drivers.judgments_computer": {"evidence_for": {"stock": "playable"}},
    "rooms.room_store": {"RoomStore.__init__": {"stock": "load_pack"}},
    "rooms.runner": {"Runner.__init__": {"thinker": "pool"}},
}
"""By the present path of the module, then of the function. Each keeps its position."""

_PACKAGE = "studio."


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        short = name.removeprefix(_PACKAGE) if name.startswith(_PACKAGE) else None
        if short in MODULES:
            return ModuleSpec(name, _MovedModuleLoader(name, ""))
        spec = PathFinder.find_spec(name, path) if short in NAMES or short in PARAMETERS else None
        if spec and spec.origin:
            spec.loader = _OldNamesLoader(name, spec.origin)
        return spec


class _MovedModuleLoader(SourceFileLoader):
    """Gives the present module itself, so that both paths share one set of classes and settings."""

    def exec_module(self, module: ModuleType) -> None:
        present = _PACKAGE + MODULES[self.name.removeprefix(_PACKAGE)]
        _warn(self.name, present)
        sys.modules[self.name] = importlib.import_module(present)


class _OldNamesLoader(SourceFileLoader):
    """Adds the old names from outside, so that mypy still refuses them in our own code."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        short = self.name.removeprefix(_PACKAGE)
        self._add_names(module, NAMES.get(short, {}))
        for path, parameters in PARAMETERS.get(short, {}).items():
            owner, _, name = path.rpartition(".")
            holder = getattr(module, owner) if owner else module
            setattr(holder, name, _with_old_parameters(getattr(holder, name), parameters))

    def _add_names(self, module: ModuleType, names: dict[str, str]) -> None:
        def find_old(old: str) -> Any:
            if old not in names:
                raise AttributeError(f"module {self.name!r} has no attribute {old!r}")
            present = _PACKAGE + names[old] if ":" in names[old] else f"{self.name}:{names[old]}"
            _warn(f"{self.name}.{old}", present.replace(":", ".").rstrip("."))
            return pkgutil.resolve_name(present)

        vars(module)["__getattr__"] = find_old
        for old, present in names.items():
            owner, _, attribute = old.rpartition(".")
            if owner:
                make = _OldMethod if ":" in present else _old_attribute
                setattr(getattr(module, owner), attribute, make(old, present))


class _OldMethod:
    def __init__(self, old: str, present: str) -> None:
        self._old, self._present = old, _PACKAGE + present

    def __get__(self, instance: object, owner: type) -> Any:
        _warn(self._old, self._present.replace(":", "."))
        function = pkgutil.resolve_name(self._present)
        first, *rest = inspect.signature(function).parameters.values()

        def method(self: object, *args: Any, **options: Any) -> Any:
            return function(self, *args, **options)

        vars(method)["__signature__"] = inspect.Signature([first.replace(name="self"), *rest])
        return method if instance is None else MethodType(method, instance)


def _with_old_parameters(function: Callable[..., Any], parameters: dict[str, str]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(*args: Any, **options: Any) -> Any:
        for old in parameters.keys() & options.keys():
            _warn(f"The parameter {old} of {function.__qualname__}", parameters[old])
            options[parameters[old]] = options.pop(old)
        return function(*args, **options)

    vars(call)["old_parameters"] = parameters
    return call


def _old_attribute(old: str, present: str) -> property:
    def read(instance: object) -> Any:
        _warn(old, present)
        return getattr(instance, present)

    def write(instance: object, value: object) -> None:
        _warn(old, present)
        setattr(instance, present, value)

    return property(read, write)


def _warn(old: str, present: str) -> None:
    warnings.warn(f"{old} is now {present}.", DeprecationWarning, stacklevel=3)
