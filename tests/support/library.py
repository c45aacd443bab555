"""Packs with real tiles, as bundled folders and as files, and a look inside a library."""

import io
import json
import zipfile
from dataclasses import replace

from sqlalchemy import select

from studio.library import editing
from studio.library.contents import load_pack
from studio.library.packs import find_pack, insert_pack, list_packs
from studio.pack.archive import write_archive, write_folder
from studio.storage.images import digest_of
from studio.storage.rows import PackRow
from tests.support.packs import make_pack
from tests.support.studio import tile

_TILES = {}


def tiled_pack(name="Test Pack", faces=16, cards=20, first_tile=0, **options):
    """Packs share pictures only where their ranges from `first_tile` overlap."""
    pack = make_pack(faces, cards, **options)
    tiles = [tile(first_tile + number) for number in range(faces)]
    _TILES.update((digest_of(each), each) for each in tiles)
    pictured = (replace(face, image=digest_of(each)) for face, each in zip(pack.faces, tiles, strict=True))
    return replace(pack, id=f"id of {name}", name=name, faces=tuple(pictured))


def distinct_pack(name, faces=16, cards=20, first_tile=0):
    """Its names and texts are in no other pack."""
    pack = tiled_pack(name, faces, cards, first_tile)
    return replace(
        pack,
        faces=tuple(replace(face, name=f"{face.name} of {name}") for face in pack.faces),
        cards=tuple(replace(card, text=f"{name}: {card.text}") for card in pack.cards),
    )


def shelve(store, pack):
    for face in pack.faces:
        store.images.put(_TILES[face.image])
    with store.db.write() as session:
        return insert_pack(session, pack).slug


def ship(settings, folder, pack):
    write_folder(pack, _TILES.__getitem__, settings.bundled / folder)
    return pack


def archive_of(pack):
    file = io.BytesIO()
    write_archive(pack, _TILES.__getitem__, file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, json.dumps(data) if isinstance(data, dict) else data)
    return file.getvalue()


def slugs(store, binned=False):
    with store.db.read() as session:
        return [pack.row.slug for pack in list_packs(session, binned=binned)]


def history_of(store, slug):
    with store.db.read() as session:
        return editing.history(session, find_pack(session, slug).id)


def act(store, slug, operation, *args):
    """Run an operation of the library on a pack, and commit."""
    with store.db.write() as session:
        return operation(session, find_pack(session, slug).id, *args)


def everything_in(store):
    """Every pack, and every file but the database's own."""
    with store.db.read() as session:
        rows = session.scalars(select(PackRow)).all()
        packs = {row.slug: (row.revision, load_pack(session, row.id)) for row in rows}
    files = (path for path in store.folder.rglob("*") if path.is_file())
    return packs, {path for path in files if not path.name.startswith("studio.db")}
