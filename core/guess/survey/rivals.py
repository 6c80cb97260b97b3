"""A sheet or a table for each method, all with the same actuals, makes several forecasts."""

from collections import Counter

import numpy as np

from core.decision import Decision
from core.formatting import listed, quoted
from core.guess.roles import clues
from core.guess.roles.forecasts import forecasts_beside
from core.guess.roles.pairings import Pairings
from core.guess.survey.kinship import matching_rows
from core.guess.survey.trials import Trial
from core.guess.vocabulary import figure_words, meaning_of_column
from core.read.structure import Structure
from core.reshape import Borrowed, Borrowing
from core.table import Column, Table

_CALLED_A_FORECAST = (clues.SAYS_FORECAST, clues.SAYS_METHOD, clues.HAS_ERROR_COLUMN)


def guess_borrowing(
    table: Table, structure: Structure, own: Trial, rivals: tuple[Trial, ...]
) -> Decision[Borrowing] | None:
    """`table` is the whole of what `own` was a trial of."""
    pairings = Pairings(table, structure)
    if (best := pairings.best) is None:
        return None
    at_home = [each.forecast.column for each in forecasts_beside(best, pairings)]
    forecasts = dict.fromkeys(at_home, own)
    for rival in rivals:
        assert rival.table is not None and rival.best is not None
        if rival.best.looks_ahead and not rival.best.has(*_CALLED_A_FORECAST):
            continue  # a method's level, which has seen the actual that it stands beside
        rows = matching_rows(table, best.actual.column, rival.table, rival.best.actual.column)
        for column in [] if rows is None else [each.take(rows) for each in rival.forecasts]:
            if not any(_is_a_repeat(column, each) for each in forecasts):
                forecasts[column] = rival
    if len(forecasts) == len(at_home):
        return None
    names = _names(forecasts)
    places = {column: _place(trial, forecasts) for column, trial in forecasts.items()}
    borrowed = (
        Borrowed(each, names[each], places[each]) for each in forecasts if each not in at_home
    )
    borrowing = Borrowing(tuple(borrowed), tuple((each.name, names[each]) for each in at_home))
    others = listed([quoted(each) for each in dict.fromkeys(places.values())])
    why = f"{others} have the same actuals, so their forecasts are put side by side."
    return Decision(borrowing, why)


def _is_a_repeat(one: Column, other: Column) -> bool:
    """Smoothing with an alpha of 1 is the naive forecast, but a method of its own."""
    meanings = meaning_of_column(one), meaning_of_column(other)
    naive = [each.says(figure_words.NAIVE) for each in meanings]
    are_two_methods = naive[0] != naive[1] and all(each.names_a_method for each in meanings)
    return not are_two_methods and _are_the_same(one, other)


def _are_the_same(one: Column, other: Column) -> bool:
    """A sheet that compares the methods may have their forecasts rounded."""
    both = ~np.isnan(one.values + other.values)
    rounding = max(0 if each.places is None else 0.5 * 10.0**-each.places for each in (one, other))
    slack = rounding if one.places != other.places else 0
    return bool(both.any() and np.allclose(one.values[both], other.values[both], 1e-4, slack))


def _place(trial: Trial, forecasts: dict[Column, Trial]) -> str:
    """Its sheet or, where that has several of the tables, its title or its first row."""
    source = trial.sources[-1]
    if sum(each.sources[-1].sheet == source.sheet for each in set(forecasts.values())) == 1:
        return source.sheet.strip()
    return source.title or f"{source.sheet} row {source.area.top}".strip()


def _names(forecasts: dict[Column, Trial]) -> dict[Column, str]:
    """By its heading where that names its method or sets it apart, and otherwise by its place."""
    headings = Counter(each.name.casefold() for each in forecasts)
    sizes = Counter(forecasts.values())
    names = {}
    for column, trial in forecasts.items():
        place = _place(trial, forecasts)
        is_telling = meaning_of_column(column).names_a_method or sizes[trial] > 1
        if headings[column.name.casefold()] == 1 and is_telling:
            names[column] = column.name
        else:
            names[column] = place if sizes[trial] == 1 else f"{place}: {column.name}"
    return names
