"""The results as JSON, at full precision, with null for an undefined figure."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from core.comments import Comments
from core.evaluate.analysis import Analysis
from core.evaluate.calibration import RangeScore, range_scores
from core.evaluate.findings.kinds import Freak, Shift
from core.evaluate.metrics import Metric
from core.evaluate.offered import all_metrics, metrics_asked_for
from core.evaluate.range_metrics import level_name
from core.evaluate.review.change import WapeChange
from core.evaluate.review.recent import RecentPeriods, over_all_dates
from core.evaluate.review.variance import variance_of
from core.evaluate.significance import compare_leaders
from core.export.comments_file import comment_as_json
from core.export.joining import Pieces, end_to_end, joined
from core.jobs import in_parallel
from core.present import wording
from core.present.comments import Commentary
from core.present.findings.stated import StatedFinding, first_day, stated_findings
from core.present.notes import notices
from core.present.pages.summary import headline
from core.present.score_tables import by_lag
from core.table import Grouping

Json = dict[str, Any]

_MOST_GROUPS_INDENTED = 999  # indenting is slow, and nobody reads more by eye
_BATCH = 2_000  # groups
_as_json = partial(json.dumps, ensure_ascii=False, allow_nan=False)


def json_report(analysis: Analysis, comments: Comments = ()) -> list[str]:
    """The text, in parts to be written one after another."""
    metrics = metrics_asked_for(analysis, all_metrics(analysis))
    report, groups = _without_groups(analysis, metrics), analysis.groups
    commentary = Commentary(analysis, comments)
    report["comments"] = [
        comment_as_json(each) | {"line_has_gone": has_gone}
        for has_gone, own in ((False, commentary.current), (True, commentary.gone))
        for each in own
    ]
    if groups is not None:
        entries = _entries(analysis, metrics, groups.names.to_pylist(), groups.grouping)
        if len(groups) > _MOST_GROUPS_INDENTED:
            del report["groups"]
            return [_as_json(report).removesuffix("}"), ', "groups": ', *entries, "}"]
        report["groups"] = _parsed(entries)
    return [_as_json(report, indent=2)]


def _without_groups(analysis: Analysis, metrics: Sequence[Metric]) -> Json:
    source, names = analysis.rows.source, analysis.rows.names
    forecasts = _parsed(_entries(analysis, metrics, [""], analysis.whole))[0]["forecasts"]
    for place, each in enumerate(forecasts):
        each["ranges"] = [_range(score) for score in range_scores(analysis, place) if score.rows]
        undefined = [metric for metric in metrics if each["metrics"][metric.key] is None]
        each["undefined"] = {metric.key: analysis.why_undefined(metric) for metric in undefined}
    pooled = len(analysis.rows.scored_lags) > 1
    test = compare_leaders(analysis)
    return {
        "headline": headline(analysis, analysis.showing),
        "findings": [
            _finding(each, analysis) for each in stated_findings(analysis, analysis.showing)
        ],
        "settings": dict(wording.settings(analysis)),
        "rows": {
            "read": len(source.reasons),
            "scored": len(source),
            "left_out": {reason.words: rows for reason, rows in source.left_out().items()},
        },
        "forecasts": forecasts,
        "groups": [],
        "lags": _parsed(_entries(analysis, metrics, *by_lag(analysis))) if pooled else [],
        "comparisons": [
            {
                "a": names[each.a],
                "b": names[each.b],
                "statistic": each.statistic,
                "p": each.p,
                "periods": each.periods,
            }
            for each in filter(None, [test])
        ],
        "change": _change(analysis),
        "variance": _variance(analysis),
        "notices": [{"code": each.code, "text": each.text} for each in notices(analysis, metrics)],
    }


def _change(analysis: Analysis) -> Json | None:
    if (length := analysis.setup.scope.last) is None or not analysis.has_point:
        return None
    history = over_all_dates(analysis).on_rows_of(analysis.showing)
    if (change := WapeChange.of(RecentPeriods(history), analysis.showing, length)) is None:
        return None
    groups = history.groups
    parts = (
        zip(groups.names.to_pylist(), change.points(groups.grouping).tolist(), strict=True)
        if groups
        else ()
    )
    before, now = change.wapes
    return {
        "before": before,
        "now": now,
        "groups": [{"name": name, "points": each} for name, each in parts],
    }


def _variance(analysis: Analysis) -> list[Json]:
    if (variance := variance_of(analysis, analysis.showing)) is None:
        return []
    figures = {"actual": variance.actual, "forecast": variance.forecast, "effect": variance.effect}
    return [
        {
            "name": line.name,
            "kind": "line" if line.kind is None else line.kind.value,
            **{
                key: None if np.isnan(each[at]) else float(each[at])
                for key, each in figures.items()
            },
        }
        for at, line in enumerate(variance.statement.lines)
    ]


def _range(score: RangeScore) -> Json:
    figures = {key: None if pd.isna(value) else value for key, value in asdict(score).items()}
    return {"name": level_name(score.level), **figures}


def _finding(stated: StatedFinding, analysis: Analysis) -> Json:
    finding = stated.finding
    entry: Json = {"kind": finding.kind, "text": stated.remark.text, "share": 100 * finding.share}
    if conditions := (*filter(None, [finding.measure]), *finding.where):
        entry["where"] = {each.aspect.name: each.names for each in conditions}
    if isinstance(finding, Freak):
        entry["rows"] = np.unique(analysis.rows.table.row_numbers[finding.positions()]).tolist()
    if isinstance(finding, Shift) and (periods := analysis.rows.periods) is not None:
        entry["since"] = first_day(finding, analysis) or periods.name(finding.since)
    return entry


def _parsed(parts: Iterator[str]) -> list[Json]:
    entries: list[Json] = json.loads("".join(parts))
    return entries


def _entries(
    analysis: Analysis, metrics: Sequence[Metric], names: list[str], by: Grouping
) -> Iterator[str]:
    """A list of the groups, each with its name and the scores of every forecast."""
    scores, forecasts = analysis.scores(metrics, by=by), analysis.rows.names
    values, rows = scores.by_metric("value"), scores.by_metric("rows")
    quoted = pa.array(map(json.JSONEncoder(ensure_ascii=False).encode, names), pa.string())

    def batch(start: int) -> str:
        pieces: Pieces = [',\n{"name": ', quoted[start : start + _BATCH], ', "forecasts": [']
        for place, name in enumerate(forecasts):
            own = slice(
                start * len(forecasts) + place, (start + _BATCH) * len(forecasts), len(forecasts)
            )
            pieces += [", " if place else "", f'{{"name": {_as_json(name)}, "metrics": ']
            pieces += [*_objects(values.iloc[own]), ', "rows": ', *_objects(rows.iloc[own]), "}"]
        text = str(end_to_end(joined([*pieces, "]}"])), "utf-8")
        return text if start else text.removeprefix(",")

    yield "["
    yield from in_parallel(batch, range(0, by.count, _BATCH))
    yield "]"


def _objects(figures: pd.DataFrame) -> Pieces:
    """Each row as an object, with the columns' names as its keys."""
    pieces: Pieces = []
    for key, column in zip(figures.columns, figures.to_numpy().T, strict=True):
        numerals = pa.array(column, from_pandas=True).cast(pa.string())
        if column.dtype.kind == "f" and (np.floor(column) == column).any():
            numerals = pc.replace_substring_regex(numerals, r"^-?\d+$", r"\0.0")  # still a float
        pieces += [", " if pieces else "{", f'"{key}": ', numerals.fill_null("null")]
    return [*pieces, "}"]
