"""What the owner is told of a library in a synced folder: the offer to move it, then the news of the move."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from studio.moved_libraries import DATABASE_FILE, destination, origin_of
from studio.settings import Settings
from studio.storage.files import replacing
from studio.storage.old_folder import DECLINED_FILE, OLD_FILES, left_behind
from studio.storage.synced_folders import syncing_service

_READ_FILE = "move-notice-read.txt"


@dataclass(frozen=True, slots=True)
class Offer:
    service: str
    folder: Path
    destination: Path
    declined: bool
    obstacle: str | None
    """Why the Studio cannot move it."""


@dataclass(frozen=True, slots=True)
class Moved:
    service: str
    old: Path
    new: Path
    left_behind: int
    """How many of the library's files are still in the old folder."""
    has_database: bool
    """The old folder has one, which may hold work that this library lacks."""
    will_retry: bool
    is_first_notice: bool


def offer_for(settings: Settings) -> Offer | None:
    if not (service := syncing_service(settings.data)):
        return None
    new, obstacle = destination(), None
    if settings.database_url:
        obstacle = "Several servers may use it. Stop them all, move the folder, and set STUDIO_DATA."
    elif syncing_service(new):
        obstacle = (
            "This computer’s data folder is synced too. Stop the Studio, move it, and start with --data."
        )
    return Offer(service, settings.data, new, (settings.data / DECLINED_FILE).exists(), obstacle)


def news_of_move(new: Path) -> Moved | None:
    """Until it is put away, and again if files come to the old folder."""
    if not (origin := origin_of(new)):
        return None
    left, told_of = left_behind(new), _files_told_of(new)
    if told_of is not None and told_of.issuperset(left):
        return None
    return Moved(
        origin.service,
        Path(origin.folder),
        new,
        left_behind=len(left),
        has_database=DATABASE_FILE in left,
        will_retry=(new / OLD_FILES).exists(),
        is_first_notice=told_of is None,
    )


def dismiss_notice(settings: Settings) -> None:
    """Decline the offer, or put away the news of a move."""
    name, files = (DECLINED_FILE, []) if offer_for(settings) else (_READ_FILE, left_behind(settings.data))
    lines = ["Delete this file to see the notice about synced folders again.", *files]
    with replacing(settings.data / name) as file:
        file.write("".join(f"{line}\n" for line in lines).encode("utf-8", "surrogateescape"))


def _files_told_of(new: Path) -> set[str] | None:
    """What the old folder held when the news was put away. None until it is."""
    with suppress(OSError):
        return set((new / _READ_FILE).read_text("utf-8", "surrogateescape").splitlines())
    return None
