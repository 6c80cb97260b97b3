"""Bring together an actual and its forecast that stand on separate rows of one table."""

from dataclasses import replace

from core.notices import Notice
from core.records import record
from core.reshape.repeats import Repeats
from core.table import Table


@record(eq=False)
class SplitRows:
    repeats: Repeats
    notice: Notice


def brought_together(split: SplitRows) -> Table:
    table = split.repeats.settled("sum")
    return replace(table, notices=(*table.notices, split.notice))
