"""The scored rows, with each forecast's errors as live formulas."""

from dataclasses import replace

import numpy as np
from openpyxl.utils import get_column_letter

from core.align import Roles
from core.arrays import Floats, Ints
from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.terms import Term, Terms
from core.export.workbook.columns import CellFormula, SheetColumn
from core.export.workbook.formulas import ERROR_TITLES, NOTHING, Letters, error_formula
from core.export.workbook.source_columns import descriptions, row_numbers
from core.export.workbook.streamed import StreamedWorkbook
from core.export.workbook.table_sheet import add_table
from core.formatting import count, listed, number, shortened
from core.jobs import checkpoint
from core.present import wording
from core.table import sort_order

SHEET = "Scored rows"
MOST_ROWS_WITH_FORMULAS = 100_000


def has_formulas(analysis: Analysis) -> bool:
    return len(analysis.rows) <= MOST_ROWS_WITH_FORMULAS


def about_formulas(analysis: Analysis) -> str:
    if has_formulas(analysis):
        return (
            f"The errors on “{SHEET}” are live formulas, and “Check” works out the six headline "
            "metrics again from them. All other scores are plain values."
        )
    return (
        f"With more than {number(MOST_ROWS_WITH_FORMULAS)} rows, formulas would make this "
        f"workbook slow, so “{SHEET}” holds plain values. Filter to fewer rows to get formulas."
    )


def kept_together(analysis: Analysis) -> Groups | None:
    """Rows that formulas score apart. As one range each, they recalculate in linear time."""
    if not has_formulas(analysis):
        return None
    if analysis.setup.formula.average == "items" and len(analysis.items) > 1:
        return analysis.items
    measures = analysis.rows.roles.measure
    return Groups(analysis.rows, (measures,)) if measures and analysis.unlike_units else None


def add_scored_rows(book: StreamedWorkbook, analysis: Analysis) -> list[Letters]:
    """Returns where each forecast's figures are."""
    rows, together = analysis.rows, kept_together(analysis)
    columns = _identity(analysis, together)
    columns += _values(analysis, len(columns))
    actual = len(columns) - len(rows.names)
    found = []
    for forecast in range(len(rows.names)):
        places = enumerate(ERROR_TITLES, len(columns) + 1)
        letters = Letters(
            get_column_letter(actual),
            get_column_letter(actual + 1 + forecast),
            {term: get_column_letter(place) for place, term in places},
            has_gaps=analysis.has_uneven_rows,
        )
        columns += [_errors(analysis, forecast, term, letters) for term in ERROR_TITLES]
        found.append(letters)
    if not has_formulas(analysis):
        columns = [replace(each, formula=None) for each in columns]
    order = rows.positions[sort_order(together.grouping.codes)] if together else rows.positions
    title = f"{count(len(rows), 'sum' if rows.before_summing else 'row')} scored"
    add_table(
        book,
        SHEET,
        title=title,
        note=_note(analysis, together),
        columns=columns,
        rows=order,
        sortable=not together,
    )
    return found


def _note(analysis: Analysis, together: Groups | None) -> str:
    note = f"Error is {wording.error_definition(analysis.setup)}. {about_formulas(analysis)}"
    if analysis.rows.before_summing:
        weight = analysis.rows.source.roles.weight
        weighted = f", each multiplied by {shortened(weight.name)}," if weight else ""
        note += f" The rows on “Before summing”{weighted} add up to these."
    if together:
        names = listed([shortened(each.name) for each in together.columns])
        note += f" The rows are in order of {names}, and the formulas rely on that: do not sort."
    return note


def _identity(analysis: Analysis, together: Groups | None) -> list[SheetColumn]:
    rows = analysis.rows
    also = tuple(
        each for groups in (analysis.groups, together) if groups for each in groups.columns
    )
    if rows.before_summing is None:
        return [row_numbers(rows.roles), *descriptions(rows, also)]
    sizes = rows.table.columns[-1]
    return [*descriptions(rows, also), SheetColumn.of_numbers(sizes.name, sizes.values, places=0)]


def _values(analysis: Analysis, columns_before: int) -> list[SheetColumn]:
    """The actual and the forecasts as they are scored come last."""
    rows, roles = analysis.rows, analysis.rows.roles
    own = roles.compared
    scored = [rows.figures.actual, *(each.point for each in rows.figures.forecasts)]
    if (weight := roles.weight) is None:
        return [
            SheetColumn.of_numbers(each.name, scored[place], places=each.places)
            for place, each in enumerate(own)
        ]
    # A blank on a scored row is one that the user chose to count as zero.
    plain = [
        SheetColumn.of_numbers(
            each.name,
            np.where(np.isnan(values), np.nan, np.nan_to_num(each.values)),
            places=each.places,
        )
        for each, values in zip((*own, weight), (*scored, weight.values), strict=True)
    ]
    product = (
        f"IF(ISNUMBER({{0}}),{{0}}*{{1}},{NOTHING})" if analysis.has_uneven_rows else "{0}*{1}"
    )
    *factors, by = (get_column_letter(columns_before + 1 + at) for at in range(len(plain)))
    return plain + [
        replace(
            SheetColumn.of_numbers(f"{each.name} × {weight.name}", scored[place]),
            formula=CellFormula(product.format(factors[place] + "{row}", by + "{row}")),
        )
        for place, each in enumerate(own)
    ]


def _errors(analysis: Analysis, forecast: int, term: Term, letters: Letters) -> SheetColumn:
    checkpoint()
    rows, percent = analysis.rows, "percent" in term
    actual, predicted = rows.figures.actual, rows.figures.forecasts[forecast].point

    def numbers(some: Ints) -> Floats:
        return Terms(actual[some], predicted[some], analysis.setup.formula)[term] / (
            100 if percent else 1
        )

    whose = f"{shortened(rows.names[forecast])}: " if len(rows.names) > 1 else ""
    # The whole column sets the width and the decimals, but is not kept.
    values, places = analysis.terms(forecast)[term], None
    if term in ("error", "absolute_error"):
        places = _places_typed(rows.source.roles, forecast)
    column = SheetColumn.of_numbers(whose + ERROR_TITLES[term], values, percent, places)
    formula = CellFormula(error_formula(term, letters, analysis.setup))
    return replace(column, numbers=numbers, formula=formula)


def _places_typed(roles: Roles, forecast: int) -> int | None:
    """A difference shows the decimals of its two sides, so that it can be checked by eye."""
    sides = [each.places for each in (roles.actual, roles.forecasts[forecast]) if each]
    known = [each for each in sides if each is not None]
    return max(known) if known == sides and roles.weight is None else None
