"""A metric's card: its figure, what it means for these data, and the working."""

import math

from core.evaluate.analysis import Analysis
from core.evaluate.metrics import Metric, Need
from core.evaluate.terms import Term
from core.formatting import count, number, sentence_case
from core.present import wording
from core.present.blocks import Remark, Remarks
from core.present.listing import Field, Listing, listing_of
from core.present.page import Card
from core.present.sheet_rows import row_field

_ROWS_WORKED = 8
# Each term's column heading, and the terms to show before it.
_STEPS: dict[Term, tuple[str, tuple[Term, ...]]] = {
    "actual": ("Actual", ()),
    "base": ("Size of the {base}", ()),
    "error": ("Error", ()),
    "absolute_error": ("Absolute error", ("error",)),
    "squared_error": ("Squared error", ("error",)),
    "percent_error": ("% error", ("error",)),
    "absolute_percent_error": ("Absolute % error", ("error", "absolute_error")),
    "symmetric_percent_error": ("Symmetric % error", ("error", "absolute_error")),
    "scaled_error": ("Scaled error", ("error", "absolute_error")),
    "scaled_squared_error": ("Scaled squared error", ("error", "squared_error")),
}


def card(metric: Metric, analysis: Analysis, forecast: int) -> Card:
    scores = analysis.scores([metric], forecast)
    value, rows = float(scores[metric.key][0]), int(scores.rows[metric.key].iloc[0])
    setup = analysis.setup
    shown = wording.figure(metric, value, analysis.unit)
    footnote, subtitle = "squared units" if metric.unit == "squared" else "", metric.title
    if math.isnan(value):
        footnote, subtitle = "no figure", sentence_case(analysis.why_undefined(metric))
    elif metric.best == "zero" and wording.is_nothing(value, metric, analysis):
        shown, footnote = wording.figure(metric, 0, analysis.unit), "no lean"
    elif metric.best == "zero":
        footnote = wording.direction(value, setup)
    elif skipped := len(analysis.rows) - rows:
        footnote = f"skips {count(skipped, 'row')}"

    meaning = wording.meaning(metric, value, analysis)
    exact = _exactly(metric, value) if footnote != "no lean" else shown
    symbols = f"where A is the actual, F the forecast and e = {wording.error_definition(setup)}"
    remarks = (
        f"Formula: {wording.formula(metric, setup)}, {symbols}.",
        f"Good for: {metric.good_for}",
        f"Bad for: {metric.bad_for}",
    )
    explanation = Remarks("", tuple(map(Remark, remarks)))
    working = None if math.isnan(value) else _working(metric, analysis, forecast, value)
    return Card(metric, shown, exact, footnote, subtitle, meaning, explanation, working)


def _exactly(metric: Metric, value: float) -> str:
    """With enough digits to check against a spreadsheet."""
    return number(value, 6) + "%" * (metric.unit == "percent" and not math.isnan(value))


def _working(metric: Metric, analysis: Analysis, forecast: int, value: float) -> Listing:
    rows, first = analysis.rows, slice(_ROWS_WORKED)
    terms = analysis.terms(forecast, first)
    values = [
        each for each in (rows.choices.actual, *rows.choices.forecasts[forecast:][:1]) if each
    ]
    place = row_field(rows.table, values)
    numbers = [place.text(row) for row in rows.positions[first].tolist()]
    fields = [
        Field.of_texts(place.title, numbers),
        Field.of_numbers("Actual", rows.actual[first]),
        Field.of_numbers("Forecast", rows.forecasts[forecast][first]),
    ]
    for term in dict.fromkeys(
        each for _, last in metric.needs for each in (*_STEPS[last][1], last)
    ):
        if term != "actual":
            fields.append(
                Field.of_numbers(_heading(term, analysis), terms[term], "percent" in term)
            )

    steps = ["Each item is scored in this way, and the items’ scores are averaged."]
    if analysis.setup.average == "rows":
        steps = [_step(need, analysis, forecast) for need in metric.needs]
    steps.append(
        f"So {metric.key} = {wording.formula(metric, analysis.setup)} = {_exactly(metric, value)}."
    )
    title = "The working" + (
        f", on the first {_ROWS_WORKED} rows" if len(rows) > _ROWS_WORKED else ""
    )
    return listing_of(title, fields, len(numbers), "\n".join(steps))


def _heading(term: Term, analysis: Analysis) -> str:
    return _STEPS[term][0].format(base=analysis.setup.percent_of)


def _step(need: Need, analysis: Analysis, forecast: int) -> str:
    statistic, term = need
    tally = analysis.tallies([need], forecast, analysis.whole)[need]
    value, rows = float(tally.values[0]), int(tally.rows[0])
    column = f"Over all {count(rows, 'row')}, “{_heading(term, analysis)}”"
    result = number(value, 5)
    if statistic == "mean":
        total = number(value * rows, 5)
        return f"{column} adds up to {total}, and {total} ÷ {number(rows)} = {result}."
    verbs = {
        "total": "adds up to",
        "median": "has a middle value of",
        "largest": "has a largest value of",
        "variation": "has squared distances from its average that add up to",
    }
    return f"{column} {verbs[statistic]} {result}."
