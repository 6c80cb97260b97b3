"""A metric's card: its figure, what it means for these data, and the working."""

import math
import re

from core.evaluate.analysis import Analysis
from core.evaluate.metrics import Metric
from core.formatting import count, listed, sentence_case
from core.present import wording
from core.present.blocks import Remark, Remarks
from core.present.page import Card
from core.present.working import working


def cards(metrics: tuple[Metric, ...], analysis: Analysis, forecast: int) -> tuple[Card, ...]:
    scores = analysis.scores(metrics, forecasts=[forecast]).table
    return tuple(
        _card(metric, analysis, forecast, value=value, rows=rows)
        for metric, value, rows in zip(metrics, scores["value"], scores["rows"], strict=True)
    )


def _card(metric: Metric, analysis: Analysis, forecast: int, *, value: float, rows: int) -> Card:
    footnote, subtitle = _footnote(metric, value, rows, analysis), metric.title
    shown = exact = value
    if math.isnan(value):
        subtitle = sentence_case(analysis.why_undefined(metric))
    elif metric.best == "zero" and wording.is_nothing(value, metric, analysis):
        shown, exact = 0, round(value, 10)
    return Card(
        metric=metric,
        figure=wording.figure(metric, shown, analysis.unit),
        exact=wording.exactly(metric, exact),
        footnote=footnote,
        subtitle=subtitle,
        meaning=wording.meaning(metric, value, analysis),
        explanation=_explanation(metric, analysis),
        working=None if math.isnan(value) else working(metric, analysis, forecast, value),
    )


def _footnote(metric: Metric, value: float, rows: int, analysis: Analysis) -> str:
    """It stands beside the metric's key, and must not read as a verdict on the metric."""
    if math.isnan(value):
        return "no figure"
    if metric.best == "zero" and wording.is_nothing(value, metric, analysis):
        return "no lean"
    if metric.best == "zero":
        return f"forecast {wording.direction(value, analysis.setup)}"
    if skipped := len(analysis.rows) - rows:
        return f"skips {count(skipped, 'row')}"
    return f"or {metric.also_called[0]}" if metric.also_called else ""


def _explanation(metric: Metric, analysis: Analysis) -> Remarks:
    setup = analysis.setup
    formula = wording.formula(metric, setup)
    meanings = {
        "A": "A is the actual",
        "F": "F is the forecast",
        "L": "L is the lower bound",
        "U": "U is the upper bound",
        "e": f"e = {wording.error_definition(setup)}",
    }
    used = [text for letter, text in meanings.items() if re.search(rf"\b{letter}(\b|²)", formula)]
    sentences = [f"Formula: {formula}, where {listed(used)}." if used else f"Formula: {formula}."]
    if "|" in formula:
        sentences.append("The bars mean “without its sign”.")
    lines = [
        " ".join(sentences),
        f"Good for: {metric.good_for}",
        f"Bad for: {metric.bad_for}",
    ]
    if metric.also_called:
        lines.append(f"Also called: {listed(metric.also_called, joiner='or')}.")
    return Remarks("", tuple(map(Remark, lines)))
