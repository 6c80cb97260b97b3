"""Bring together an actual and its forecast that stand on separate rows of one table."""

from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.notices import Notice
from core.records import record
from core.reshape.repeats import Repeats
from core.table import Column, Table


@record(eq=False)
class SplitRows:
    repeats: Repeats
    notice: Notice
    fillers: tuple[tuple[Column, Ints], ...] = ()  # the rows in which its 0 stands for a blank


def brought_together(split: SplitRows) -> Table:
    table = split.repeats.table
    for column, rows in split.fillers:
        values, unread = column.values.copy(), column.numbers.unread
        values[rows] = np.nan
        table = table.with_column(column.with_values(values, unread, blamed=unread))
    table = replace(split.repeats, table=table).settled("sum")
    return replace(table, notices=(*table.notices, split.notice))
