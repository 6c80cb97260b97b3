"""Bring together an actual and its forecast that stand on separate rows of one table."""

from dataclasses import replace

from core.arrays import Ints
from core.notices import Notice
from core.records import record
from core.reshape.repeats import Repeats
from core.setup import Duplicates
from core.table import Table


@record(eq=False)
class SplitRows:
    repeats: Repeats
    sides: tuple[Ints, ...]  # the rows of each forecast, and of the actual
    way: Duplicates  # for several rows of one side
    notice: Notice


def brought_together(split: SplitRows) -> Table:
    """Each side is settled first. Adding up what is left then only puts the two on one row."""
    table = split.repeats.table
    for rows in () if split.way == "sum" else split.sides:
        settled = replace(split.repeats, table=table).among(rows).settled(split.way)
        reasons = table.reasons.copy()
        reasons[rows] = settled.reasons[rows]
        table = replace(settled, reasons=reasons)
    table = replace(split.repeats, table=table).settled("sum")
    return replace(table, notices=(*table.notices, split.notice))
