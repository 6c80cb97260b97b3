"""Choose each sheet's layout. Columns that the user has named show which one they have in mind."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from core.align import calendar_grain, derived_kind
from core.decision import Decision
from core.guess.layout.across import guess_periods_across
from core.guess.layout.items_across import guess_items_across
from core.guess.layout.lags_across import check_has_actuals, guess_lags_across
from core.guess.layout.pairs import find_pairs
from core.guess.layout.period_headings import read_heading
from core.guess.layout.scenarios import MOST_SCENARIOS, guess_scenarios
from core.guess.layout.series_in_rows import may_have_series_in_rows, series_in_rows
from core.guess.roles import clues
from core.guess.roles.pairings import Pairings
from core.problems import Answer, Question
from core.read.structure import NO_STRUCTURE, Structure
from core.records import record
from core.reshape import Layout, Unfolding, laid_out, unfold
from core.setup import Duplicates, Input, Setup
from core.steps import Steps
from core.table import BLANK, Column, Kind, Table

_MOST_WORDS_FOR_A_SERIES = 10  # a longer label describes a record


def guess_layouts(
    tables: Sequence[Table],
    structure: Structure,
    setup: Setup,
    steps: Steps,
    is_stacked: bool = False,
) -> list[Layout]:
    """For one table with both actuals and forecasts, or for one of each.

    The work that this takes is kept within `steps`, by each input's place, for applying them.
    If the table with the forecasts `is_stacked`, its name may yet give it a date.
    """
    if len(tables) == 1:
        return [_of_one_sheet(tables[0], structure, setup, steps, is_stacked)]
    duplicates = setup.matching.duplicates
    layouts: list[Layout] = []
    sides: list[Table] = []
    for place, table in enumerate(tables):
        layout = _of_a_side(table, place, setup, sides[0] if place else None, steps)
        layouts.append(
            _with_lags(layout, table, place, setup, steps, is_stacked) if place else layout
        )
        sides.append(laid_out(table, layouts[-1], duplicates, steps.within(place)))
    for place, name in enumerate(("Actual", "Forecast")):
        if setup.input(place).layout != "plain":
            items = steps.within(place).run(
                guess_items_across, sides[place], sides[1 - place], name
            )
            layouts[place] = replace(layouts[place], items_across=items)
    return layouts


def guess_layout_like(
    table: Table, model: Layout, place: int, is_apart: bool, setup: Setup, steps: Steps
) -> Layout:
    """For another table of a stack, which has periods, items and scenarios of its own."""
    input, own = setup.input(place).of_one_table, steps.within(place)
    if model.has_series_in_rows:
        return own.run(series_in_rows, table, input)
    name, layout = ("Actual", "Forecast")[place] if is_apart else "Value", Layout()
    if model.periods_across or (is_apart and input.layout is None):
        across = own.run(guess_periods_across, table, input, name)
        if across is None and model.periods_across and any(map(read_heading, table.columns)):
            across = steps.run(guess_periods_across, table, replace(input, layout="across"), name)
        layout = Layout(across)
    unfolded = laid_out(table, layout, None, own)
    if model.scenarios and unfolded.find(column := model.scenarios.value.column):
        actual = None if is_apart else _actual_beside_a_forecast(unfolded, NO_STRUCTURE, own)
        told = replace(input, scenario=column)
        layout = replace(
            layout, scenarios=own.run(guess_scenarios, unfolded, told, place > 0, actual)
        )
    if model.lags_across:
        layout = _with_lags(layout, table, place, setup, steps, is_stacked=True)
    if model.items_across:
        items = steps.run(_table_of, model.items_across.value.headings)
        so_far = _tried(table, layout, setup, own)
        layout = replace(layout, items_across=own.run(guess_items_across, so_far, items, name))
    return layout


def _table_of(column: Column) -> Table:
    return Table((column,), np.arange(column.size), np.zeros(column.size, np.int8))


def guess_pairs(table: Table, setup: Setup, steps: Steps) -> Decision[Unfolding] | None:
    """Comes after matching, since each pair can have a column in each of two files."""
    layout = setup.inputs[0].layout
    # A set-up that was saved with such pairs names the columns that they make.
    told = layout == "pairs" or (setup.chosen.actual == "Actual" and not table.find("Actual"))
    pairs = None if layout == "plain" else steps.run(find_pairs, table, told)
    if pairs is None:
        if layout == "pairs":
            raise _does_not_fit(0)
        return None
    paired = steps.run(unfold, table, pairs.value)
    return pairs if layout or _intended([paired, table], setup) == 0 else None


def _of_one_sheet(
    table: Table, structure: Structure, setup: Setup, steps: Steps, is_stacked: bool
) -> Layout:
    """Of the layouts that its shape allows, the first whose result holds up."""
    input, own = setup.inputs[0], steps.within(0)
    likeliest = _likeliest(table, structure, 0, input, own)
    lagged = _with_lags(likeliest, table, 0, setup, steps, is_stacked)
    if lagged.lags_across is not None:
        return lagged
    if input.layout:
        return likeliest
    found = likeliest.scenarios
    others = [Decision(each, found.why) for each in found.runners_up] if found else []
    layouts = [likeliest, *(replace(likeliest, scenarios=e) for e in (*others, None)), Layout()]
    if may_have_series_in_rows(table):
        layouts.append(own.run(series_in_rows, table, input))
    if len(layouts := list(dict.fromkeys(layouts))) == 1:
        return likeliest
    results = _Results(table, structure, setup, steps)
    if setup.chosen.actual or setup.chosen.forecasts or _label_names(setup):
        named = [each for each in layouts if _has_values(results.table(each), setup)]
        whole = [each for each in named if _has_all(results.table(each), _label_names(setup))]
        layouts = whole or named or layouts
        if setup.chosen.actual and setup.chosen.forecasts:
            return next(filter(results.has_no_repeats, layouts), layouts[0])
    holding = [each for each in layouts[:1] if len(layouts) == 1] or filter(
        results.holds_up, layouts
    )
    return next(iter(holding), layouts[0])


@record(eq=False)
class _Results:
    """What each layout makes of a table."""

    plain: Table
    structure: Structure
    setup: Setup
    steps: Steps

    def has_no_repeats(self, layout: Layout) -> bool:
        try:
            self._laid_out(layout, self.setup.matching.duplicates)
        except Question:
            return False
        return True

    def _laid_out(self, layout: Layout, duplicates: Duplicates | None) -> Table:
        own = self.steps.within(0)
        return laid_out(
            self.plain, layout, duplicates, own.within("rows") if layout.has_series_in_rows else own
        )

    def table(self, layout: Layout) -> Table:
        """Repeated rows are added up here, and asked about only if the layout is chosen."""
        table = self._laid_out(
            layout, self.setup.matching.duplicates if self.has_no_repeats(layout) else "sum"
        )
        pairs = guess_pairs(table, self.setup, self.steps)
        return table if pairs is None else self.steps.run(unfold, table, pairs.value)

    def holds_up(self, layout: Layout) -> bool:
        """Rows are taken for series only on strong evidence: "Pension plan" is no forecast."""
        best = self.steps.within(0).run(Pairings, self.table(layout), self.structure).best
        if best is None or not best.fit.rows:
            return False
        if not layout.has_series_in_rows:
            return best.points >= clues.ENOUGH
        words = max(len(each.name.split()) for each in (best.actual, best.forecast))
        return best.points >= clues.AMPLE and words <= _MOST_WORDS_FOR_A_SERIES


def _of_a_side(
    table: Table, place: int, setup: Setup, actuals: Table | None, steps: Steps
) -> Layout:
    input, own = setup.input(place).of_one_table, steps.within(place)
    layout = _likeliest(table, None, place, input, own)
    if layout.scenarios is None or layout.scenarios.by_user:
        return layout
    without = replace(layout, scenarios=None)
    unfolded = laid_out(table, without, None, own)
    is_key = _is_a_key(unfolded, layout.scenarios.value.column, setup, actuals)
    return without if is_key else layout


def _with_lags(
    layout: Layout, table: Table, place: int, setup: Setup, steps: Steps, is_stacked: bool
) -> Layout:
    """Unless the user has named one of those columns, or versions, as a forecast of its own."""
    input, own = setup.input(place).of_one_table, steps.within(place)
    if input.layout not in (None, "lags"):
        return layout
    table = _tried(table, layout, setup, own)
    actual = None if place else setup.chosen.actual
    lags = own.run(guess_lags_across, table, input, actual, place > 0, is_stacked)
    if lags is None:
        if input.layout == "lags":
            raise _does_not_fit(place)
        return layout
    unfolded = {name for each in lags.value.series for name in each.columns}
    named = filter(None, map(table.find, setup.chosen.forecasts))
    if not lags.by_user and any(each.name in unfolded for each in named):
        return layout
    if place == 0:
        check_has_actuals(lags.value, table)
    return replace(layout, lags_across=lags)


def _tried(table: Table, layout: Layout, setup: Setup, steps: Steps) -> Table:
    """Repeated rows are added up here, and asked about only once the layout is chosen."""
    try:
        return laid_out(table, layout, setup.matching.duplicates, steps)
    except Question:
        return laid_out(table, layout, "sum", steps)


def _likeliest(
    table: Table, structure: Structure | None, place: int, input: Input, steps: Steps
) -> Layout:
    """With no `structure`, the table has only the actuals or, in second place, the forecasts."""
    if input.layout == "rows":
        layout = steps.run(series_in_rows, table, input)
    elif input.layout in ("plain", "pairs"):
        return Layout()
    else:
        value_name = "Value" if structure else ("Actual", "Forecast")[place]
        across = steps.run(guess_periods_across, table, input, value_name)
        unfolded = laid_out(table, Layout(across), None, steps)
        actual = _actual_beside_a_forecast(unfolded, structure, steps) if structure else None
        layout = Layout(across, steps.run(guess_scenarios, unfolded, input, place > 0, actual))
    needed = layout.scenarios if input.layout == "scenario" else layout.periods_across
    if input.layout not in (None, "lags") and not needed:
        raise _does_not_fit(place)
    return layout


def _actual_beside_a_forecast(table: Table, structure: Structure, steps: Steps) -> str | None:
    best = steps.run(Pairings, table, structure).best if table.of_kind(Kind.TEXT) else None
    return best.actual.name if best and best.points >= clues.ENOUGH else None


def _does_not_fit(place: int) -> Question:
    return Question(
        "The sheet does not fit the layout that is chosen.",
        "Choose another layout, or check that the heading row is right.",
        "layout",
        (Answer.of("Work it out", "layout", None),),
    ).about_input(place)


def _intended(tables: Sequence[Table], setup: Setup) -> int:
    """The first that has every named column, else the first with the named figures, else 0."""
    fitting = [at for at, table in enumerate(tables) if _has_values(table, setup)]
    best = (at for at in fitting if _has_all(tables[at], _label_names(setup)))
    return next(best, fitting[0] if fitting else 0)


def _is_a_key(table: Table, name: str, setup: Setup, other_side: Table | None) -> bool:
    """A column that is filtered on picks rows, and one that the other side has too matches them."""
    column = table[name]
    named = (*(rule.column for rule in setup.scope.where), *(setup.matching.match or ()))
    if any(table.find(each.rpartition("=")[2]) is column for each in named):
        return True
    if other_side is None or len(column.labels) > MOST_SCENARIOS:
        return False
    labels = tuple(each for each in column.labels.names.to_pylist() if each != BLANK)
    return any(each.labels.among(labels).sum() > 1 for each in other_side.of_kind(Kind.TEXT))


def _has_values(table: Table, setup: Setup) -> bool:
    return _has_all(table, filter(None, (setup.chosen.actual, *setup.chosen.forecasts)))


def _label_names(setup: Setup) -> list[str]:
    filtered = (each.column for each in (*setup.scope.where, *setup.scope.focus))
    names = (*setup.breakdown.by, *setup.breakdown.level, *(setup.history.item or ()), *filtered)
    return [name for name in names if not (calendar_grain(name) or derived_kind(name))]


def _has_all(table: Table, names: Iterable[str]) -> bool:
    return all(table.find(name) for name in names)
