"""Find the columns of two tables that say when: their periods, and when forecasts were made."""

import numpy as np

from core.align import lags_between
from core.guess.roles.time import guess_lag_column, guess_made, guess_time, time_candidates
from core.guess.vocabulary import calendar_words
from core.parse import fold
from core.reshape import has_figures
from core.setup import ChosenColumns
from core.table import Column, Kind, Table, combine, key_of, spread_rows, steps_of

_MOST_ASTRAY = 0.02  # of the rows, in another month than that of their date


def periods_of(
    actuals: Table, forecasts: Table, chosen: ChosenColumns
) -> tuple[Column | None, Column | None]:
    """A side that has the other's column of periods, beside its own dates, is matched on that."""
    own, theirs = _time_of(actuals, chosen), _time_of(forecasts, chosen)
    if own is None or theirs is None or chosen.time or fold(own.name) == fold(theirs.name):
        return own, theirs
    if twin := _twin_of(theirs, actuals, own):
        return twin, theirs
    return own, _twin_of(own, forecasts, theirs) or theirs


def _twin_of(wanted: Column, table: Table, dates: Column) -> Column | None:
    """Unless it only gives the months or weeks of the `dates`, which say more."""
    named = (each for each in time_candidates(table) if fold(each.name) == fold(wanted.name))
    twin = next(named, None)
    if twin is None or dates.periods.grain is None or twin.periods.yearless:
        return None
    grain = twin.periods.grain
    if grain is None:
        return (
            twin if wanted.periods.grain is None and not _numbers_the_months(twin, dates) else None
        )
    if grain == dates.periods.grain or calendar_words.FISCAL.within(twin.name):
        return twin
    if grain not in ("month", "quarter"):
        return None
    rows = spread_rows(len(table))
    lags = lags_between(dates.periods.take(rows), twin.periods.take(rows))
    return twin if (np.abs(lags) > 0).mean() > _MOST_ASTRAY else None


def _numbers_the_months(column: Column, dates: Column) -> bool:
    """A row with no date, such as a total, has no say."""
    rows, codes = spread_rows(column.size), dates.periods.codes
    rows = rows[codes[rows] >= 0]
    months = steps_of(dates.periods.points, "month")[codes[rows]] % 12 + 1
    return column.kind is Kind.NUMBER and bool((column.values[rows] == months).all())


def lag_of(forecasts: Table, time: Column | None, chosen: ChosenColumns) -> Column | None:
    return (
        _named(forecasts, chosen.lag_column)
        or _named(forecasts, chosen.made)
        or guess_lag_column(forecasts)
        or guess_made(forecasts, time)
    )


def unnamed_snapshots(
    forecasts: Table, time: Column | None, pairs: list[tuple[Column, Column]]
) -> tuple[Column, Column] | None:
    """When forecasts were made and what they are for, if two dates tell their repeats apart."""
    if time is None or time.periods.grain is None:
        return None
    labels = [theirs for _, theirs in pairs]
    others = [
        each for each in forecasts.of_kind(Kind.DATE) if each is not time and each not in labels
    ]
    others = [each for each in others if each.periods.grain and each.name not in time.made_from]
    if not others:
        return None
    rows = np.flatnonzero(has_figures(forecasts))

    def distinct(*dates: Column) -> int:
        return combine([key_of(each).take(rows) for each in (*labels, *dates)], len(rows)).count

    for other in others if distinct(time) < len(rows) else ():
        if distinct(other) < distinct(time, other) == len(rows):
            for made, target in ((other, time), (time, other)):
                lags = lags_between(made.periods.take(rows), target.periods.take(rows))
                if (lags > 0).sum() > 4 * (lags < 0).sum():
                    return made, target
    return None


def _time_of(table: Table, chosen: ChosenColumns) -> Column | None:
    """The chosen name is one side's; on the other it can be a mere part, as Month beside Year."""
    named, guessed = _named(table, chosen.time), guess_time(table, (chosen.made, chosen.lag_column))
    if named is None or table.period_column or (guessed and named.name in guessed.made_from):
        return guessed
    return named


def _named(table: Table, name: str | None) -> Column | None:
    return table.find(name) if name else None
