"""How two readings of one file are related: the same cells, the same actuals, or a summary."""

import numpy as np

from core.arrays import Floats, Ints
from core.guess.roles.clues import CLEAR_LEAD
from core.guess.survey.restated import balance
from core.guess.survey.trials import Trial
from core.table import Column, Kind, Table, is_data

_FIRST_VALUES = 3
_SHARE_THAT_MUST_AGREE = 0.9
_SHARE_THAT_MUST_OVERLAP = 0.8
_SHARED_HEADINGS = 0.7
_TOTALS_AGREE = 2e-3
_SCALES = (1, 1e3, 1e6)  # a summary may be in thousands
_SMALLEST_PART = 0.02


def read_the_same_cells(one: Trial, other: Trial) -> bool:
    if [each.grid for each in one.sources] != [each.grid for each in other.sources]:
        return False
    own, theirs = _cells(one), _cells(other)
    return 2 * len(own & theirs) > min(len(own), len(theirs)) > 0


def is_a_weaker_part_of(part: Trial, whole: Trial) -> bool:
    """Its columns were weighed within the wider table too, and lost there."""
    if part.best is None or whole.best is None or len(part.sources + whole.sources) > 2:
        return False
    own, theirs = (each.first.reading.extent.value for each in (part, whole))
    is_within = own.first_row == theirs.first_row and set(own.columns) < set(theirs.columns)
    is_weaker = part.best.points < whole.best.points - 2 * CLEAR_LEAD
    if part.best.forecast.name == whole.best.forecast.name:
        is_weaker |= part.best.actual.name != whole.best.actual.name
    return part.first.grid is whole.first.grid and is_within and is_weaker and whole.holds_up


def are_alike_in_form(one: Trial, other: Trial) -> bool:
    """As the sheets of two regions or two years are, of which the longer is no likelier."""
    own, theirs = ({each.name for each in trial.first.table.columns} for trial in (one, other))
    return len(own & theirs) >= _SHARED_HEADINGS * max(len(own), len(theirs))


def _cells(trial: Trial) -> set[tuple[int, int]]:
    if trial.table is None or trial.best is None:
        return set()
    origins = (
        trial.table.origin_of(each.column) for each in (trial.best.actual, trial.best.forecast)
    )
    return {
        cell
        for each in origins
        for cell in zip(
            each.rows[trial.scored].tolist(), each.columns[trial.scored].tolist(), strict=True
        )
    }


def summarises(summary: Trial, detail: Trial) -> bool:
    """It has fewer rows, which add up to the other's, are some of them, or draw on its sheet."""
    if balance(summary, detail):
        return False
    if summary.points < detail.points and _score_alike(summary, detail):
        return True
    if not 0 < len(summary.actuals) < len(detail.actuals) or summary.pairings is None:
        return False
    if detail.adds_up_a_ledger and len(summary.actuals) > _FIRST_VALUES:
        return False
    totals = summary.actuals.sum() * np.array(_SCALES)
    if np.isclose(totals, detail.actuals.sum(), _TOTALS_AGREE, 0).any():
        return True
    shares = totals / (detail.actuals.sum() or 1)
    if ((shares > _SMALLEST_PART) & (shares < 1)).any() and _has_its_groups(summary, detail):
        return True
    if is_an_extract(summary, detail):
        return True
    working = summary.best and summary.pairings.workings.of(summary.best.actual)
    sheets = {each.sheet for each in detail.sources}
    return bool(working and len(sheets) == 1 and sheets <= working.sheets)


def is_an_extract(part: Trial, whole: Trial) -> bool:
    """Its rows are some of the other's, as in a copy that has not been brought up to date."""
    if not (part.misses > 1 and len(part.actuals) < len(whole.actuals)):
        return False
    sides = ((part.actuals, whole.actuals), (part.planned, whole.planned))
    return all(np.isin(own, theirs).all() for own, theirs in sides)


def _score_alike(one: Trial, other: Trial) -> bool:
    """As a pivot table does with the rows that it sums."""
    sides = ((one.actuals, other.actuals), (one.planned, other.planned))
    is_as_long = len(one.actuals) == len(other.actuals) > 0
    return is_as_long and all(np.allclose(np.sort(own), np.sort(theirs)) for own, theirs in sides)


def _has_its_groups(summary: Trial, detail: Trial) -> bool:
    """It has a row for each label that the other has again and again, perhaps only to date."""
    assert summary.table is not None and detail.table is not None
    for own in summary.table.of_kind(Kind.TEXT)[:1]:
        names = tuple({own.label(row) for row in np.flatnonzero(summary.scored).tolist()})
        for column in detail.table.of_kind(Kind.TEXT) if len(names) == len(summary.actuals) else ():
            shared = column.labels.among(names).sum()
            is_repeated = 2 * len(column.labels) <= len(detail.actuals)
            if is_repeated and shared >= max(_SHARE_THAT_MUST_OVERLAP * len(names), _FIRST_VALUES):
                return True
    return False


def have_the_same_actuals(one: Trial, other: Trial) -> bool:
    if one.table is None or other.table is None or one.best is None or other.best is None:
        return False
    if not all(each.is_whole for each in (*one.sources, *other.sources)):
        return False
    own, theirs = one.best.actual.column, other.best.actual.column
    return matching_rows(one.table, own, other.table, theirs) is not None


def matching_rows(table: Table, actual: Column, other: Table, its_actual: Column) -> Ints | None:
    """For each row, the other table's row with the same actual, or -1. None if they differ.

    One table may begin later or end sooner, but both must list the actuals in the same order.
    """
    own_rows, their_rows = rows_with_actuals(table, actual), rows_with_actuals(other, its_actual)
    own, theirs = actual.values[own_rows], its_actual.values[their_rows]
    shifts = [0, *_starts_of(theirs, own), *(-each for each in _starts_of(own, theirs))]
    for shift in shifts:
        places = np.arange(max(shift, 0), min(len(own), len(theirs) + shift))
        agree = np.isclose(own[places], theirs[places - shift], 1e-6, 0)
        overlaps = len(places) >= _SHARE_THAT_MUST_OVERLAP * min(len(own), len(theirs))
        is_telling = len(np.unique(own[places])) >= _FIRST_VALUES
        if overlaps and is_telling and agree.mean() >= _SHARE_THAT_MUST_AGREE:
            rows = np.full(len(table), -1)
            rows[own_rows[places[agree]]] = their_rows[places[agree] - shift]
            return rows
    return None


def rows_with_actuals(table: Table, actual: Column) -> Ints:
    return np.flatnonzero(is_data(table.reasons) & ~np.isnan(actual.values))


def _starts_of(values: Floats, among: Floats) -> list[int]:
    if min(len(values), len(among)) < _FIRST_VALUES:
        return []
    runs = np.lib.stride_tricks.sliding_window_view(among, _FIRST_VALUES)
    fits = np.isclose(runs, values[:_FIRST_VALUES], 1e-6, 0).all(axis=1)
    return list(np.flatnonzero(fits)[:_FIRST_VALUES].tolist())
