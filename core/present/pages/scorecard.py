"""The planner's month: the scorecard, what changed, the worst items, and classes of item."""

import math

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.review.change import WapeChange
from core.evaluate.review.items import item_history
from core.evaluate.review.recent import RecentPeriods, over_all_dates
from core.formatting import count, percent, quoted
from core.present import wording
from core.present.blocks import Picker
from core.present.page import Page, rows_of
from core.present.review import what_changed
from core.present.review.items import history_chart, snapshot_table, worst_items
from core.present.review.scorecard import (
    NO_TOTAL,
    lag_scorecard,
    scorecard,
    scorecard_metric,
    target_of,
)
from core.present.review.segments import segment_tables, value_added_by_override
from core.setup import Setup
from core.table import Kind, Use
from core.view import View

_LENGTHS = (1, 3, 6, 12)
_TARGETS = (*range(1, 31), *range(35, 80, 5))
_FEWEST_GROUPS, _MOST_GROUPS = 2, 30


def has_a_scorecard(analysis: Analysis) -> bool:
    rows = analysis.rows
    statement = rows.source.roles.statement
    is_a_statement = statement is not None and any(each.sense for each in statement.lines)
    is_dated = rows.periods is not None and rows.periods.codes.max() >= 0
    return is_dated and rows.source.roles.has_items_over_time and not is_a_statement


def scorecard_page(analysis: Analysis, forecast: int, view: View) -> Page:
    return _latest_periods(analysis, forecast).followed_by(
        lambda: rows_of(segment_tables(analysis, forecast), value_added_by_override(analysis)),
        len(analysis.rows.table),
    )


def _latest_periods(analysis: Analysis, forecast: int) -> Page:
    history = over_all_dates(analysis).on_rows_of(forecast)
    recent = RecentPeriods(history)
    length = min(analysis.setup.scope.last or 1, len(recent))
    groups, change = _groups(history), WapeChange.of(recent, forecast, length)
    item = item_history(history, forecast) if len(history.items) == 1 else None
    return Page(
        _headline(recent, groups, forecast, length),
        rows_of(
            history_chart(item, history, forecast) if item else None,
            scorecard(recent, groups, forecast),
            snapshot_table(item) if item else None,
            (what_changed.by_group(change, groups), what_changed.by_item(change, groups))
            if change
            else None,
            worst_items(recent, forecast, length),
            lag_scorecard(recent, forecast),
        ),
        pickers=_pickers(recent, analysis.setup),
    )


def _groups(analysis: Analysis) -> Groups | None:
    """The chosen ones, or else the coarsest label that splits the rows, such as the family."""
    if analysis.groups is not None and len(analysis.groups) > 1:
        return analysis.groups
    roles = analysis.rows.roles
    if roles.measure is not None and analysis.unlike_units:
        return Groups(analysis.rows, (roles.measure,))
    columns = [roles.table[name] for name in roles.label_names()]
    columns = [
        each
        for each in columns
        if each.use is Use.LABEL and each.kind is not Kind.DATE and len(each.labels) <= _MOST_GROUPS
    ]
    columns.sort(key=lambda each: (len(each.labels) < 3, len(each.labels)))
    options = (Groups(analysis.rows, (each,)) for each in columns)
    return next((each for each in options if len(each) >= _FEWEST_GROUPS), None)


def _headline(recent: RecentPeriods, groups: Groups | None, forecast: int, length: int) -> str:
    analysis, metric, target = recent.analysis, scorecard_metric(recent), target_of(recent)
    if analysis.unlike_units:
        return _of_each_measure(recent, groups, forecast, length)
    now, before = recent.stretches(length, 2).scores(metric, forecast, analysis.whole)[0]
    if math.isnan(now):
        return (
            f"There is no {metric.key} for {recent.in_words(length)}: "
            f"{analysis.why_undefined(metric)}."
        )
    text = f"{metric.key} was {percent(now)} in {recent.in_words(length)}"
    if len(recent) >= 2 * length and not math.isnan(before):
        noun = wording.period_noun(recent.periods)
        earlier = f"the {noun if length == 1 else count(length, noun)} before"
        relation = (
            "the same as" if percent(now) == percent(before) else f"against {percent(before)}"
        )
        text += f", {relation} {earlier}"
    if target is not None:
        text += (
            f". That {'meets' if target.is_met_by(now) else 'misses'} the target of "
            f"{percent(target.value)}"
        )
    if len(lags := analysis.rows.scored_lags) > 1:
        text += f". Lags {wording.lags_named(lags)} are pooled"
    return f"{text}."


def _of_each_measure(
    recent: RecentPeriods, groups: Groups | None, forecast: int, length: int
) -> str:
    """The lowest and the highest, since there is no total."""
    metric, when = scorecard_metric(recent), recent.in_words(length)
    if groups is None:
        return NO_TOTAL
    scores = recent.stretches(length).scores(metric, forecast, groups.grouping)[:, 0]
    known = np.argsort(scores, kind="stable")[: np.count_nonzero(~np.isnan(scores))]
    if not len(known):
        return NO_TOTAL
    ends = [
        f"{percent(scores[each])} for {quoted(groups.name(each))}"
        for each in dict.fromkeys(known[[0, -1]].tolist())
    ]
    figures = f"ran from {' to '.join(ends)}" if len(known) > 2 else f"was {' and '.join(ends)}"
    return f"In {when}, {metric.key} {figures}."


def _pickers(recent: RecentPeriods, setup: Setup) -> tuple[Picker, ...]:
    noun = wording.period_noun(recent.periods)
    lengths = sorted(
        {*(each for each in _LENGTHS if each < len(recent)), *filter(None, [setup.scope.last])}
    )
    stretches = [(f"Last {noun if each == 1 else count(each, noun)}", each) for each in lengths]
    is_accuracy = setup.review.scorecard == "Accuracy"
    targets = sorted({*map(float, _TARGETS), *filter(None, [setup.review.target])})
    named = [(percent(100 - each if is_accuracy else each), each) for each in targets]
    return (
        Picker("Score", "last", (("All dates", None), *stretches), setup.scope.last),
        Picker(
            "By", "scorecard", (("WAPE", "WAPE"), ("Accuracy", "Accuracy")), setup.review.scorecard
        ),
        Picker("Target", "target", (("None", None), *named), setup.review.target),
    )
