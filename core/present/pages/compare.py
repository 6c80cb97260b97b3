"""Which forecast to trust: the leaderboard, the yardsticks, and whether a lead could be luck."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
import pyarrow as pa

from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.metrics import BY_KEY
from core.evaluate.significance import (
    FEWEST_PERIODS,
    Comparison,
    compare_leaders,
    ranking,
    ranking_metric,
)
from core.evaluate.yardsticks import Yardstick, yardsticks
from core.formatting import count, number, percent, quoted
from core.jobs import both
from core.present import wording
from core.present.against_naive import (
    against_naive_chart,
    beaten_by_naive,
    how_far_ahead,
    naive_headline,
    yardstick_table,
)
from core.present.blocks import Link, Remark, Remarks
from core.present.charts.errors import Errors
from core.present.charts.parts import Chart, series_colour
from core.present.charts.rankings import bars_by_name
from core.present.charts.rivals import all_over_time, lead_over_time
from core.present.charts.timeline import Timeline
from core.present.charts.within import share_within
from core.present.listing import Field, Listing
from core.present.page import BlockRows, Page, rows_of
from core.present.pages.groups import groupings_on_offer
from core.present.score_tables import drill_into, forecast_table, label_fields, metric_field
from core.present.value_added import value_added
from core.problems import Answer
from core.view import View

_UNLIKELY = 0.05


def compare_page(analysis: Analysis, forecast: int, view: View) -> Page:
    timeline = _timeline(analysis, view)
    if analysis.has_uneven_rows:
        return _each_on_its_own_rows(analysis, timeline)
    order, naive = ranking(analysis), cache(partial(yardsticks, analysis))
    if len(order) == 1:
        return Page(
            naive_headline(analysis, naive()),
            rows_of(
                how_far_ahead(analysis),
                yardstick_table(analysis, 0, naive()),
                _more_on_offer(analysis),
                against_naive_chart(naive()),
            ),
        )

    def about_the_lead() -> tuple[str, Chart | None, Remarks | None]:
        comparison = compare_leaders(analysis)
        headline = _headline(analysis, order, comparison)
        if analysis.periods_ahead is not None:  # or no yardstick is fair
            headline += beaten_by_naive(order[0], naive())
        lead = lead_over_time(timeline, order[0], order[1]) if timeline else None
        return headline, lead, _luck(analysis, comparison)

    overlay, of_the_lead = both(partial(_overlay, analysis, order[0]), about_the_lead)
    headline, lead, luck = of_the_lead
    caption = (
        f"On the {count(len(analysis.rows), 'row')} that all of them cover. The best of each "
        "metric is marked."
    )
    leaderboard = forecast_table("Leaderboard", analysis, order, caption)
    page = Page(headline, rows_of(leaderboard, _not_compared(analysis), (overlay, lead), luck))

    def in_detail() -> BlockRows:
        found = naive()
        naive.cache_clear()  # each has a copy of the rows, and the screen keeps this function
        return _in_detail(analysis, order[0], found, timeline)

    return page.followed_by(in_detail, len(analysis.rows.table))


def _in_detail(
    analysis: Analysis, best: int, naive: list[Yardstick], timeline: Timeline | None
) -> BlockRows:
    wins, winners = _winners(analysis, analysis.groups) if analysis.groups else (None, None)
    steps, gains, by_group = value_added(analysis, naive[0] if naive else None) or (None,) * 3
    return rows_of(
        how_far_ahead(analysis),
        yardstick_table(analysis, best, naive),
        steps,
        gains,
        wins if analysis.groups else _where_each_wins(analysis),
        winners,
        all_over_time(timeline, best) if timeline else None,
        by_group,
    )


def _overlay(analysis: Analysis, best: int) -> Chart | None:
    names = analysis.rows.names
    errors = [Errors.of(analysis, each, "absolute_error") for each in range(len(names))]
    return share_within(errors, names, best) if all(len(each.known) for each in errors) else None


def _timeline(analysis: Analysis, view: View) -> Timeline | None:
    """For the charts of several forecasts, if their rows can be added up period by period."""
    if len(analysis.rows.names) == 1 or analysis.unlike_units or not analysis.runs_in_time:
        return None
    timeline = Timeline.of(analysis, view.zoom)
    return timeline if len(timeline.x) > 2 or timeline.stretch else None


def _each_on_its_own_rows(analysis: Analysis, timeline: Timeline | None) -> Page:
    table = forecast_table("Each forecast", analysis, range(len(analysis.rows.names)))
    same_rows = Answer.of("Use the same rows", "scored_on", "shared")
    text = "A forecast can look better just by having had easier rows."
    return Page(
        "Each forecast is scored on all the rows that it covers. Those differ, so none is ranked.",
        rows_of(
            replace(table, caption=Remark(text, (Link.to(same_rows),))),
            all_over_time(timeline, None) if timeline else None,
        ),
    )


def _headline(analysis: Analysis, order: list[int], comparison: Comparison | None) -> str:
    metric = ranking_metric(analysis)
    best, second = (analysis.score(metric, each) for each in order[:2])
    winner, runner_up = (quoted(analysis.rows.names[each]) for each in order[:2])
    if np.isnan(best):
        return f"The forecasts cannot be ranked: {analysis.why_undefined(metric)}."
    if np.isclose(best, second, 1e-9, 0):
        return (
            f"{winner} and {runner_up} are level, each missing by "
            f"{wording.figure(metric, best, analysis.unit)} on average."
        )
    text = (
        f"{winner} came closest, with misses {percent(100 * (1 - best / second))} smaller than "
        f"those of {runner_up}."
    )
    if comparison is None:
        return text
    if comparison.p is None:
        if comparison.periods < FEWEST_PERIODS:
            unit = _unit_of_evidence(analysis)
            return f"{text} There are too few {unit}s to tell whether that is luck."
        return text
    if comparison.p < _UNLIKELY and comparison.is_one_streak:
        periods = count(comparison.periods, _unit_of_evidence(analysis))
        return f"{text} It was closer in {number(comparison.wins)} of {periods}."
    if comparison.p < _UNLIKELY:
        return f"{text} That is unlikely to be luck."
    return f"{text} That could well be luck."


def _unit_of_evidence(analysis: Analysis) -> str:
    return wording.period_noun(analysis.rows.periods) if analysis.runs_in_time else "row"


def _luck(analysis: Analysis, comparison: Comparison | None) -> Remarks | None:
    if comparison is None:
        return None
    periods = count(comparison.periods, _unit_of_evidence(analysis))
    if comparison.p is not None:
        chance = "less than 0.1%" if comparison.p < 0.001 else percent(100 * comparison.p)
        names = " and ".join(
            quoted(analysis.rows.names[each]) for each in (comparison.a, comparison.b)
        )
        lines = [
            f"If {names} were equally good, a gap this wide over {periods} would turn up {chance} "
            "of the time.",
            "This is the Diebold–Mariano test.",
        ]
        if comparison.is_one_streak:
            lines[1] += " It overstates the evidence here, since the gap runs in long streaks."
        elif analysis.runs_in_time:
            lines[1] += " It assumes that the forecasts were remade each period."
    elif comparison.periods < FEWEST_PERIODS:
        lines = [f"With {periods} there is no telling. The test needs at least {FEWEST_PERIODS}."]
    else:
        lines = [
            "The gap between the best two is the same in every period, so the test has nothing "
            "to go on."
        ]
    return Remarks("Could the lead be luck?", tuple(map(Remark, lines)))


def _more_on_offer(analysis: Analysis) -> Remarks | None:
    names = tuple(column.name for column in analysis.rows.source.roles.on_offer)
    if not names:
        return None
    add = Answer.of("", "forecasts", (*analysis.rows.names, *names))
    text = f"This sheet has {count(len(names), 'more likely forecast')}."
    return Remarks("", (Remark(text, (Link("Compare them all", add),)),))


def _not_compared(analysis: Analysis) -> Remarks | None:
    """Or a forecast that starts later would seem to have been overlooked."""
    for each in analysis.rows.source.roles.notices:
        if each.code == "more-forecasts" and each.action is not None:
            return Remarks("", (Remark(each.text, (Link.to(each.action),)),))
    return None


def _where_each_wins(analysis: Analysis) -> Remarks | None:
    links = groupings_on_offer(analysis)
    return Remarks("", (Remark("To see where each wins, group by:", links),)) if links else None


def _winners(analysis: Analysis, groups: Groups) -> tuple[Chart, Listing]:
    names = analysis.rows.names
    metric = (
        BY_KEY["MAE"]
        if analysis.rows.roles.measure in (None, *groups.columns)
        else ranking_metric(analysis)
    )
    scores = analysis.scores([metric], by=groups.grouping).by_forecast(metric).to_numpy().T
    leading = np.isclose(scores, np.fmin.reduce(scores), 1e-9, 0)
    winner = np.where(leading.sum(axis=0) == 1, leading.argmax(axis=0), len(names))
    wins = np.bincount(winner, minlength=len(names) + 1)[:-1].astype(float)
    colours = [series_colour(place) for place in range(len(names))]
    chart = bars_by_name(f"Groups won, by {metric.key}", names, wins, colours=colours, say=number)
    first = metric_field(metric, scores[0], analysis)
    fields = [
        replace(
            Field.of_numbers(name, scores[place], first.percent, first.places),
            best=frozenset(np.flatnonzero(winner == place).tolist()),
        )
        for place, name in enumerate(names)
    ]
    table = Listing(
        f"Who wins in each group, by {metric.key}",
        (
            *label_fields(groups),
            Field.of_texts("Winner", pa.array([*names, "a tie"]).take(winner)),
            *fields,
        ),
        groups.in_order(analysis.total("absolute_error", 0, groups.grouping)),
        action=lambda group: drill_into(groups, group),
        searchable=len(groups) > 12,
    )
    return chart, table
