"""The scores as CSV: a row for each group and forecast, and a last column for any comments."""

from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from core.comments import Comments
from core.evaluate.analysis import Analysis
from core.evaluate.offered import all_metrics, metrics_asked_for
from core.export.safe_text import FORMULA_START, printable
from core.formatting import decimal_mark
from core.jobs import in_parallel

_BATCH = 12_000  # rows


def write_scores(analysis: Analysis, file: BinaryIO, comments: Comments = ()) -> None:
    """Comments on lines that are not among the groups follow, in rows that have no forecast."""
    metrics = metrics_asked_for(analysis, all_metrics(analysis))
    groups, names = analysis.groups, analysis.rows.names
    grouping = analysis.whole if groups is None else groups.grouping
    scores = analysis.scores(metrics, by=grouping).by_metric()
    labels = [] if groups is None else [_as_text(each) for each in groups.labels]
    headings = [] if groups is None else [each.name for each in groups.columns]
    headings += ["Forecast", "Rows", *(each.key for each in metrics)]
    forecasts = _as_text(pa.array(names))
    sizes = np.array([analysis.rows_in(grouping, each) for each in range(len(names))])

    on_groups, on_other_lines = _said_of_lines(analysis, comments)
    comment_columns = {}
    if on_other_lines:
        comment_columns["Other line"] = pa.nulls(grouping.count, pa.string())
    if on_groups or on_other_lines:
        comment_columns["Comments"] = _texts([on_groups.get(at) for at in range(grouping.count)])
    headings = _as_text(pa.array([*headings, *comment_columns])).to_pylist()

    def batch(start: int) -> pa.Buffer:
        some = scores.iloc[start : start + _BATCH]
        group, forecast = (
            some.index.get_level_values(each).to_numpy() for each in ("group", "forecast")
        )
        columns = [
            *(each.take(group) for each in labels),
            forecasts.take(forecast),
            sizes[forecast, group],
            *(_figures(pa.array(each, from_pandas=True)) for each in some.to_numpy().T),
            *(each.take(group) for each in comment_columns.values()),
        ]
        return _csv(pa.table(columns, names=headings), with_headings=start == 0)

    file.write("".encode("utf-8-sig"))  # tells Excel that this is Unicode
    for part in in_parallel(batch, range(0, len(scores), _BATCH)):
        file.write(part)
    if on_other_lines:
        lines, said = (_texts(list(each)) for each in zip(*on_other_lines, strict=True))
        blanks = [pa.nulls(len(lines), pa.string())] * (len(headings) - 2)
        file.write(_csv(pa.table([*blanks, lines, said], names=headings), with_headings=False))


def _said_of_lines(
    analysis: Analysis, comments: Comments
) -> tuple[dict[int, str], list[tuple[str, str]]]:
    if not comments:  # and then none of the pages' code need be loaded
        return {}, []
    from core.present.comments import Commentary

    return Commentary(analysis, comments).by_group()


def _csv(table: pa.Table, with_headings: bool) -> pa.Buffer:
    """Where Excel expects decimal commas, it expects semicolons too."""
    sink, delimiter = pa.BufferOutputStream(), ";" if decimal_mark() == "," else ","
    options = pyarrow.csv.WriteOptions(include_header=with_headings, delimiter=delimiter)
    pyarrow.csv.write_csv(table, sink, options)
    return sink.getvalue()


def _figures(values: pa.Array) -> pa.Array:
    if decimal_mark() != ",":
        return values
    return pc.replace_substring(values.cast(pa.string()), ".", ",")


def _texts(texts: list[str | None]) -> pa.Array:
    """Each on one line, so that a row of the file stays a line of it."""
    flat = [each and printable(" ".join(each.split())) for each in texts]
    return _as_text(pa.array(flat, pa.string()))


def _as_text(labels: pa.Array) -> pa.Array:
    risky = pc.match_substring_regex(labels, FORMULA_START)
    return pc.if_else(risky, pc.binary_join_element_wise("'", labels, ""), labels)
