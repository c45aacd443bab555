"""Comparing three versions of each row: as exported, in the workbook, and in the Studio."""

from collections.abc import Mapping

from studio.pack.rewording import is_rewrite
from studio.pack.text import counted
from studio.pack.workbooks.checks import propose
from studio.pack.workbooks.layout import FIT_WORDS, Cells
from studio.pack.workbooks.matching import match_rows
from studio.pack.workbooks.plan import Entry, LeftOut, Plan
from studio.pack.workbooks.reading import Row, Table
from studio.pack.workbooks.record import Starts


class Comparison:
    """Adds one sheet's rows to a plan."""

    def __init__(
        self,
        plan: Plan,
        table: Table,
        here: Mapping[str, Cells],
        starts: Starts | None,
        fitted: Mapping[str, str],
    ) -> None:
        self.plan, self.table, self.here, self.starts, self.fitted = plan, table, here, starts, fitted
        self.record = starts.workbook if starts else None
        self.layout, self.kind = table.layout, table.layout.kind
        self.newer_here = self.gone_here = 0

    def run(self) -> None:
        matched = match_rows(self.table, self.here, self.record, self.starts.added if self.starts else ())
        originals = {row_id: self.table.rows[index] for index, row_id in matched.items()}
        for index, row in enumerate(self.table.rows):
            if index not in matched:
                self._new(row, originals.get(row.id))
            elif matched[index] in self.here:
                self._known(row, matched[index])
            else:
                self._gone(row)
        for row_id, cells in self.here.items():
            if row_id not in originals:
                self._missing(row_id, cells)
        self._note()

    def _since_export(self, row_id: str, cells: Cells) -> list[str] | None:
        return self.record.changed(self.layout, row_id, cells) if self.record else None

    def _changed_here(self, row_id: str) -> list[str] | None:
        return self.starts.studio.changed(self.layout, row_id, self.here[row_id]) if self.starts else None

    def _known(self, row: Row, row_id: str) -> None:
        here = self.here[row_id]
        differing, edited = self.layout.differing(here, row.cells), self._since_export(row_id, row.cells)
        cells = {key: row.cells[key] for key in differing if edited is None or key in edited}
        if not cells:
            self.plan.unchanged += 1
            self.newer_here += bool(differing) and self._changed_here(row_id) != []
            return
        changed_here = self._changed_here(row_id)
        if changed_here is None:
            # A row that the record lacks may have been changed on either side.
            changed_here = differing if self.record else []
        changed_here = [key for key in changed_here if key in differing or key not in row.cells]
        rewrite = "text" in cells and is_rewrite(self.fitted.get(row_id, here["text"]), cells["text"])
        if rewrite:
            # Words that were changed alike on both sides are still the author's choice for the new text.
            cells |= {key: row.cells[key] for key in FIT_WORDS if key in (edited or ())}
        title = here[self.layout.title]
        entry = Entry(self.kind, row_id, title, here, cells, bool(changed_here), changed_here, rewrite)
        propose(self.plan, self.plan.changed, entry)

    def _new(self, row: Row, original: Row | None) -> None:
        """`original` is the row whose id it shares."""
        title, cells = row.cells.get(self.layout.title, ""), dict(row.cells)
        if original and original.cells == cells:
            return
        if self.kind == "face":
            self.plan.left_out.append(
                LeftOut(title or row.id, "A new face needs a photo, so add it under Faces.")
            )
            return
        if original and is_rewrite(original.cells.get("text", ""), title):
            cells |= {key: "" for key in FIT_WORDS if cells.get(key) == original.cells.get(key)}
        named = title or row.id or ", ".join(filter(None, cells.values()))
        propose(self.plan, self.plan.new, Entry("card", "", named, cells={"text": title, **cells}))

    def _gone(self, row: Row) -> None:
        title, edited = row.cells.get(self.layout.title, ""), self._since_export(row.id, row.cells)
        if not edited:
            self.gone_here += 1
        elif self.kind == "face":
            self.plan.left_out.append(LeftOut(title or row.id, "This face is no longer in the pack."))
        else:
            # Its old text went with it, so no new one can be shown to be a typo fix.
            stale = {key: "" for key in FIT_WORDS if "text" in edited and key not in edited}
            cells = {"text": title, **row.cells, **stale}
            propose(
                self.plan, self.plan.new, Entry("card", row.id, title or row.id, {}, cells, question=True)
            )

    def _missing(self, row_id: str, here: Cells) -> None:
        changed_here = self._changed_here(row_id)
        # One that was added since the export was never in the workbook.
        if changed_here is not None or self.record is None:
            title = here[self.layout.title]
            entry = Entry(self.kind, row_id, title, here, {}, bool(changed_here), changed_here or ())
            self.plan.missing.append(entry)

    def _note(self) -> None:
        notes, sheet = self.plan.notes, self.layout.sheet
        if not self.table.has_ids:
            title = self.layout.columns[0].heading.lower()
            notes.append(
                f"{sheet} has no ID column, so rows were matched by their {title}. "
                "One that was changed much counts as new, and its old self as missing."
            )
        if absent := [each.heading for each in self.layout.columns if each.key not in self.table.keys]:
            notes.append(f"{sheet} has no column called {' or '.join(absent)}, so none of that was read.")
        if self.newer_here:
            notes.append(f"Kept the Studio’s newer version of {counted(self.newer_here, self.kind)}.")
        if self.gone_here:
            gone = counted(self.gone_here, f"unedited {self.kind}")
            notes.append(f"Passed over {gone} that this pack does not have.")
