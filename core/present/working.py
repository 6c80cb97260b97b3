"""How a metric's figure comes about: every row's part in it, and then the sums."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from core.align import Rows
from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import Metric, Need
from core.evaluate.range_terms import OfRange, RangePart
from core.evaluate.terms import Term
from core.evaluate.tracking import tracking
from core.formatting import count, number
from core.present import wording
from core.present.blocks import Remark
from core.present.listing import Field, Listing, listing_of
from core.present.score_tables import label_fields, metric_field
from core.present.sheet_rows import row_field
from core.table import spread_rows

_PLACES_OF_PERCENTAGES = 3  # so that the column adds up to the total below it
# Each term's column heading, and the terms to show before it.
_STEPS: dict[Term, tuple[str, tuple[Term, ...]]] = {
    "actual": ("Actual", ()),
    "forecast": ("Forecast", ()),
    "base": ("Size of the {base}", ()),
    "error": ("Error", ()),
    "absolute_error": ("Absolute error", ("error",)),
    "squared_error": ("Squared error", ("error",)),
    "percent_error": ("% error", ("error",)),
    "absolute_percent_error": ("Absolute % error", ("error", "absolute_error")),
    "symmetric_percent_error": ("Symmetric % error", ("error", "absolute_error")),
    "scaled_error": ("Scaled error", ("error", "absolute_error")),
    "scaled_squared_error": ("Scaled squared error", ("error", "squared_error")),
    "pinball": ("Pinball loss", ()),
    "interval_score": ("Interval score", ("pinball",)),
}
_RANGE_STEPS: dict[RangePart, tuple[str, tuple[RangePart, ...]]] = {
    "lower": ("Lower bound", ()),
    "upper": ("Upper bound", ()),
    "inside": ("Inside (1 for yes)", ("lower", "upper")),
    "width": ("Width", ("lower", "upper")),
    "outside": ("Distance outside", ()),
    "winkler": ("Winkler score", ("lower", "upper", "width", "outside")),
}


def working(metric: Metric, analysis: Analysis, forecast: int, value: float) -> Listing:
    if analysis.setup.formula.average == "items" and len(analysis.items) > 1:
        return _by_item(metric, analysis, forecast, value)
    rows = analysis.rows
    running = tracking(analysis, forecast) if metric.key == "TS" else None
    terms: list[Term] = [] if running else ["actual", "forecast"]  # or it would be too wide to see
    terms += [each for _, last in metric.needs for each in (*_described(last)[1], last)]
    if not analysis.has_point:
        terms.remove("forecast")

    def values_of(term: Term, places: Ints | slice) -> Floats:
        return analysis.terms(forecast, places)[term]

    fields = [row_field(rows.roles, [forecast], rows)]
    for term in dict.fromkeys(terms):
        fields.append(
            _field(_heading(term, analysis), rows, partial(values_of, term), "percent" in term)
        )
    listed = rows.positions
    if running:
        columns = {
            "Errors so far": running.total_error,
            "MAD so far": running.mean_miss,
            "TS so far": running.signal,
        }
        fields += [_field(title, rows, values.__getitem__) for title, values in columns.items()]
        listed = listed[running.order]
    lines = [_step(need, analysis, forecast) for need in metric.needs]
    formula = wording.formula(metric, analysis.setup)
    lines.append(f"So {metric.key} = {formula} = {wording.exactly(metric, value)}.")
    return Listing("The working", tuple(fields), listed, Remark("\n".join(lines)))


def _field(
    title: str, rows: Rows, values_at: Callable[[Ints | slice], Floats], percent: bool = False
) -> Field:
    """Worked out for one row at a time as it scrolls into view, and for all only to sort."""

    def cell(position: int) -> float | None:
        value = float(values_at(np.searchsorted(rows.positions, [position]))[0])
        return value if np.isfinite(value) else None

    def in_the_table() -> Floats:
        values = np.full(len(rows.table), np.nan)
        values[rows.scored] = values_at(slice(None))
        return values

    places = _PLACES_OF_PERCENTAGES if percent else None
    sample = Field.of_numbers(title, values_at(spread_rows(len(rows))), percent, places)
    return replace(sample, cell=cell, sort_keys=in_the_table)


def _by_item(metric: Metric, analysis: Analysis, forecast: int, value: float) -> Listing:
    items = analysis.items
    scores = analysis.group_scores(metric, forecast, items.grouping)
    scored = int(np.isfinite(scores).sum())
    fields = [*label_fields(items), metric_field(metric, scores, analysis)]
    total, mean = (wording.exactly(metric, each) for each in (float(np.nansum(scores)), value))
    caption = (
        f"Each item has its own {metric.key}: {wording.formula(metric, analysis.setup)}.\n"
        f"They add up to {total}, and {total} ÷ {number(scored)} = {mean}."
    )
    return listing_of("The working, item by item", fields, len(items), caption)


def _described(term: Term) -> tuple[str, tuple[Term, ...]]:
    if not isinstance(term, OfRange):
        return _STEPS[term]
    heading, before = _RANGE_STEPS[term.part]
    return heading, tuple(OfRange(each, term.level) for each in before)


def _heading(term: Term, analysis: Analysis) -> str:
    return _described(term)[0].format(base=analysis.setup.formula.percent_of)


def _step(need: Need, analysis: Analysis, forecast: int) -> str:
    statistic, term = need
    tally = analysis.tallies([need], forecast, analysis.whole)[need]
    value, rows = float(tally.values[0]), int(tally.rows[0])
    templates = {
        "mean": "Over all {rows}, “{column}” adds up to {total}, and {total} ÷ {count} = {result}.",
        "total": "Over all {rows}, “{column}” adds up to {result}.",
        "median": "Over all {rows}, “{column}” has a middle value of {result}.",
        "largest": "Over all {rows}, “{column}” has a largest value of {result}.",
        "variation": (
            "Over all {rows}, “{column}” has squared distances from its average that add up to "
            "{result}."
        ),
    }
    return templates[statistic].format(
        rows=count(rows, "row"),
        column=_heading(term, analysis),
        total=number(value * rows, 5),
        count=number(rows),
        result=number(value, 5),
    )
