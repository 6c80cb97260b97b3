"""Recognise how a sheet is laid out, and turn it into a plain table."""

from core.prepare.across import unfold_periods
from core.prepare.pairs import stack_pairs
from core.prepare.scenario import spread_scenarios
from core.problems import Answer, Question
from core.setup import Layout, Setup
from core.tidy.table import Table

LAYOUT_NAMES: dict[Layout, str] = {
    "plain": "Side by side",
    "across": "Periods across",
    "scenario": "A scenario column",
    "pairs": "A pair per measure",
}


def lay_out(table: Table, setup: Setup, value_name: str = "Value") -> Table:
    """Layouts nest: months can run across rows that are labelled Actual and Forecast."""
    layout = setup.layout
    if layout in (None, "across"):
        table = unfold_periods(table, value_name, forced=layout == "across") or table
    if layout in (None, "across", "scenario"):
        forecasts_only, forced = value_name == "Forecast", layout == "scenario"
        table = spread_scenarios(table, setup.duplicates, forecasts_only, forced) or table
    return table


def pair_up(table: Table, setup: Setup) -> Table:
    """Comes after matching, since each pair can have a column in each of two files."""
    if setup.layout != "plain":
        table = stack_pairs(table) or table
    if setup.layout not in (None, "plain", table.layout) and not table.measure_column:
        raise Question(
            f"The sheet does not fit the layout “{LAYOUT_NAMES[setup.layout or 'plain']}”.",
            "Choose another layout, or check that the heading row is right.",
            "layout",
            (Answer("Work it out", "layout", None),),
        )
    return table


def names_fit(table: Table, setup: Setup) -> bool:
    names = [name for name in (setup.actual, *setup.forecasts) if name]
    return all(table.find(name) for name in names)
