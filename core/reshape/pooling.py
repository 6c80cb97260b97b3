"""Give the labels of several tables the same codes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.read.grid import Cells
from core.table import Labels, read_labels


def pooled_labels(parts: Sequence[Labels]) -> Labels:
    """The rows of one after those of another, with the same code for the same label."""
    lists, starts, start = [parts[0].names], [], 0
    for each in parts:
        if not each.names.equals(lists[-1]):  # like tables mostly list the same items
            start += len(lists[-1])
            lists.append(each.names)
        starts.append(start)
    names = _pooled_names([each.cast(pa.string()) for each in lists])
    codes = [names.codes[at:][each.codes] for at, each in zip(starts, parts, strict=True)]
    respelled = dict.fromkeys(name for each in (*parts, names) for name in each.respelled)
    return Labels(np.concatenate(codes), names.names, tuple(respelled))


def overlap(left: Labels, right: Labels) -> float:
    """The share of the shorter list of labels that is in the other: a plan may cover a few."""
    common = len(left) + len(right) - len(pooled_labels([e.take(slice(0)) for e in (left, right)]))
    blanks = left.blank_code >= 0, right.blank_code >= 0
    return (common - all(blanks)) / max(min(len(left) - blanks[0], len(right) - blanks[1]), 1)


def _pooled_names(lists: list[pa.Array]) -> Labels:
    """Excel turns 007 into 7, so leading zeros are ignored unless they tell two labels apart."""
    bare = [pc.replace_substring_regex(each, r"^0+(\d+)$", r"\1") for each in lists]
    are_told_apart = any(
        not own.equals(names) and pc.count_distinct(own).as_py() < len(own)
        for own, names in zip(bare, lists, strict=True)
    )
    pooled = pa.chunked_array(lists if are_told_apart else bare)
    labels = read_labels(Cells(None, pooled), len(pooled))
    firsts = np.unique(labels.codes, return_index=True)[1]
    return replace(labels, names=pa.concat_arrays(lists).take(firsts))
