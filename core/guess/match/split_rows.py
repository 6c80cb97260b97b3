"""Guess whether an actual and its forecast stand on separate rows, as in two lists appended."""

import numpy as np

from core.align import Roles
from core.arrays import Flags, Ints
from core.formatting import listed, quoted
from core.notices import Notice
from core.problems import Answer
from core.reshape import Repeats, SplitRows
from core.table import Column, Use, is_scored, key_of, label_columns, spread_rows

_FEWEST_OF_A_SIDE = 0.01  # of the rows
_FEWEST_SPLIT = 0.05  # of the keys that have both sides
_NEARLY_ALL = 0.75


def guess_split_rows(roles: Roles) -> SplitRows | None:
    """Each such row has a blank or a 0 for the other side, and both have the same labels."""
    table = roles.table
    if roles.actual is None or not roles.forecasts or roles.lags is not None:
        return None
    sold, planned = _sides(roles, spread_rows(len(table)))
    if min((sold & ~planned).mean(), (planned & ~sold).mean()) < _FEWEST_OF_A_SIDE:
        return None
    rows = np.flatnonzero(is_scored(table.reasons))
    sold, planned = _sides(roles, rows)
    only_sold, only_planned = sold & ~planned, planned & ~sold
    labels = [
        each
        for each in label_columns(table.without_details.columns)
        if each.use is not Use.REMARK and not each.made_from
    ]
    shared = [each for each in labels if _is_shared(each, rows[only_sold], rows[only_planned])]
    if not shared or (roles.time in labels and roles.time not in shared):
        return None
    repeats = Repeats(table, list(map(key_of, shared)), shared)
    if not repeats or not _are_split(repeats, sold, planned):
        return None
    of_forecasts = repeats.groups.take(np.flatnonzero(planned))
    for label in (each for each in labels if each not in shared):
        # Two versions of a forecast must not be added up.
        if not of_forecasts.is_uniform(key_of(label).codes[rows[planned]]).all():
            return None
    names = listed([quoted(each.name) for each in shared])
    text = f"Actuals and forecasts stand on separate rows. Those with the same {names} are added."
    back = Answer.of("Score the rows as they stand", "layout", "plain")
    fillers = [(roles.actual, rows[only_planned]), *((e, rows[only_sold]) for e in roles.forecasts)]
    # Where some rows have both sides, a 0 beside a figure may be real.
    fillers = [] if (sold & planned).any() else fillers
    return SplitRows(repeats, Notice("split-rows", text, action=back), tuple(fillers))


def _sides(roles: Roles, rows: Ints) -> tuple[Flags, Flags]:
    """Which of these rows have an actual other than 0, and which have such a forecast."""
    assert roles.actual is not None
    sold, *planned = (np.abs(each.values[rows]) > 0 for each in (roles.actual, *roles.forecasts))
    return sold, np.logical_or.reduce(planned)


def _is_shared(label: Column, sold: Ints, planned: Ints) -> bool:
    """Not one that only a side has, such as an invoice's number, or that names the side."""
    codes = key_of(label).codes
    own, theirs = (codes[rows[label.filled[rows]]] for rows in (sold, planned))
    return bool(np.isin(own, theirs).any())


def _are_split(repeats: Repeats, sold: Flags, planned: Flags) -> bool:
    """Items that are not told apart by any label would mostly have both sides on each row."""
    groups = repeats.groups
    has_both = (groups.total(sold) > 0) & (groups.total(planned) > 0)
    is_split = (groups.total(sold & ~planned) > 0) & (groups.total(planned & ~sold) > 0)
    is_repeated = has_both & (groups.sizes > 1)
    if is_split.sum() < max(2, _FEWEST_SPLIT * has_both.sum(), is_repeated.sum() / 2):
        return False
    return bool((sold != planned)[is_repeated[groups.codes]].mean() >= _NEARLY_ALL)
