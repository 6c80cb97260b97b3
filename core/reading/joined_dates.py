"""Make one column of Date and Time, or of Year and Month, since neither is a time axis alone."""

import re
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from core.parse import DateStyle
from core.table import Column, Kind, Labels, Use

FISCAL = " / "  # between a year and one of its 12 or 13 numbered periods


def joined_date(outer: Column, inner: Column, joiner: str, dates: DateStyle | None) -> Column:
    width = len(inner.labels)
    pairs = pc.dictionary_encode(
        pa.array(outer.labels.codes.astype(np.int64) * width + inner.labels.codes)
    )
    outers, inners = np.divmod(pairs.dictionary.to_numpy(), width)
    names = pc.binary_join_element_wise(
        outer.labels.names.take(outers), inner.labels.names.take(inners), joiner
    )
    labels = Labels(pairs.indices.to_numpy(), names)
    return replace(
        Column.of_labels(
            f"{outer.name} + {inner.name}", labels if dates else _in_numeric_order(labels)
        ),
        kind=Kind.DATE if dates else Kind.TEXT,
        use=Use.PERIOD,
        dates=dates,
        made_from=(*(outer.made_from or (outer.name,)), inner.name),
    )


def _in_numeric_order(labels: Labels) -> Labels:
    """Text is a time axis in the order of its labels, so P2 must come before P10."""
    numbers = [list(map(int, re.findall(r"\d+", name))) for name in labels.names.to_pylist()]
    order = np.array(sorted(range(len(numbers)), key=numbers.__getitem__))
    return Labels(np.argsort(order)[labels.codes], labels.names.take(order))
