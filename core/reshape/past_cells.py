"""Split snapshots that have actuals in their past periods into an actual and a forecast."""

from dataclasses import replace

import numpy as np

from core.arrays import Flags
from core.decision import Decision
from core.notices import Notice, Reason
from core.records import record
from core.table import NewColumns, Table, combine, is_scored, key_of, leave_out


@record(eq=False)
class PastCells:
    figures: str
    keys: tuple[str, ...]  # of an item and a period
    are_actuals: Flags  # for each row
    made: str


def with_past_as_actuals(table: Table, past: Decision[PastCells]) -> Table:
    """The latest snapshot has the last word on each actual."""
    cells, every = past.value, np.arange(len(table))
    figures = table.located(table[cells.figures])
    groups = combine([key_of(table[name]) for name in cells.keys], len(table))
    rows = np.flatnonzero(cells.are_actuals & is_scored(table.reasons) & figures.filled)
    rows = rows[np.argsort(table[cells.made].periods.codes[rows], kind="stable")]

    new = NewColumns(each for each in table.columns if each.name != cells.figures)
    bare = replace(figures, index=None, headings=())
    new.add(bare.take(groups.last_of(rows)[groups.codes]), "Actual")
    new.add(bare.take(np.where(cells.are_actuals, -1, every)), "Forecast")
    reasons = table.reasons.copy()
    leave_out(reasons, cells.are_actuals, Reason.MADE_AFTER_ITS_PERIOD)
    notices = (*table.notices, Notice("past-cells", past.why))
    return replace(table, columns=tuple(new.columns), reasons=reasons, notices=notices)
