"""Numbers that stand for no figure: −99 for a missing one, and 0 for one that is not there yet."""

from collections.abc import Iterator

import numpy as np

from core.align import Adjustment, Roles
from core.arrays import Flags, Floats, Ints
from core.formatting import count, number, quoted, sentence_case
from core.guess.sides.to_come import HARDLY, places_in_time, still_to_come
from core.notices import Notice
from core.problems import Answer, Question
from core.records import record
from core.setup import PlaceholderZeros
from core.table import Column, is_scored, spread_rows

_SENTINELS = frozenset(
    sign * value
    for sign in (1, -1)
    for value in (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999, 32768)
)
_FAR_OUT = 3  # times the spread of all the other figures
# The chance that a run of zeros is real: below HARDLY it is left out, and below this the user
# is asked.
_DOUBTFUL = 0.05
_OF_EACH_SIGN = 0.15
_FEWEST_TO_TELL = 6
_USUAL_SIZE = 0.25  # of the earlier forecasts; far smaller ones expected the zeros


def missing_values(roles: Roles, told: tuple[float, ...] | None) -> Iterator[Adjustment]:
    for column in roles.compared:
        for value in _sentinels_in(column, roles) if told is None else told:
            if len(rows := np.flatnonzero(column.values == value)):
                text = (
                    f"{number(value, 6)} in {quoted(column.name)} stands for a missing figure, in "
                    f"{count(len(rows), 'row')}."
                )
                back = Answer.of("It is a real figure", "missing", ())
                yield Adjustment(
                    column.name, Notice("missing-value", text, rows, back), blanks=rows
                )


def _sentinels_in(column: Column, roles: Roles) -> Iterator[float]:
    """One that is negative and far beyond every other figure is taken; any other is asked about."""
    for value in {np.fmin.reduce(column.values), np.fmax.reduce(column.values)} & _SENTINELS:
        is_it = column.values == value
        others = np.concatenate([each.values[~is_it] for each in roles.compared])
        beside = np.concatenate([each.values[is_it] for each in roles.compared])
        others = np.append(others, beside[beside != value])
        others = others[~np.isnan(others) & (others != value)]
        if len(others) < 4:
            continue
        gap = np.abs(others - value).min()
        if gap <= _FAR_OUT * np.ptp(others):
            continue
        if value > 0 or (value > -999 and is_it.sum() < 2):
            raise Question(
                f"In {quoted(column.name)}, does {number(value, 6)} mean that a figure is missing?",
                f"It is in {roles.table.rows_named(np.flatnonzero(is_it))}. All other figures lie "
                f"between {number(others.min())} and {number(others.max())}.",
                "missing",
                (
                    Answer.of("It means missing", "missing", (float(value),)),
                    Answer.of("It is a real figure", "missing", ()),
                ),
            )
        yield float(value)


@record(eq=False)
class _Run:
    """Zeros in every period after a column's last figure."""

    rows: Ints
    earlier: Flags  # the rows with a figure before them
    chance: float  # of such a run, going by those rows


def zeros_to_come(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    assert roles.actual is not None
    run = None if told == "keep" else _closing_zeros(roles, roles.actual.values, backwards=False)
    if run is None:
        return
    named = roles.table.rows_named(run.rows)
    if told is None:
        planned = np.nan_to_num(np.abs(roles.forecasts[0].values))
        expected = 0 < planned[run.rows].mean() < _USUAL_SIZE * planned[run.earlier].mean()
        chance = min(run.chance, _chance_where_much_was_expected(roles, run, planned))
        if chance >= _DOUBTFUL or expected or not (planned[run.rows].any() or len(run.rows) > 1):
            return
        earlier = roles.actual.values[run.earlier]
        # Among figures of both signs, such as temperatures, zero is an ordinary value.
        if chance >= HARDLY or min((earlier < 0).mean(), (earlier > 0).mean()) > _OF_EACH_SIGN:
            raise Question(
                f"{quoted(roles.actual.name)} ends in zero ({named}). Is that still to come?",
                "A period that has not happened yet often holds 0, and would count as a miss.",
                "placeholder_zeros",
                (
                    Answer.of("It is still to come", "placeholder_zeros", "skip"),
                    Answer.of("The actual was zero", "placeholder_zeros", "keep"),
                ),
            )
    text = f"{sentence_case(named)}: the last periods hold an actual of 0, and are still to come."
    yield still_to_come(roles, run.rows, text, "The zeros are real")


def _chance_where_much_was_expected(roles: Roles, run: _Run, planned: Floats) -> float:
    """Solar power is 0 every night, as its forecast knows, but not at noon."""
    assert roles.actual is not None
    is_much = planned > planned[run.earlier].mean()
    if run.chance < 1 or 4 * np.count_nonzero(planned[run.earlier] == 0) < run.earlier.sum():
        return 1.0
    by_day = _closing_zeros(roles, np.where(is_much, roles.actual.values, np.nan), backwards=False)
    return 1.0 if by_day is None else by_day.chance


def warm_up_zeros(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """A method that needs earlier rows has no forecast for the first, which is often typed as 0."""
    assert roles.actual is not None
    for column in () if told == "keep" else roles.forecasts:
        run = _closing_zeros(roles, column.values, backwards=True)
        if run is None or run.chance >= _DOUBTFUL:
            continue
        actuals = roles.actual.values[run.rows]
        if np.count_nonzero(np.nan_to_num(actuals)) > np.count_nonzero(actuals == 0):
            text = f"{quoted(column.name)} begins with 0, which is taken as no forecast yet."
            back = Answer.of("The zeros are real", "placeholder_zeros", "keep")
            notice = Notice("no-forecast-yet", text, run.rows, back)
            yield Adjustment(column.name, notice, blanks=run.rows)


def zeros_past_the_horizon(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """A forecast that ends in zeros while the actuals go on may have run out, or be a real miss."""
    assert roles.actual is not None
    for column in () if told == "keep" else roles.forecasts:
        run = _closing_zeros(roles, column.values, backwards=False)
        if run is None or run.chance >= HARDLY or len(run.rows) < 2:
            continue
        if not np.nan_to_num(roles.actual.values[run.rows]).all():
            continue
        named = roles.table.rows_named(run.rows)
        if told is None:
            raise Question(
                f"{quoted(column.name)} ends in zeros ({named}). Is there no forecast for them?",
                "Each would count as a miss of the whole actual.",
                "placeholder_zeros",
                (
                    Answer.of("There is no forecast", "placeholder_zeros", "skip"),
                    Answer.of("The forecast was zero", "placeholder_zeros", "keep"),
                ),
            )
        text = f"{quoted(column.name)} ends in zeros, which are taken as no forecast."
        back = Answer.of("The zeros are real", "placeholder_zeros", "keep")
        yield Adjustment(
            column.name, Notice("no-forecast-yet", text, run.rows, back), blanks=run.rows
        )


def _closing_zeros(roles: Roles, values: Floats, backwards: bool) -> _Run | None:
    if not roles.is_series or not (values == 0).any():
        return None
    when = places_in_time(roles)
    known = is_scored(roles.table.reasons) & (when >= 0) & ~np.isnan(values)
    when = when.max() - when if backwards else when
    has_figures = np.bincount(when[known & (values != 0)]) > 0
    rows = np.flatnonzero(known & (when >= len(has_figures)))
    if not has_figures.any() or not len(rows):
        return None
    earlier = known & (when < len(has_figures))
    # Nights and weekends make runs of zeros too.
    empty = (np.bincount(when[earlier]) > 0) & ~has_figures
    longest = np.diff(np.flatnonzero(np.append(True, ~empty))).max() - 1
    if 2 * longest >= len(np.unique(when[rows])):
        return _Run(rows, earlier, 1.0)
    return _Run(rows, earlier, _chance_of_a_zero(values[earlier]) ** len(rows))


def _chance_of_a_zero(values: Floats) -> float:
    """As often as there were any. Small counts can be 0 although none has been so far."""
    sizes = np.abs(values[spread_rows(len(values))])
    are_counts = (sizes == sizes.round()).all() and sizes.any()
    by_size = np.exp(-np.median(sizes) / 3) if are_counts else 0.0
    stay_far_from_zero = len(sizes) >= _FEWEST_TO_TELL and sizes.min() > _USUAL_SIZE * np.median(
        sizes
    )
    unseen = 1 / (len(values) + 2) ** (3 if stay_far_from_zero else 2)
    return float(max((values == 0).mean(), by_size, unseen))
