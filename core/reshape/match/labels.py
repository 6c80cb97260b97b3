"""Give the labels of two tables the same codes."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.read.grid import Cells
from core.records import record
from core.table import Column, Labels, read_labels


@record(eq=False)
class SharedColumn:
    left: Column
    right: Column
    both: Column  # the left side's rows, then the right side's

    @classmethod
    def of(cls, left: Column, right: Column, both: Column) -> "SharedColumn":
        """The result answers to either side's name."""
        return cls(
            left, right, replace(both, use=left.as_label().use, headings=(left.name, right.name))
        )

    @classmethod
    def of_labels(cls, left: Column, right: Column) -> "SharedColumn":
        return cls.of(left, right, Column.of_labels(left.name, united(left.labels, right.labels)))


def united(left: Labels, right: Labels) -> Labels:
    """The left side's rows, then the right side's."""
    names = united_names(left, right)
    codes = np.concatenate([names.codes[left.codes], names.codes[len(left) :][right.codes]])
    return Labels(codes, names.names, left.respelled + right.respelled)


def united_names(left: Labels, right: Labels) -> Labels:
    """Excel turns 007 into 7, so leading zeros are ignored unless they tell two labels apart."""
    sides = [pc.replace_substring_regex(each.names, r"^0+(\d+)$", r"\1") for each in (left, right)]
    if any(pc.count_distinct(side).as_py() < len(side) for side in sides):
        sides = [left.names, right.names]
    names = read_labels(Cells(None, pa.chunked_array(sides)), len(left) + len(right))
    firsts = np.unique(names.codes, return_index=True)[1]
    return replace(names, names=pa.concat_arrays([left.names, right.names]).take(firsts))
