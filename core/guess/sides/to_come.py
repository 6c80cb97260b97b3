"""Periods that have not happened yet, though their actual's cell has something in it."""

from collections.abc import Iterator

import numpy as np

from core.align import Adjustment, Roles
from core.arrays import Flags, Ints
from core.formatting import quoted, sentence_case
from core.guess.vocabulary import Role, figure_words, label_words, role_of
from core.notices import Notice, Reason
from core.parse import places_of
from core.problems import Answer, Question
from core.setup import PlaceholderZeros
from core.table import Column, Kind, is_scored

HARDLY = 0.01  # a chance
_MOST_STATUSES = 12
_ROWS_SAMPLED, _FEWEST_TO_TELL = 400, 6
_LONGEST_WORKSHEET = 20_000  # rows
_FAR_ABOVE = 3  # times a count of periods, that the figures are


def still_to_come(roles: Roles, rows: Ints, text: str, way_back: str) -> Adjustment:
    assert roles.actual is not None
    notice = Notice("still-to-come", text, rows, Answer.of(way_back, "placeholder_zeros", "keep"))
    return Adjustment(roles.actual.name, notice, blanks=rows, reason=Reason.STILL_TO_COME)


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
            yield still_to_come(roles, rows, text, "The zeros are real")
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
    actual, when = roles.actual.values, places_in_time(roles)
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
        if len(rows) and missed.any() and (look_calculated or (copies > 2 and chance < HARDLY / 5)):
            named = sentence_case(roles.table.rows_named(rows))
            text = (
                f"{named}: the actual is a copy of the forecast, so it is taken as still to come."
            )
            back = Answer.of("It is real", "skip_closed", False)
            notice = Notice("still-to-come", text, rows, back)
            yield Adjustment(roles.actual.name, notice, blanks=rows, reason=Reason.STILL_TO_COME)
            return


def sums_standing_still(roles: Roles, told: PlaceholderZeros | None) -> Iterator[Adjustment]:
    """A running sum that ends by repeating itself may be adding up months that are yet to come."""
    assert roles.actual is not None
    if told == "keep" or not roles.is_series or not figure_words.TO_DATE.within(roles.actual.name):
        return
    actual, planned, when = roles.actual.values, roles.forecasts[0].values, places_in_time(roles)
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
    yield still_to_come(roles, still, text, "Nothing was added")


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
        > _FAR_ABOVE * steps
    ):
        named = sentence_case(roles.table.rows_named(last))
        text = f"{named}: {quoted(roles.actual.name)} only counts the periods still to come."
        yield still_to_come(roles, last, text, "The figures are real")


def places_in_time(roles: Roles) -> Ints:
    return np.arange(len(roles.table)) if roles.time is None else roles.time.periods.codes
