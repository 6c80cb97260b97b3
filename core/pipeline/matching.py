"""From a table of actuals and one of forecasts to one that has both, on the right calendar."""

from collections.abc import Mapping
from dataclasses import replace

from core import guess
from core.align import Roles
from core.decision import Decision
from core.outcome import Outcome
from core.reshape import (
    at_one_grain,
    brought_together,
    filtered_first,
    join,
    keyed,
    on_own_calendar,
)
from core.setup import ChosenColumns, Matching, Setup
from core.steps import Steps
from core.table import Table


def matched(outcome: Outcome, actuals: Table, forecasts: Table, steps: Steps) -> Table:
    setup, chosen, told = outcome.setup, outcome.setup.chosen, outcome.setup.matching
    guess.check_keys_calculated(actuals, forecasts)
    when = ChosenColumns(time=chosen.time, made=chosen.made, lag_column=chosen.lag_column)
    match = outcome.match = steps.run(
        guess.guess_match, actuals, forecasts, told.match, when, _about_calendars(told)
    )
    if match.value.doubt is not None:
        raise match.value.doubt
    sides = steps.run(keyed, actuals, forecasts, match.value)
    filters = steps.run(guess.filters_before_matching, sides, setup.scope.where, told.filter_first)
    sides = steps.run(filtered_first, sides, filters)
    ways = steps.run(guess.guess_ways, sides, told.duplicates, told.repeated_forecasts)
    guess.check_repeats(sides, ways, setup.scope.where)
    way = ways.forecasts if sides.finer else ways.actuals
    parts = steps.run(guess.guess_part_periods, sides, way, told.part_periods)
    _record(outcome, {**ways.decisions, **parts.decisions})
    notices = (*ways.notices, *parts.notices)
    return steps.run(join, sides, ways.actuals, ways.forecasts, parts.left_out, notices)


def on_its_calendar(table: Table, setup: Setup, steps: Steps) -> Table:
    """For a table that needed no matching, which would have seen to this."""
    told = _about_calendars(setup.matching)
    calendar = steps.run(guess.guess_own_calendar, table, setup.chosen.time, told)
    return table if calendar is None else steps.run(on_own_calendar, table, calendar)


def at_its_grain(roles: Roles, told: Matching, steps: Steps) -> Table:
    """Likewise, where the one table has finer actuals than forecasts."""
    grain = steps.run(guess.guess_one_grain, roles, told)
    return roles.table if grain is None else steps.run(at_one_grain, roles.table, grain)


def on_shared_rows(roles: Roles, told: Matching, steps: Steps) -> Table:
    """Likewise, where it has each side on rows of its own."""
    split = steps.run(guess.guess_split_rows, roles, told.duplicates)
    return roles.table if split is None else steps.run(brought_together, split)


def _about_calendars(told: Matching) -> Matching:
    """Without the choices of later steps, so that changing one of those redoes nothing here."""
    return replace(
        told, duplicates=None, repeated_forecasts=None, filter_first=(), part_periods=None
    )


def _record(outcome: Outcome, decisions: Mapping[str, Decision[object]]) -> None:
    assert outcome.match is not None
    match = outcome.match.value
    outcome.match = replace(
        outcome.match, value=replace(match, decisions={**match.decisions, **decisions})
    )
