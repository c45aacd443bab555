"""`studio add` with a workbook: asking its questions, and telling what was done."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import click

from studio.library.workbook_snapshot import snapshot_of
from studio.library.workbook_updates import UpdateReport, apply_plan
from studio.pack.wording import quoted
from studio.pack.workbooks.layout import LAYOUTS
from studio.pack.workbooks.plan import Answers, Entry, Plan
from studio.storage.rows.base import Json
from studio.storage.store import Store


@dataclass(frozen=True, slots=True)
class Wishes:
    """The command's options that bear on a workbook."""

    update: bool = False
    prefer: str | None = None
    delete_missing: bool = False
    same_jokes: bool = False
    dry_run: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    plan: Plan
    report: UpdateReport
    unanswered: list[Entry]


class _Rehearsed(Exception):
    """Takes a dry run's transaction back."""


def workbook_options(command: Callable[..., None]) -> Callable[..., None]:
    sides = click.Choice(["studio", "workbook"])
    for option in (
        click.option("--dry-run", is_flag=True, help="Show what the workbook would do, and change nothing."),
        click.option("--same-jokes", is_flag=True, help="Rewritten cards keep their fits."),
        click.option("--delete-missing", is_flag=True, help="Delete the rows that the workbook lacks."),
        click.option("--prefer", type=sides, help="Which version wins where both changed a row."),
        click.option(
            "--update", is_flag=True, help="Rows with a known id update in place; others are added."
        ),
    ):
        command = option(command)
    return command


def update_from(store: Store, pack_id: str, path: Path, wishes: Wishes) -> Outcome | None:
    """`None` for an ordinary card list, of which nothing has been added."""
    # Imported here, since the readers are slow to load.
    from studio.pack.workbooks.comparing import plan_file

    # A pipe can be read only once, and is left to the ordinary reader unless it is said to be a workbook.
    if not wishes.update and not path.is_file():
        return None
    with store.db.read() as session:
        now = snapshot_of(session, pack_id)
    plan = plan_file(path, path.name, now.pack, now.fitted, now.earlier, trust_ids=wishes.update)
    if plan is None:
        return None
    going = plan.missing if wishes.delete_missing else []
    questions = [*plan.questions, *(entry for entry in going if entry.question)]
    asks = wishes.prefer is None and not wishes.dry_run and sys.stdin is not None and sys.stdin.isatty()
    won = {entry.key for entry in questions if (_ask(entry) if asks else wishes.prefer == "workbook")}
    answers = Answers(
        use_workbook=won,
        same_joke={entry.key for entry in plan.changed if wishes.same_jokes},
        delete={entry.key for entry in going if not entry.question or entry.key in won},
    )
    try:
        with store.db.write() as session:
            report = apply_plan(session, pack_id, plan, answers, now.revision)
            if wishes.dry_run:
                raise _Rehearsed
    except _Rehearsed:
        pass
    return Outcome(plan, report, [] if asks or wishes.prefer else questions)


def summed(outcomes: list[Outcome]) -> Json:
    """Their reports as one, but for `added`, which the command counts along with its other files."""
    reports = [outcome.report.to_json() for outcome in outcomes]
    total: Json = {
        key: {kind: sum(report[key][kind] for report in reports) for kind in ("faces", "cards")}
        for key in ("updated", "deleted")
    }
    total |= {key: sum(report[key] for report in reports) for key in ("cleared", "unchanged")}
    lists = ("kept", "missing", "left_out", "notes")
    return total | {key: [each for report in reports for each in report[key]] for key in lists}


def rows_in(plan: Plan) -> list[str]:
    """A line for each row that differs."""
    changed = [f"{'Rewritten' if each.rewrite else 'Changed'}: {_described(each)}" for each in plan.changed]
    others = [("New", plan.new), ("Missing", plan.missing)]
    return changed + [f"{label}: {quoted(each.title)}" for label, entries in others for each in entries]


def _described(entry: Entry) -> str:
    changes = (
        f"{column.heading} becomes “{entry.cells[column.key]}”"
        for column in LAYOUTS[entry.kind].columns
        if column.key in entry.cells
    )
    return f"{quoted(entry.title)}: {'; '.join(changes)}"


def _ask(entry: Entry) -> bool:
    """Whether the workbook wins."""
    if not entry.here:
        click.echo(f"Deleted in the Studio, and edited in the workbook: {quoted(entry.title)}", err=True)
    elif not entry.cells:
        click.echo(f"Changed in the Studio, and missing from the workbook: {quoted(entry.title)}", err=True)
    else:
        click.echo(f"Changed in the Studio too: {_described(entry)}", err=True)
    for column in LAYOUTS[entry.kind].columns:
        if column.key in entry.changed_here:
            click.echo(f"  In the Studio, {column.heading} is “{entry.here[column.key]}”", err=True)
    options = click.Choice(["s", "w"], case_sensitive=False)
    return bool(
        click.prompt("Keep the Studio’s (s) or use the workbook’s (w)?", "s", type=options, err=True) == "w"
    )
