"""Reading and writing a pack as a .snappack or as a folder."""

import re
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from studio.errors import StorageFailure, StudioError
from studio.pack.limits import MAX_PACK_BYTES, MAX_PHOTO_BYTES, MB
from studio.pack.open_files import replace_file, require_closed
from studio.pack.pack_files import MANIFEST, PackFile, PackFiles, escapes, open_pack_files
from studio.pack.readiness import require_playable
from studio.pack.schema import MAX_JSON_BYTES, check_counts, dump_manifest, load_manifest
from studio.pack.text import slugify
from studio.pack.values import Face, Pack
from studio.pack.wording import quoted
from studio.pack.zips import too_big

_TILE_PATH = re.compile(r"faces/[a-z0-9-]+\.webp")
_MOVE_IT = "Move it, or use another folder."
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


@dataclass(frozen=True, slots=True)
class ReadPack:
    pack: Pack
    notes: tuple[str, ...]
    """What was left out or guessed."""


def read_pack(path: Path, keep_image: Callable[[bytes], str]) -> ReadPack:
    """Checks the whole zip or folder, and only then hands each picture to `keep_image` for its digest."""
    with open_pack_files(path) as files:
        manifest = load_manifest(files.manifest.read(MAX_JSON_BYTES))
        pictures = [(face, _picture_of(face, files)) for face in manifest.pack.faces]
        _check_pictures({file.name: file for _, file in pictures}.values())
        digests: dict[str, str] = {}
        for face, file in pictures:
            if file.name not in digests:
                digests[file.name] = _keep(face, file, keep_image)
    faces = tuple(replace(face, image=digests[file.name]) for face, file in pictures)
    return ReadPack(replace(manifest.pack, faces=faces), manifest.notes)


def _picture_error(face: Face, problem: str) -> str:
    return f"The picture of {quoted(face.name)}, {quoted(face.image)}, {problem}"


def _picture_of(face: Face, files: PackFiles) -> PackFile:
    if escapes(face.image):
        raise StudioError(_picture_error(face, "points outside the pack. Give a path like faces/dot.jpg."))
    file = files.find(face.image)
    if file is None:
        raise StudioError(_picture_error(face, "is not in the pack."))
    if file.size > MAX_PHOTO_BYTES:
        raise too_big(_picture_error(face, "").rstrip(), MAX_PHOTO_BYTES)
    return file


def _check_pictures(files: Iterable[PackFile]) -> None:
    """Unpacks each one without keeping it, which proves its size and checksum."""
    total = 0
    for file in files:
        total += sum(map(len, file.chunks(MAX_PHOTO_BYTES)))
        if total > MAX_PACK_BYTES:
            raise too_big("Unpacked, this pack", MAX_PACK_BYTES)


def _keep(face: Face, file: PackFile, keep_image: Callable[[bytes], str]) -> str:
    try:
        return keep_image(file.read(MAX_PHOTO_BYTES))
    except StudioError as error:
        kind = StorageFailure if isinstance(error, StorageFailure) else StudioError
        raise kind(_picture_error(face, f"cannot be used. {error}")) from error


def write_archive(pack: Pack, read_image: Callable[[str], bytes], target: BinaryIO) -> None:
    """The same pack gives the same bytes anywhere. `target` gets nothing unless it gets everything."""
    with tempfile.SpooledTemporaryFile(32 * MB) as spool:
        # Stored, not deflated: zlib builds differ in their output, and WebP does not shrink.
        with zipfile.ZipFile(spool, "w", zipfile.ZIP_STORED) as archive:
            for name, data in _contents(pack, read_image):
                entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
                entry.create_system = 3
                entry.external_attr = 0o100644 << 16
                archive.writestr(entry, data)
        spool.seek(0)
        shutil.copyfileobj(spool, target)


def write_folder(pack: Pack, read_image: Callable[[str], bytes], folder: Path) -> None:
    """Replaces an earlier export in `folder`, and touches no file that its pack.json did not list."""
    require_playable(pack)
    try:
        earlier = _earlier_tiles(folder)
        (folder / "faces").mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as temporary:
            staged = {}
            for name, data in _contents(pack, read_image):
                if name != MANIFEST and name not in earlier:
                    _refuse_to_overwrite(folder, name, data)
                staged[name] = Path(temporary, Path(name).name)
                staged[name].write_bytes(data)
            for name in earlier | staged.keys():
                require_closed(folder / name)
            # pack.json goes last, so that it never lists a tile that is not there.
            for name, path in reversed(staged.items()):
                replace_file(path, folder / name)
        for name in earlier - staged.keys():
            (folder / name).unlink(missing_ok=True)
    except OSError as error:
        cause = (error.strerror or "the system refused").lower()
        raise StorageFailure(f"The folder {quoted(folder.name)} cannot be written: {cause}.") from error


def _earlier_tiles(folder: Path) -> set[str]:
    if (folder / "faces").is_symlink():
        raise StudioError(f"“faces” in {quoted(folder.name)} is a link. Export to another folder.")
    if not (folder / MANIFEST).exists():
        return set()
    try:
        with (folder / MANIFEST).open("rb") as file:
            faces = load_manifest(file.read(MAX_JSON_BYTES)).pack.faces
    except StudioError as error:
        raise StudioError(
            f"{quoted(folder.name)} holds a pack.json that is not an earlier export. {_MOVE_IT}"
        ) from error
    return {face.image for face in faces if _TILE_PATH.fullmatch(face.image)}


def _refuse_to_overwrite(folder: Path, name: str, data: bytes) -> None:
    path = folder / name
    if path.exists() and (path.stat().st_size != len(data) or path.read_bytes() != data):
        raise StudioError(
            f"{quoted(name)} in {quoted(folder.name)} is not from an earlier export. {_MOVE_IT}"
        )


def _contents(pack: Pack, read_image: Callable[[str], bytes]) -> Iterator[tuple[str, bytes]]:
    """Each file of the export. What `read_pack` would refuse for its size is not written either."""
    require_playable(pack)
    check_counts(len(pack.faces), len(pack.cards))
    paths = _tile_paths(pack.faces)
    manifest = dump_manifest(pack, paths)
    if len(manifest) > MAX_JSON_BYTES:
        raise too_big("With all its tags and marks, this pack's pack.json", MAX_JSON_BYTES)
    yield MANIFEST, manifest
    total = len(manifest)
    for face, path in zip(pack.faces, paths, strict=True):
        tile = read_image(face.image)
        if (total := total + len(tile)) > MAX_PACK_BYTES:
            raise too_big("This pack", MAX_PACK_BYTES)
        yield path, tile


def _tile_paths(faces: tuple[Face, ...]) -> list[str]:
    taken: dict[str, None] = {}
    for face in faces:
        slug = stem = slugify(face.name, "face")
        number = 1
        while stem in taken or _WINDOWS_DEVICE.fullmatch(stem):
            number += 1
            stem = f"{slug}-{number}"
        taken[stem] = None
    return [f"faces/{stem}.webp" for stem in taken]
