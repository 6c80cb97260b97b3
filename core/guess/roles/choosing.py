"""Turn the Setup's column names into columns, guessing those that it leaves open."""

from collections.abc import Callable

from core.align import Roles
from core.decision import Decision, by_user
from core.guess.roles.figures import FiguresGuess, guess_figures
from core.guess.roles.pairings import Pairings
from core.guess.roles.time import guess_lag_column, guess_made, rows_are_in_order, time_candidates
from core.problems import Question
from core.read.structure import Structure
from core.setup import NONE, ChosenColumns
from core.table import Column, Kind, Table, Use

Guess = Decision[Column] | None


def guess_roles(table: Table, chosen: ChosenColumns, structure: Structure) -> Roles:
    """Guessed forecasts are in the table's order, until `with_lead` has put one first."""
    own = table.without_details  # an item's details say nothing of what happened, or when
    missing: list[Question] = []
    decisions: dict[str, Decision[object]] = {}

    def named(field: str, name: str) -> Column | None:
        try:
            return None if name == NONE else find_named(table, name, field)
        except Question as question:
            missing.append(question)
            return None

    def pick(field: str, name: str | None, guess: Callable[[], Guess]) -> Column | None:
        if name is not None:
            decisions[field] = by_user(name)
            return named(field, name)
        if (found := guess()) is None:
            return None
        others = tuple(each.name for each in found.runners_up)
        decisions[field] = Decision(found.value.name, found.why, others)
        return found.value

    columns = (named("forecasts", name) for name in chosen.forecasts)
    forecasts = tuple(dict.fromkeys(column for column in columns if column is not None))
    actual = pick("actual", chosen.actual, lambda: None)
    figures = FiguresGuess(None, forecasts)
    if actual is not None or chosen.actual is None:
        figures = guess_figures(Pairings(own, structure, actual, forecasts), actual, forecasts)
    if chosen.forecasts:
        decisions["forecasts"] = by_user(chosen.forecasts)
    time = pick("time", chosen.time, lambda: _time(own, chosen, figures.actual))
    stated = pick("lag_column", chosen.lag_column, lambda: None if chosen.made else _lag(own))
    made = pick("made", chosen.made, lambda: _made(own, time))
    weight = pick("weight", chosen.weight, lambda: None)
    measure = None if chosen.same_units or table.in_one_unit else table.measure_column
    return Roles(
        table,
        actual=figures.actual,
        forecasts=forecasts if chosen.forecasts else figures.forecasts,
        time=time,
        made=made,
        lag_column=stated,
        weight=weight,
        measure=None if measure is None else table[measure],
        on_offer=figures.on_offer,
        missing=missing[0] if missing else None,
        doubt=figures.doubt,
        notices=figures.notices,
        is_series=time is not None or chosen.time == NONE or rows_are_in_order(own),
        decisions=figures.decisions | decisions,
    )


def _time(table: Table, chosen: ChosenColumns, actual: Column | None) -> Guess:
    if not (candidates := time_candidates(table, (chosen.made, chosen.lag_column))):
        return None
    nearer = (each for each in candidates if _is_nearer(each, candidates[0], actual, table))
    best = max(nearer, key=lambda each: each.index or 0, default=candidates[0])
    others = [each for each in candidates if each is not best]
    why = "It holds dates." if best.kind is Kind.DATE else "It names periods."
    return Decision(best, why, tuple(others))


def _is_nearer(dates: Column, other: Column, actual: Column | None, table: Table) -> bool:
    """They lead the actual's own table, which an empty column parts from that of the `other`."""
    if actual is None or table.matched or dates.kind is not Kind.DATE or dates.use is Use.LAG:
        return False
    if other.index is None or dates.index is None or actual.index is None:
        return False
    used = {each.index for each in table.columns if each.kind is not Kind.EMPTY}
    return dates.index < actual.index and not used.issuperset(range(other.index, dates.index))


def _lag(table: Table) -> Guess:
    column = guess_lag_column(table)
    why = "Its heading says how far ahead each forecast was made."
    return Decision(column, why) if column else None


def _made(table: Table, time: Column | None) -> Guess:
    column = guess_made(table, time)
    why = "Its heading says so, and its dates come before the periods."
    return Decision(column, why) if column else None


def find_named(table: Table, name: str, field: str) -> Column:
    """Two files can use one heading, so a forecast's name is looked for on its own side first."""
    side = [each for each in table.columns if each.from_forecast_side == (field == "forecasts")]
    return table.find(name, side) or table.require(name, field)
