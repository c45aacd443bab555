"""Adding drawn characters to a pack."""

import secrets

import click

from studio.cli.common import open_library, print_json, wants_json
from studio.library.contents import load_pack
from studio.library.packs import find_pack, readiness_of
from studio.pack.limits import MAX_FACES
from studio.pack.text import counted
from studio.workers import Workers


@click.command("draw")
@click.argument("slug", metavar="PACK")
@click.option("--count", type=click.IntRange(1, MAX_FACES), required=True, help="How many to add.")
@click.option("--seed", type=int, help="The same seed and pack give the same characters.")
def draw_command(slug: str, count: int, seed: int | None) -> None:
    """Add drawn characters to PACK, each with a name, tags and traits."""
    # Imported here, so that the other commands do not wait for the kit.
    from studio.workflows.drawing import add_cast, propose_cast

    seed = secrets.randbelow(2**32) if seed is None else seed
    with open_library() as store, Workers() as workers:
        with store.db.read() as session:
            row = find_pack(session, slug)
        ids = set(add_cast(store, workers, row.id, propose_cast(store, workers, row.id, count, seed)))
        with store.db.read() as session:
            added = [face for face in load_pack(session, row.id).faces if face.id in ids]
            ready = readiness_of(session, row.id)
    if wants_json():
        listed = [
            {"face": each.id, "name": each.name, "tags": each.tags, "traits": each.traits} for each in added
        ]
        facts = {"faces": ready.faces, "cards": ready.cards, "playable": ready.playable}
        print_json({"slug": row.slug, "seed": seed, "added": listed, **facts, "missing": ready.missing})
        return
    for face in added:
        click.echo(f"{face.name}: {', '.join(face.traits)}")
    click.echo(f"Drew {counted(len(added), 'face')} for “{row.name}”, with seed {seed}.")
    if not ready.playable:
        click.echo(f"It needs {ready.missing} before it can be played.")


COMMANDS = [draw_command]
