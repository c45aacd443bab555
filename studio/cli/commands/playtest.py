"""Trying a pack out without playing it: ask, report and simulate."""

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from studio.cli.common import open_library, print_json, wants_json
from studio.cli.pack_argument import resolve_pack
from studio.cli.progress import Progress
from studio.errors import StudioError
from studio.invocation import to_type
from studio.pack.limits import MAX_CARD_CHARS
from studio.pack.text import checked, counted

# The computer and NumPy are imported inside each command, so that the others start quickly.
if TYPE_CHECKING:
    from studio.playtest.report import Report
    from studio.playtest.simulate import Simulation

_WIDTH = 100
_BAR = 40
_SHOWN_FINDINGS = 10
_SOURCES = {
    "mark": "the author’s marks",
    "votes": "votes on the pictures",
    "tags": "names and tags",
    "played": "earlier matches",
    "photo": "the photos",
}


@click.command()
@click.argument("pack")
@click.argument("question")
def ask(pack: str, question: str) -> None:
    """Show how the computer would answer QUESTION for each face of PACK, a slug or a pack file."""
    from studio.opponent.evidence import Source
    from studio.opponent.sensitive import is_sensitive
    from studio.photos.models import is_installed
    from studio.playtest import asking
    from studio.rooms.learning import catch_up

    question = checked(question, "A question", MAX_CARD_CHARS)
    with open_library() as store:
        catch_up(store)
        can_look = is_installed("siglip", store.settings.models)
        value = resolve_pack(store, pack, keep_tiles=can_look)
        with Progress("Looking at the photos") as progress:
            judgment = asking.ask(store, value, question, progress)
    verdicts = judgment.verdicts
    answers = {face: None if each.source is Source.HUNCH else each.yes for face, each in verdicts.items()}
    if wants_json():
        print_json({"understood": judgment.understood, "answers": answers})
        return
    click.echo(f"Read as: {judgment.understood}" if judgment.understood else "The computer cannot tell.")
    if judgment.why_not:
        click.echo(judgment.why_not)
    for label, answer in (("Yes", True), ("No", False), ("Only a hunch", None)):
        if names := [face.name for face in value.faces if answers[face.id] is answer]:
            _paragraph(f"{label} ({len(names):,}): {', '.join(names)}")
    used = {verdict.source.value for verdict in verdicts.values()}
    if sources := [words for source, words in _SOURCES.items() if source in used]:
        click.echo(f"Going by {' and '.join(sources)}.")
    if None in answers.values():
        if is_sensitive(question):
            click.echo("It never judges race, religion, sexuality, health or criminality from a photo.")
        elif all(face.fully_tagged for face in value.faces):
            click.echo("Try other words, or tag the faces.")
        elif can_look:
            click.echo("A photo answers only about things like clothes, hair and props. Try other words.")
        else:
            click.echo(
                f"Try other words, tag the faces, or let it see the photos: {to_type('models get siglip')}"
            )


@click.command()
@click.argument("pack")
def report(pack: str) -> None:
    """Say how well PACK, a slug or a pack file, will play, and what to fix."""
    from studio.playable import played_with, rewritten_in
    from studio.playtest.overview import full_report
    from studio.rooms.learning import catch_up

    with open_library() as store:
        catch_up(store)
        value = resolve_pack(store, pack)
        found = full_report(value, played_with(store, value), store.images, rewritten_in(store, value))
    if wants_json():
        print_json(found.to_json())
    else:
        _print_report(found)


def _print_report(found: "Report") -> None:
    click.echo(f"“{found.name}”: {counted(found.faces, 'face')}, {counted(len(found.cards), 'card')}")
    for line in (found.verdict, found.summary, found.length_note):
        _paragraph(line)
    if found.cards_judged:
        click.echo("\nCards by the share of faces that they fit (near half is best)")
        _chart([(f"{10 * band}–{10 * band + 10}%", n) for band, n in enumerate(found.share_histogram)])
        _paragraph(found.balance_note)
    for kind, total in found.totals.items():
        if shown := [finding for finding in found.findings if finding.kind is kind][:_SHOWN_FINDINGS]:
            click.echo()
            for finding in shown:
                _paragraph(f"- {finding.message}")
            if total > len(shown):
                click.echo(f"- And {total - len(shown):,} more of this kind.")
            click.echo(f"  {shown[0].advice}")


@click.command()
@click.argument("pack")
@click.option("--matches", default=200, show_default=True, metavar="N", help="How many to play.")
@click.option(
    "--seed", default=0, show_default=True, metavar="S", help="The same seed gives the same matches."
)
@click.option(
    "--game",
    type=click.Choice(["judgments", "hot-seat"]),
    default="judgments",
    show_default=True,
    help="What they play.",
)
@click.option("--players", type=int, metavar="N", help="In Hot Seat, from 3 to 24.  [default: 6]")
def simulate(pack: str, matches: int, seed: int, game: str = "judgments", players: int | None = None) -> None:
    """Play PACK, a slug or a pack file, computer against computer."""
    from studio.opponent.evidence import Evidence
    from studio.playable import played_with
    from studio.playtest import hot_seat
    from studio.playtest import simulate as simulation
    from studio.rooms.learning import catch_up

    if game == "judgments" and players not in (None, 2):
        raise StudioError("Snap Judgments is for 2 players. For more, add --game hot-seat.")
    with open_library() as store:
        catch_up(store)
        value = resolve_pack(store, pack, keep_tiles=False)
        evidence = Evidence(value.cards, played_with(store, value))
    with Progress("Matches") as progress:
        if game == "hot-seat":
            players = hot_seat.USUAL_PLAYERS if players is None else players
            result: Simulation = hot_seat.simulate(value, matches, seed, players, evidence, progress)
        else:
            result = simulation.simulate(value, matches, seed, evidence, progress)
    summary = result.to_json()
    if wants_json():
        print_json(summary)
        return
    click.echo(f"“{value.name}”, seed {seed}: {result.finished:,} of {matches:,} matches finished.")
    if isinstance(result, hot_seat.HotSeatSimulation):
        rounds = counted(result.rounds // matches, "round")
        click.echo(f"{result.players} players took {result.mean_turns:.1f} turns on average, over {rounds}.")
        click.echo(f"The first in the hot seat won or shared {result.first_player_wins / matches:.0%}.")
        click.echo(f"{1 - result.wrong_guesses / result.guesses:.0%} of the guesses were right.")
    else:
        click.echo(f"A match took {result.mean_turns:.1f} turns on average, counting both players.")
        click.echo(f"The first player won {result.first_player_wins / matches:.0%}.")
        click.echo(f"A wrong guess ended {result.wrong_guesses / matches:.0%}.")
    asked = (
        f"{counted(result.cards_played, 'card')} and wrote {counted(result.questions_written, 'question')}"
    )
    click.echo(f"They played {asked}.")
    if result.hunches:
        click.echo(f"With no evidence, they answered {counted(result.hunches, 'time')} on a hunch.")
    click.echo("\nMatches by their number of turns")
    _chart([(str(row["turns"]), row["matches"]) for row in summary["histogram"]])


def _paragraph(text: str) -> None:
    click.echo(textwrap.fill(text, _WIDTH, subsequent_indent="  ", break_on_hyphens=False))


def _chart(rows: Sequence[tuple[str, int]]) -> None:
    most = max((count for _, count in rows), default=1)
    for label, count in rows:
        click.echo(f"{label:>9} {'#' * -(-count * _BAR // most)}{' ' * bool(count)}{count:,}")


COMMANDS = [ask, report, simulate]
