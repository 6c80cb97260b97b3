"""The first tab: one or two sentences, the headline metrics, the findings and two charts."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY
from core.evaluate.review.variance import Variance, variance_of
from core.evaluate.significance import ranking, ranking_metric
from core.formatting import count, listed, percent, quoted
from core.jobs import both
from core.present import wording
from core.present.advice import advice
from core.present.cards import cards
from core.present.charts.errors import Errors
from core.present.charts.parts import Chart
from core.present.charts.row_by_row import spread_chart
from core.present.charts.scatter import scatter
from core.present.charts.timeline import Timeline, over_time
from core.present.extremes import fair_metric
from core.present.findings.stated import stated_findings
from core.present.page import Page, rows_of
from core.present.range_wording import range_headline
from core.present.review.bridge import bridge
from core.present.review.statement import bottom_line_sentence
from core.present.score_tables import group_table, lag_table, overall_metrics
from core.view import View, Zoom

# With more rows the search would hold up the first results, so the page goes without it at first.
MOST_ROWS_SEARCHED_AT_ONCE = 5_000


def summary_page(analysis: Analysis, forecast: int, view: View) -> Page:
    def with_findings(page: Page) -> Page:
        found = (each.blocks for each in stated_findings(analysis, forecast))
        return replace(page, rows=(*found, *page.rows))

    if len(analysis.rows) <= MOST_ROWS_SEARCHED_AT_ONCE or forecast in analysis.findings:
        return with_findings(figures_page(analysis, forecast, view.zoom))
    first = _figures(analysis, forecast, view.zoom)
    finish = partial(_with_advice, lambda: with_findings(first), analysis, forecast)
    return replace(first, finish=finish, awaiting="Looking for what stands out…")


def figures_page(analysis: Analysis, forecast: int, zoom: Zoom | None = None) -> Page:
    """The Summary without its findings."""
    return _with_advice(partial(_figures, analysis, forecast, zoom), analysis, forecast)


def _with_advice(make_page: Callable[[], Page], analysis: Analysis, forecast: int) -> Page:
    page, guidance = both(make_page, partial(advice, analysis, forecast))
    return replace(page, rows=page.rows + rows_of(guidance))


def _figures(analysis: Analysis, forecast: int, zoom: Zoom | None) -> Page:
    analysis = analysis.on_rows_of(forecast)
    by_measure = analysis.groups if analysis.unlike_units else None
    figures, charts = both(
        lambda: cards(overall_metrics(analysis), analysis, forecast),
        lambda: (
            spread_chart(Errors.of(analysis, forecast, "error")),
            None if analysis.unlike_units else _actual_and_forecast(analysis, forecast, zoom),
        ),
    )
    return Page(
        headline(analysis, forecast),
        rows_of(
            bridge(variance, analysis) if (variance := statement_of(analysis, forecast)) else None,
            None if by_measure is None else group_table(analysis, by_measure, [forecast]),
            charts,
            lag_table(analysis, [forecast]) if len(analysis.rows.scored_lags) > 1 else None,
        ),
        figures,
    )


def statement_of(analysis: Analysis, forecast: int) -> Variance | None:
    """One whose bottom line is known to be good or bad news, and so matters more than any error."""
    variance = variance_of(analysis, forecast)
    if variance is None or (bottom := variance.statement.bottom) is None:
        return None
    return variance if variance.statement.lines[bottom].sense else None


def _actual_and_forecast(analysis: Analysis, forecast: int, zoom: Zoom | None) -> Chart:
    # A period's total would add the costs to the income.
    if analysis.runs_in_time and not statement_of(analysis, forecast):
        return over_time(Timeline.of(analysis, zoom), forecast)
    return scatter(analysis, forecast)


def headline(analysis: Analysis, forecast: int, in_short: bool = False) -> str:
    if not analysis.has_point:
        return range_headline(analysis, forecast)
    if (variance := statement_of(analysis, forecast)) and (
        sentence := bottom_line_sentence(variance, analysis)
    ):
        return sentence
    return errors_headline(analysis, forecast, in_short)


def errors_headline(analysis: Analysis, forecast: int, in_short: bool = False) -> str:
    """In short, it does not say which rival came closer."""
    rows, setup = analysis.rows, analysis.setup
    rivals = len(rows.names) > 1
    subject = quoted(rows.names[forecast]) if rivals else "the forecast"
    sentences = [f"On average {subject} {_how_far_off(analysis, forecast)}."]
    if level := listed(setup.breakdown.level):
        sentences = [f"Summed to {level}, on average {subject} {_how_far_off(analysis, forecast)}."]
    if len(lags := rows.scored_lags) > 1:
        sentences.append(f"Lags {wording.lags_named(lags)} are pooled.")
    if analysis.has_uneven_rows:
        covered = count(len(analysis.on_rows_of(forecast).rows), "row")
        sentences.append(f"That is on its own {covered}.")
    elif rivals and not in_short and (best := ranking(analysis)[0]) != forecast:
        metric = ranking_metric(analysis)
        if analysis.score(metric, best) < analysis.score(metric, forecast):
            sentences.append(f"{quoted(rows.names[best])} came closer.")
    return " ".join(sentences)


def _how_far_off(analysis: Analysis, forecast: int) -> str:
    metrics = [BY_KEY[key] for key in ("MAE", "WAPE", "MAPE", "Bias", "ME")]
    mae, wape, mape, bias, mean = analysis.scores(metrics, forecasts=[forecast]).table["value"]
    if analysis.unlike_units:
        return (
            f"missed by {percent(mape)}"
            if not math.isnan(mape)
            else "cannot be scored over all measures"
        )
    if mae == 0:
        return "was exactly right"
    missed = f"missed by {wording.amount(mae, analysis)}"
    if fair_metric(analysis).unit != "percent":  # the advice would disown them
        wape = bias = math.nan
    if not math.isnan(wape):
        missed = f"{missed} ({percent(wape)})"
    metric, lean = (BY_KEY["ME"], mean) if math.isnan(bias) else (BY_KEY["Bias"], bias)
    if wording.is_nothing(lean, metric, analysis):
        return f"{missed}, and leaned neither high nor low"
    size = wording.figure(metric, abs(lean), analysis.unit)
    return f"{missed}, and ran {size} {wording.direction(lean, analysis.setup)} overall"
