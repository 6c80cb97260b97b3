"""Guess whether an actual and its forecast stand on separate rows, as in two lists appended."""

import numpy as np

from core.align import Adjustment, Roles
from core.arrays import Flags, Ints
from core.formatting import listed, quoted
from core.guess.match.sizes import are_of_a_size
from core.guess.vocabulary import label_words
from core.notices import Notice
from core.problems import Answer
from core.records import record
from core.reshape import Repeats, SplitRows
from core.setup import Duplicates
from core.table import Column, Table, is_scored, key_of, label_columns, spread_rows

_FEWEST_OF_A_SIDE = 0.01  # of the rows
_FEWEST_SPLIT = 0.05  # of the keys that have both sides
_FEWEST_BEYOND_CHANCE, _FEWEST_OF_EACH = 12, 3  # rows, of which none has both sides
_NEARLY_ALL = 0.75
_UNLIKE = 2.0  # times the size


@record(eq=False)
class _Sides:
    """Which of the rows that count have an actual other than 0, and which have such a forecast."""

    rows: Ints
    sold: Flags
    planned: Flags

    @classmethod
    def of(cls, roles: Roles, rows: Ints) -> "_Sides":
        assert roles.actual is not None
        sold, *planned = (np.abs(e.values[rows]) > 0 for e in (roles.actual, *roles.forecasts))
        return cls(rows, sold, np.logical_or.reduce(planned))

    @property
    def alone(self) -> tuple[Ints, Ints]:
        """The rows that have only an actual, and those that have only a forecast."""
        return self.rows[self.sold & ~self.planned], self.rows[self.planned & ~self.sold]


def _sides_if_some_are_alone(roles: Roles) -> _Sides | None:
    if roles.actual is None or not roles.forecasts or roles.lags is not None:
        return None
    sample = _Sides.of(roles, spread_rows(len(roles.table)))
    if min(map(len, sample.alone)) <= _FEWEST_OF_A_SIDE * len(sample.rows):
        return None
    return _Sides.of(roles, np.flatnonzero(is_scored(roles.table.reasons)))


def guess_fillers(roles: Roles) -> tuple[Adjustment, ...]:
    """Where no row has both sides, the 0 beside each figure stands for a blank."""
    sides = _sides_if_some_are_alone(roles)
    if sides is None or roles.actual is None or (sides.sold & sides.planned).any():
        return ()
    sold, planned = sides.alone
    fewest = max(_FEWEST_BEYOND_CHANCE, _NEARLY_ALL * len(sides.rows))
    if len(sold) + len(planned) < fewest or min(len(sold), len(planned)) < _FEWEST_OF_EACH:
        return ()
    if not (_are_days_and_months(roles.time, sides) or _keys_of_split_rows(roles, sides)):
        return ()  # slow sellers may be missed every time
    cells = ((roles.actual, planned), *((each, sold) for each in roles.forecasts))
    if not any((column.values[rows] == 0).any() for column, rows in cells):
        return ()
    text = "No row has both an actual and a forecast, so the 0 beside each figure is a blank."
    back = Answer.of("The zeros are real", "placeholder_zeros", "keep")
    return (
        Adjustment(roles.actual.name, Notice("fillers", text, action=back), blanks=planned),
        *(Adjustment(each.name, None, blanks=sold) for each in roles.forecasts),
    )


def guess_split_rows(roles: Roles, told: Duplicates | None) -> SplitRows | None:
    """Each such row has a blank or a 0 for the other side, and both have the same labels."""
    if (sides := _sides_if_some_are_alone(roles)) is None:
        return None
    if not (repeats := _keys_of_split_rows(roles, sides)):
        return None
    (sold, planned), shared = sides.alone, repeats.named_by
    has_own_labels = len(shared) < len(_labels(roles.table))
    figures = (*(planned[np.abs(e.values[planned]) > 0] for e in roles.forecasts), sold)
    repeated = [each for each in map(repeats.among, figures) if each]
    if repeated and told is None and not _sums_are_meant(repeats, roles, sides, has_own_labels):
        raise repeated[0].question()
    names = listed([quoted(each.name) for each in shared])
    text = f"Actuals and forecasts stand on separate rows, and are matched on {names}."
    text += " Several of one side are added up." if repeated and told in (None, "sum") else ""
    back = Answer.of("Score the rows as they stand", "layout", "plain")
    return SplitRows(repeats, figures, told or "sum", Notice("split-rows", text, action=back))


def _are_days_and_months(time: Column | None, sides: _Sides) -> bool:
    """The forecasts are dated by the first of each month, and most actuals by other days."""
    if time is None or time.periods.grain != "day":
        return False
    days = time.periods.points.astype("datetime64[D]")
    sold, planned = ((days == days.astype("M8[M]"))[time.periods.codes[e]] for e in sides.alone)
    return bool(planned.all() and sold.mean() < 0.5)


def _labels(table: Table) -> list[Column]:
    labels = label_columns(table.without_details.columns)
    return [each for each in labels if not (each.made_from or label_words.WHO.within(each.name))]


def _keys_of_split_rows(roles: Roles, sides: _Sides) -> Repeats | None:
    labels = _labels(roles.table)
    shared = [each for each in labels if _is_shared(each, *sides.alone)]
    apart = [each for each in labels if each not in shared]
    if not shared or roles.time in apart or any(_names_lines(e, sides) for e in apart):
        return None
    repeats = Repeats(roles.table, list(map(key_of, shared)), shared)
    return repeats if repeats and _are_split(repeats, sides) else None


def _is_shared(label: Column, sold: Ints, planned: Ints) -> bool:
    """Not one that only a side has, such as an invoice's number, or that names the side."""
    codes = key_of(label).codes
    own, theirs = (codes[rows[label.filled[rows]]] for rows in (sold, planned))
    return bool(np.isin(own, theirs).any())


def _names_lines(label: Column, sides: _Sides) -> bool:
    """A budget has lines that were not planned and lines that were not spent, beside whole ones.

    Nor is one item's forecast ever that of another.
    """
    is_full = label.filled[sides.rows].mean() > _NEARLY_ALL
    names_items = label_words.ITEM.within(label.name)
    return bool(is_full and (names_items or (sides.sold & sides.planned).any()))


def _are_split(repeats: Repeats, sides: _Sides) -> bool:
    """Items that are not told apart by any label would mostly have both sides on each row."""
    groups, sold, planned = repeats.groups, sides.sold, sides.planned
    has_sold, has_planned = groups.total(sold) > 0, groups.total(planned) > 0
    has_both = has_sold & has_planned
    is_split = (groups.total(sold & ~planned) > 0) & (groups.total(planned & ~sold) > 0)
    is_repeated = has_both & (groups.sizes > 1)
    if is_split.sum() < max(2, _FEWEST_SPLIT * has_both.sum(), is_repeated.sum() / 2):
        return False
    return bool((sold != planned)[is_repeated[groups.codes]].mean() >= _NEARLY_ALL)


def _sums_are_meant(repeats: Repeats, roles: Roles, sides: _Sides, has_own_labels: bool) -> bool:
    """They are of the other side's size. The averages are not, or the actuals are order lines."""
    assert roles.actual is not None
    counts = np.array([repeats.groups.total(each) for each in (sides.sold, sides.planned)])
    both = counts.all(axis=0)
    sums = np.abs([repeats.totals(e)[both] for e in (roles.actual, roles.forecasts[0])])
    of_sums, of_means = (np.nansum(each, axis=1) for each in (sums, sums / counts[:, both]))
    are_lines = has_own_labels and counts[1].max() == 1
    is_telling = are_lines or of_means.max() > _UNLIKE * of_means.min()
    return bool(is_telling and of_sums.all() and are_of_a_size(of_sums[0] / of_sums[1]))
