"""Numbers that stand for no figure: −99 for a missing one, and 0 for one that is not there yet."""

from collections.abc import Iterator

import numpy as np

from core.align import Adjustment, Roles
from core.arrays import Flags, Floats, Ints
from core.formatting import count, number, quoted, sentence_case
from core.guess.vocabulary import Role, figure_words, label_words, role_of
from core.notices import Notice, Reason
from core.parse import places_of
from core.problems import Answer, Question
from core.records import record
from core.setup import PlaceholderZeros
from core.table import Column, Kind, is_scored, spread_rows

_SENTINELS = frozenset(
    sign * value
    for sign in (1, -1)
    for value in (99, 99.9, 99.99, 999, 999.9, 999.99, 9999, 9999.9, 99999, 999999, 32768)
)
_FAR_OUT = 3  # times the spread of all the other figures
# The chance that a run of zeros is real: below the first it is left out, and below the second
# the user is asked.
_HARDLY, _DOUBTFUL = 0.01, 0.05
_OF_EACH_SIGN = 0.15
_MOST_STATUSES = 12
_LONGEST_WORKSHEET = 20_000  # rows
_ROWS_SAMPLED, _FEWEST_TO_TELL = 400, 6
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
        if chance >= _HARDLY or min((earlier < 0).mean(), (earlier > 0).mean()) > _OF_EACH_SIGN:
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
    back = Answer.of("The zeros are real", "placeholder_zeros", "keep")
    notice = Notice("still-to-come", text, run.rows, back)
    yield Adjustment(roles.actual.name, notice, blanks=run.rows, reason=Reason.STILL_TO_COME)


def _chance_where_much_was_expected(roles: Roles, run: _Run, planned: Floats) -> float:
    """Solar power is 0 every night, as its forecast knows, but not at noon."""
    assert roles.actual is not None
    is_much = planned > planned[run.earlier].mean()
    if run.chance < 1 or 4 * np.count_nonzero(planned[run.earlier] == 0) < run.earlier.sum():
        return 1.0
    by_day = _closing_zeros(roles, np.where(is_much, roles.actual.values, np.nan), backwards=False)
    return 1.0 if by_day is None else by_day.chance


def sums_standing_still(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """A running sum that ends by repeating itself may be adding up months that are yet to come."""
    assert roles.actual is not None
    if told == "keep" or not roles.is_series or not figure_words.TO_DATE.within(roles.actual.name):
        return
    actual, planned, when = roles.actual.values, roles.forecasts[0].values, _periods_of(roles)
    rows = np.flatnonzero(is_scored(roles.table.reasons) & ~np.isnan(actual + planned))
    if len(rows) < _FEWEST_TO_TELL or (np.diff(when[rows]) <= 0).any():
        return
    moves = np.flatnonzero(np.diff(actual[rows]))
    still = rows[moves[-1] + 2 :] if len(moves) else rows[:0]
    if len(still) < 2 or not actual[still[0]] or not np.ptp(planned[still]):
        return
    named = roles.table.rows_named(still)
    if told is None:
        raise Question(
            f"{quoted(roles.actual.name)} stops growing ({named}). Is that still to come?",
            "A running sum repeats itself in periods that have not happened yet.",
            "placeholder_zeros",
            (
                Answer.of("It is still to come", "placeholder_zeros", "skip"),
                Answer.of("Nothing was added", "placeholder_zeros", "keep"),
            ),
        )
    text = f"{sentence_case(named)}: the running sum stands still, and they are still to come."
    back = Answer.of("Nothing was added", "placeholder_zeros", "keep")
    notice = Notice("still-to-come", text, still, back)
    yield Adjustment(roles.actual.name, notice, blanks=still, reason=Reason.STILL_TO_COME)


def steps_ahead(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """Below the last actual, a worksheet may count 1, 2, 3 for its forecasts' formulas to use."""
    assert roles.actual is not None
    actual = roles.actual.values
    if told == "keep" or not roles.is_series or len(actual) > _LONGEST_WORKSHEET:
        return
    rows = np.flatnonzero(is_scored(roles.table.reasons) & ~np.isnan(actual))
    steps = int(np.clip(actual[rows[-1]], 0, len(rows))) if len(rows) else 0
    earlier, last = rows[: len(rows) - steps], rows[len(rows) - steps :]
    if not 1 < steps <= len(earlier) or (actual[last] != np.arange(1, steps + 1)).any():
        return
    if (
        min(np.abs(actual[earlier]).min(), *np.abs(roles.forecasts[0].values[last]))
        > _FAR_OUT * steps
    ):
        named = sentence_case(roles.table.rows_named(last))
        text = f"{named}: {quoted(roles.actual.name)} only counts the periods still to come."
        back = Answer.of("The figures are real", "placeholder_zeros", "keep")
        notice = Notice("still-to-come", text, last, back)
        yield Adjustment(roles.actual.name, notice, blanks=last, reason=Reason.STILL_TO_COME)


def zeros_not_begun(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """Another column may show that the rows with an actual of 0 have not happened yet."""
    assert roles.actual is not None
    actual = roles.actual.values
    for column in () if told == "keep" else roles.table.columns:
        if (waiting := _rows_not_begun(column)) is None:
            continue
        waiting &= is_scored(roles.table.reasons) & ~np.isnan(actual)
        if waiting.any() and not actual[waiting].any() and np.nan_to_num(actual).any():
            rows = np.flatnonzero(waiting)
            text = (
                f"{sentence_case(roles.table.rows_named(rows))}: the actual is 0, and "
                f"{quoted(column.name)} shows that it is still to come."
            )
            back = Answer.of("The zeros are real", "placeholder_zeros", "keep")
            notice = Notice("still-to-come", text, rows, back)
            yield Adjustment(roles.actual.name, notice, blanks=rows, reason=Reason.STILL_TO_COME)
            return


def _rows_not_begun(column: Column) -> Flags | None:
    """Those with a status such as "Not started", or without an actual date."""
    if column.kind is Kind.DATE and role_of(column.name) is Role.ACTUAL:
        return ~column.filled
    if column.kind is not Kind.TEXT or len(column.labels) > _MOST_STATUSES:
        return None
    says_so = np.array(list(map(label_words.NOT_YET.are_all_of, column.labels.names.to_pylist())))
    return np.asarray(says_so[column.labels.codes]) if says_so.any() else None


def copies_to_come(roles: Roles) -> Iterator[Adjustment]:
    """Periods that have not happened yet may have the forecast itself in place of an actual."""
    assert roles.actual is not None
    if not roles.is_series:
        return
    actual, when = roles.actual.values, _periods_of(roles)
    known = is_scored(roles.table.reasons) & ~np.isnan(actual)
    latest = np.flatnonzero(known & (when == (when if known.all() else when[known]).max(initial=0)))
    for column in roles.forecasts:
        if (np.abs(column.values[latest] - actual[latest]) > 0).any():
            continue
        copied = (column.values == actual) & is_scored(roles.table.reasons)
        missed = (np.abs(column.values - actual) > 0) & is_scored(roles.table.reasons)
        last = when.max(where=missed, initial=-1)
        rows = np.flatnonzero(copied & (when > last) & (actual != 0))
        hits = np.count_nonzero(copied & (when <= last))
        # Rows that merely repeat one another are no further evidence.
        copies = len(np.unique(np.column_stack([when[rows], actual[rows]]), axis=0))
        chance = ((hits + 1) / (hits + missed.sum() + 1)) ** copies
        places = places_of(actual[missed][:_ROWS_SAMPLED])
        look_calculated = places is not None and (actual[rows].round(places) != actual[rows]).any()
        if (
            len(rows)
            and missed.any()
            and (look_calculated or (copies > 2 and chance < _HARDLY / 5))
        ):
            named = sentence_case(roles.table.rows_named(rows))
            text = (
                f"{named}: the actual is a copy of the forecast, so it is taken as still to come."
            )
            back = Answer.of("It is real", "skip_closed", False)
            notice = Notice("still-to-come", text, rows, back)
            yield Adjustment(roles.actual.name, notice, blanks=rows, reason=Reason.STILL_TO_COME)
            return


def _periods_of(roles: Roles) -> Ints:
    return np.arange(len(roles.table)) if roles.time is None else roles.time.periods.codes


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
        if run is None or run.chance >= _HARDLY or len(run.rows) < 2:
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
    when = _periods_of(roles)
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
