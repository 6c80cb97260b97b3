"""Were the bounds honest? Only for forecasts that have some."""

from collections.abc import Sequence
from dataclasses import replace

from core.align import RangeLevel
from core.evaluate.analysis import Analysis
from core.evaluate.calibration import RangeScore, range_scores
from core.evaluate.metrics import BY_KEY, Metric
from core.evaluate.range_metrics import (
    COVERAGE,
    PINBALL,
    RANGE_METRICS,
    WINKLER,
    WIS,
    at_level,
    level_name,
)
from core.evaluate.range_terms import OfRange
from core.formatting import count, percent, quoted
from core.jobs import both
from core.present.blocks import Link, Picker, Remark, Remarks, RowPick
from core.present.cards import cards
from core.present.charts.axes import number_axis
from core.present.charts.parts import Chart, Rule, series_colour
from core.present.charts.ranges import band, promised_against_achieved
from core.present.charts.rankings import bars_by_name
from core.present.listing import Field, Listing, listing_of
from core.present.page import Page, rows_of
from core.present.range_wording import main_score, range_headline
from core.present.score_tables import by_lag, drill_into, forecast_table, label_fields, metric_field
from core.problems import Answer
from core.table import Grouping
from core.view import View

USUAL_LEVELS = (50.0, 80.0, 90.0, 95.0, 99.0)
_MOST_BARS = 15
_NOTHING = (None, None)


def ranges_page(analysis: Analysis, forecast: int, view: View) -> Page:
    score = main_score(analysis, forecast)
    page, headline = both(
        lambda: _without_a_headline(analysis, forecast, view, score),
        lambda: range_headline(analysis, forecast),
    )
    return replace(page, headline=headline)


def _without_a_headline(
    analysis: Analysis, forecast: int, view: View, score: RangeScore | None
) -> Page:
    level = analysis.main_range if score is None else score.level
    metrics = _defined(analysis, level, [forecast])
    lag_chart, lag_table = _by_lag(analysis, forecast, level, metrics) if score else _NOTHING
    group_chart, group_table = _by_group(analysis, forecast, level) if score else _NOTHING
    return Page(
        "",
        rows_of(
            _level_question(score),
            group_table if analysis.unlike_units else None,
            _leaderboard(analysis),
            (
                band(analysis, forecast, level, view.zoom),
                promised_against_achieved(analysis, forecast),
            ),
            (lag_chart, group_chart),
            _each_range(analysis, forecast),
            lag_table,
            None if analysis.unlike_units else group_table,
            _about(analysis, forecast, score),
        ),
        cards(metrics, analysis, forecast),
        _level_picker(analysis, forecast, level),
    )


def _defined(
    analysis: Analysis, level: RangeLevel, forecasts: Sequence[int], by: Grouping | None = None
) -> tuple[Metric, ...]:
    """The metrics that each of these forecasts has a figure for, in some group."""
    metrics = [at_level(each, level) for each in RANGE_METRICS]
    scores = analysis.scores(metrics, by=by, forecasts=forecasts)
    return tuple(each for each in metrics if scores.by_forecast(each).notna().any().all())


def _level_picker(analysis: Analysis, forecast: int, level: RangeLevel) -> tuple[Picker, ...]:
    levels = [each for each in analysis.rows.forecasts[forecast].levels if each is not None]
    if len(levels) < 2 or level is None:
        return ()
    return (
        Picker("Range", "main_range", tuple((level_name(each), each) for each in levels), level),
    )


def _level_question(score: RangeScore | None) -> Remarks | None:
    if score is None or score.level is not None:
        return None
    answers = (Answer.of(level_name(each), "range_level", each) for each in USUAL_LEVELS)
    text = "The file does not say, and without that there is no telling whether it was too narrow."
    links = tuple(Link.to(each) for each in answers)
    return Remarks(
        "What share of the actuals was this range meant to hold?", (Remark(text, links),)
    )


def _leaderboard(analysis: Analysis) -> Listing | None:
    """Ranked by the fullest score that is fair to all: different quantiles are not compared."""
    forecasts = analysis.rows.forecasts
    rivals = [place for place, each in enumerate(forecasts) if each.bounds]
    if len(rivals) < 2 or analysis.has_uneven_rows:
        return None
    metrics = _defined(analysis, analysis.main_range, rivals)
    if len({frozenset(forecasts[each].bounds) for each in rivals}) > 1:
        metrics = tuple(each for each in metrics if each not in (WIS, PINBALL))
    scores = (WIS, PINBALL, at_level(WINKLER, analysis.main_range))
    if not metrics or analysis.unlike_units:
        return None
    caption = "The best of each metric is marked; the best coverage is the nearest to its promise."
    if deciding := next((each for each in scores if each in metrics), None):
        rivals.sort(key=lambda each: analysis.score(deciding, each))
        caption = f"In order of {deciding.key}, where lower is better. {caption}"
        metrics = (deciding, *(each for each in metrics if each is not deciding))
    if analysis.has_point:
        metrics += (BY_KEY["MAE"],)
    return forecast_table("Leaderboard", analysis, rivals, caption, metrics)


def _each_range(analysis: Analysis, forecast: int) -> Listing | None:
    scores = [each for each in range_scores(analysis, forecast) if each.rows]
    if not scores:
        return None

    def counts(title: str, values: list[int]) -> Field:
        return Field.of_numbers(title, values, places=0)

    def missed(row: int) -> RowPick:
        inside = OfRange("inside", scores[row].level)
        return RowPick(
            "outside the range",
            lambda: analysis.rows.positions[analysis.terms(forecast)[inside] == 0],
        )

    fields = [
        Field.of_texts(
            "Range",
            [
                "Level not stated" if each.level is None else level_name(each.level)
                for each in scores
            ],
        ),
        Field.of_numbers("Coverage", [each.coverage for each in scores], percent=True),
        counts("Rows", [each.rows for each in scores]),
        counts("Actuals below", [each.below for each in scores]),
        counts("Actuals above", [each.above for each in scores]),
        Field.of_numbers("Width", [each.width for each in scores]),
    ]
    if analysis.unlike_units:
        del fields[-1]
    elif any(each.level for each in scores):
        fields.append(Field.of_numbers("Winkler", [each.winkler for each in scores]))
    if any(each.crossed for each in scores):
        fields.append(counts("Crossed bounds", [each.crossed for each in scores]))
    title = "Each range" if len(scores) > 1 else "Inside and outside"
    hint = "Click a range for the rows outside it"
    return replace(listing_of(title, fields, len(scores)), action=missed, hint=hint)


def _by_lag(
    analysis: Analysis, forecast: int, level: RangeLevel, metrics: Sequence[Metric]
) -> tuple[Chart | None, Listing | None]:
    if len(analysis.rows.scored_lags) < 2:
        return _NOTHING
    names, lags = by_lag(analysis)
    fields = [Field.of_texts("Lag", names), *_score_fields(analysis, forecast, lags, metrics)]
    chart = _coverage_bars("Coverage by lag", names, analysis, forecast, lags, level)
    return chart, listing_of("Ranges by lag", fields, len(names))


def _by_group(
    analysis: Analysis, forecast: int, level: RangeLevel
) -> tuple[Chart | None, Listing | None]:
    """By the chosen grouping, or else by item."""
    groups = analysis.groups or analysis.items
    if not 1 < len(groups) < len(analysis.rows):
        return _NOTHING
    by = groups.grouping
    metrics = _defined(analysis, level, [forecast], by)
    coverage = analysis.group_scores(at_level(COVERAGE, level), forecast, by)
    table = Listing(
        f"Ranges for {count(len(groups), 'group')}",
        (*label_fields(groups), *_score_fields(analysis, forecast, by, metrics)),
        groups.in_order(100 - coverage),
        action=lambda row: drill_into(groups, row),
        searchable=len(groups) > 12,
    )
    names = groups.names[: _MOST_BARS + 1].to_pylist()
    return _coverage_bars(
        f"Coverage by {groups.title}", names, analysis, forecast, by, level
    ), table


def _score_fields(
    analysis: Analysis, forecast: int, by: Grouping, metrics: Sequence[Metric]
) -> list[Field]:
    shown = [each for each in metrics if each is not PINBALL or WIS not in metrics]
    scores = analysis.scores(shown, by=by, forecasts=[forecast]).by_metric()
    return [
        Field.of_numbers("Rows", by.sizes.astype(float), places=0),
        *(metric_field(each, scores[each.key].to_numpy(), analysis) for each in shown),
    ]


def _coverage_bars(
    title: str, names: list[str], analysis: Analysis, forecast: int, by: Grouping, level: RangeLevel
) -> Chart | None:
    if by.count > _MOST_BARS:
        return None
    coverage = analysis.group_scores(at_level(COVERAGE, level), forecast, by)
    colours = [series_colour(forecast)] * by.count
    chart = bars_by_name(title, names, coverage, colours=colours, say=percent, percent=True)
    chart = replace(chart, x=number_axis("", 0, 100, percent=True))
    if level is None:
        return chart
    promise = Rule(
        level, upright=True, dashed=True, colour="ink", name=f"Promised: {level_name(level)}"
    )
    return replace(chart, layers=(*chart.layers, promise))


def _about(analysis: Analysis, forecast: int, score: RangeScore | None) -> Remarks | None:
    column = analysis.rows.source.roles.forecasts[forecast]
    if column.bounds is None:
        return Remarks("", (Remark(f"{quoted(column.name)} has no bounds."),))
    no_ranges = Answer.of("Do not score ranges", "lower", "")
    items = [
        Remark(
            column.bounds.why,
            (Link.to(no_ranges),) if column.bounds.has_point else (),
        )
    ]
    if not column.bounds.has_point:
        items.append(
            Remark(
                "There is no single forecast or median, so MAE, MAPE and their kin cannot be "
                "worked out."
            )
        )
    if score is not None and (lacking := len(analysis.rows) - score.rows):
        items.append(
            Remark(
                f"{count(lacking, 'scored row has', 'scored rows have')} no such range: skipped "
                "here."
            )
        )
    return Remarks("How the ranges were read", tuple(items))
