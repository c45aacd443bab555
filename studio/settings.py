"""Where the Studio keeps things, and how it is reached."""

import os
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from studio.errors import StudioError
from studio.moved_libraries import current_folder, library_of_checkout, local_folder

_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = None if (_PACKAGE / "bundled_packs").is_dir() else _PACKAGE.parent

BUNDLED_PACKS = _CHECKOUT / "packs" if _CHECKOUT else _PACKAGE / "bundled_packs"
MANUAL = (_CHECKOUT or _PACKAGE) / "docs"


@dataclass(frozen=True, slots=True)
class Settings:
    data: Path
    models: Path
    database_url: str | None = None
    """PostgreSQL. Without it the database is a SQLite file in `data`."""
    public_url: str | None = None
    bundled: Path = BUNDLED_PACKS
    offline: bool = False
    """Never fetch the face finder in the background."""
    models_are_named: bool = False
    """STUDIO_MODELS chose their folder."""

    @classmethod
    def load(cls, data: Path | None = None, public_url: str | None = None) -> "Settings":
        """Arguments first, then the environment, then the defaults. A library that has moved is followed."""
        named, database_url = data or _path_from("STUDIO_DATA"), os.environ.get("STUDIO_DATABASE_URL") or None
        default = _CHECKOUT / "uploads" if _CHECKOUT else local_folder()
        follow = library_of_checkout if _CHECKOUT and not (named or database_url) else current_folder
        data = follow((named or default).expanduser().resolve())
        return cls(
            data=data,
            models=_path_from("STUDIO_MODELS") or data / "models",
            database_url=database_url,
            public_url=_origin(public_url) if public_url else None,
            offline=os.environ.get("STUDIO_OFFLINE", "") not in ("", "0"),
            models_are_named=bool(_path_from("STUDIO_MODELS")),
        )


def _path_from(variable: str) -> Path | None:
    value = os.environ.get(variable)
    return Path(value).expanduser().resolve() if value else None


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url)
        default_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        parts = None
    if not parts or not parts.hostname or parts.path.strip("/") or parts.query or parts.username:
        raise StudioError(f"The public URL must look like https://games.example.org, with no path: {url}")
    host = parts.netloc.lower()
    return f"{parts.scheme}://{host.rpartition(':')[0] if default_port else host}"
