"""Listing the people of a pack, and grouping its faces by person."""

import click

from studio.cli.common import open_library, print_json
from studio.errors import StudioError
from studio.invocation import to_type
from studio.library.packs import find_pack
from studio.pack.text import counted
from studio.storage.store import Store
from studio.workers import Workers


@click.command()
@click.argument("slug", metavar="PACK")
@click.option("--group", is_flag=True, help="First make one face of all that show the same person.")
def people(slug: str, group: bool) -> None:
    """Print the people in a pack, and the photos that show each, as JSON."""
    from studio.library.people.person import people_in, source_of

    with open_library() as store:
        with store.db.read() as session:
            pack_id = find_pack(session, slug).id
        if group:
            click.echo(f"{counted(_group(store, pack_id), 'face')} became spare photos.", err=True)
        with store.db.read() as session:
            found = [person for person in people_in(session, pack_id) if person.in_play]
    print_json(
        [
            {
                "face": person.main.id,
                "name": person.main.name,
                "photos": [file for row in person.rows if (file := source_of(row).get("file"))],
            }
            for person in found
        ]
    )


def _group(store: Store, pack_id: str) -> int:
    # Imported here, so that the other commands start without OpenCV.
    from studio.library.people.grouping import group_faces
    from studio.photos.models import missing_for
    from studio.workflows.face_reading import read_faces

    if missing_for("sface", store.settings.models):
        raise StudioError(f"Telling people apart is one download away: {to_type('models get sface')}")
    with Workers() as workers:
        read_faces(store, workers, pack_id)
    with store.db.write() as session:
        return group_faces(session, pack_id)


COMMANDS = [people]
