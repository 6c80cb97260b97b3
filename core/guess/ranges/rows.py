"""Find a column that says which quantile each row holds."""

import re

import numpy as np

from core.arrays import Ints
from core.formatting import quoted
from core.guess.ranges.headings import bound_named, share_written
from core.guess.vocabulary import Role, role_of
from core.guess.vocabulary.range_words import MEDIAN_WORDS, POINT, QUANTILE, QUANTILE_KIND
from core.problems import Answer, Question
from core.regexes import regex
from core.reshape import QuantileRows, forecasts_among
from core.setup import NONE
from core.table import BLANK, MEDIAN, Column, Grouping, Kind, Table, Use, is_scored

_MOST_LABELS = 250
_ROWS_WEIGHED = 50_000
_HAVE_BOTH_ENDS = 0.3  # of the forecasts, since some models give fewer quantiles
_NUMERAL = regex(r"(\d*[.,]?\d+)\s?%?")
_WITH_AN_EXPONENT = regex(r"\d(?:[.,]\d+)?e[-+]?0?\d", re.IGNORECASE)
_NOTHING = (BLANK, "NA", "NaN", "nan", "None", "NULL", "null")


def guess_quantile_rows(
    table: Table, told: str | None, kept_apart: tuple[str, ...]
) -> QuantileRows | None:
    """A column that the user filters on or groups by keeps its rows apart."""
    if told == NONE:
        return None
    if told and (column := table.find(told)):
        if layout := _layout(table, column, "You chose this."):
            return layout
        raise Question(
            f"{quoted(column.name)} does not say which quantile each row holds.",
            "It needs values such as 0.1, 0.5 and 0.9, beside figures that rise with them.",
            "quantile_column",
            (Answer.of("Work it out", "quantile_column", None),),
        )
    apart = {table.find(name) for name in kept_apart}
    for column in table.columns:
        if column not in apart and (QUANTILE.are_all_of(column.name) or _lists_quantiles(column)):
            why = f"{quoted(column.name)} says which quantile each row holds."
            if layout := _layout(table, column, why):
                return layout
    return None


def _lists_quantiles(column: Column) -> bool:
    """Such as P10, P50 and P90, whatever the heading."""
    if column.kind is not Kind.TEXT or not column.is_label:
        return False
    first = column.cell(0) if column.size else None
    if not (isinstance(first, str) and (bound_named(first) or POINT.are_all_of(first))):
        return False
    if len(column.labels) > _MOST_LABELS:
        return False
    names = column.labels.names.to_pylist()
    return all(each == BLANK or POINT.are_all_of(each) or _share(each) for each in names)


def _share(label: str) -> float | None:
    if match := _NUMERAL.fullmatch(label):
        return share_written(match[1])
    if _WITH_AN_EXPONENT.fullmatch(label):
        return share_written(f"{float(label.replace(',', '.')):f}")
    named = bound_named(label)
    return named.at if named and isinstance(named.at, float) and not named.stem else None


def _layout(table: Table, column: Column, why: str) -> QuantileRows | None:
    kind, quantile_kind = _kind_column(table, column)
    rows = np.flatnonzero(is_scored(table.reasons))
    if kind is not None:
        rows = rows[kind.labels.codes[rows] == kind.labels.code_of(quantile_kind)]
    labels = column.labels
    used = np.flatnonzero(np.bincount(labels.codes[rows])).tolist()
    if len(used) > _MOST_LABELS:
        return None
    shares = {code: share for code in used if (share := _share(labels.name(code)))}
    if any(labels.name(code).startswith(("0.", "0,")) for code in shares):  # then 1 is the maximum
        shares = {code: each for code, each in shares.items() if labels.name(code) != "1"}
    if len(shares) < 2 or not min(shares.values()) <= MEDIAN <= max(shares.values()):
        return None

    others = [each for each in table.columns if each not in (column, kind)]
    rows = rows[np.isin(labels.codes[rows], list(shares))]
    keys = [
        each
        for each in others
        if each.is_label and not _is_a_rows_own(each, rows[:_ROWS_WEIGHED], column)
    ]
    values = _rising(
        table, [each for each in others if each.is_quantity], keys, column, shares, rows
    )
    actuals = (each.values[rows] for each in others if role_of(each.name) is Role.ACTUAL)
    if not values or (not keys and any(np.ptp(each) > 0 for each in actuals)):
        return None  # the rows of one forecast would share their actual
    # A place that is known by a number may have been taken for a figure.
    keys += [
        each
        for each in others
        if each.use is Use.FIGURES
        and each not in values
        and each.whole_numbers
        and not role_of(each.name)
        and each.filled[rows].all()
    ]
    return QuantileRows(
        column.name,
        tuple((labels.name(code), share) for code, share in shares.items()),
        tuple(each.name for each in values),
        tuple(each.name for each in keys),
        why,
        kind.name if kind else None,
        _other_kinds(kind or column, MEDIAN in shares.values(), len(rows) / len(shares)),
        quantile_kind,
    )


def _kind_column(table: Table, column: Column) -> tuple[Column | None, str]:
    """The hubs' "type" or "output_type", and its label for quantiles."""
    for each in table.of_kind(Kind.TEXT):
        if each is not column and len(each.labels) < 10:
            for label in filter(QUANTILE_KIND.are_all_of, each.labels.names.to_pylist()):
                return each, label
    return None, ""


def _other_kinds(
    column: Column, has_a_median: bool, forecasts: float
) -> tuple[tuple[str, float | None], ...]:
    """A median that is among the quantiles already is not taken a second time.

    A blank marks a point forecast if most forecasts have one, and is otherwise a mere gap.
    """
    names = column.labels.names.to_pylist()
    medians = list(filter(MEDIAN_WORDS.are_all_of, names))
    sizes = dict(zip(names, np.bincount(column.labels.codes, minlength=len(names)), strict=True))
    points = [
        each
        for each in names
        if POINT.are_all_of(each) or (each in _NOTHING and 2 * sizes[each] > forecasts)
    ]
    return (
        *((each, None) for each in points),
        *((each, MEDIAN) for each in medians if not has_a_median),
    )


def _is_a_rows_own(label: Column, rows: Ints, quantile: Column) -> bool:
    """As a row's number is, or another name for its quantile."""
    codes = label.labels.codes[rows]
    distinct = len(np.unique(codes))
    by_quantile = Grouping.of_values(quantile.labels.codes[rows].astype(float))
    if distinct == len(rows):
        return label.kind is Kind.NUMBER
    return distinct > 1 and bool(by_quantile.is_uniform(codes).all())


def _rising(
    table: Table,
    figures: list[Column],
    keys: list[Column],
    column: Column,
    shares: dict[int, float],
    rows: Ints,
) -> list[Column]:
    """The figures that are larger at the highest quantile than at the lowest."""
    ends = [pick(shares, key=shares.__getitem__) for pick in (min, max)]
    low, high = (rows[column.labels.codes[rows] == code][:_ROWS_WEIGHED] for code in ends)
    both = np.append(low, high)
    is_high = np.arange(len(both)) >= len(low)
    forecasts = forecasts_among(table, tuple(each.name for each in keys), both, is_high.astype(int))
    is_whole = forecasts.sizes == 2
    if is_whole.mean() < _HAVE_BOTH_ENDS:
        return []

    def rises(figure: Column) -> bool:
        gaps = forecasts.total(np.where(is_high, 1, -1) * figure.values[both])[is_whole]
        return bool((gaps > 0).sum() > 4 * (gaps < 0).sum())

    possible = [each for each in figures if role_of(each.name) is not Role.ACTUAL and each.headings]
    rising = list(filter(rises, possible))
    return [each for each in rising if each.use is not Use.WORKED_OUT] or rising
