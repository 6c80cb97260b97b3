"""The Ranges sheet, and each row's bounds with its part in the scores as live formulas."""

import math
from dataclasses import replace

from openpyxl.utils import get_column_letter

from core.align import RangeLevel, ends_at
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import Metric
from core.evaluate.range_metrics import OF_ONE_RANGE, PINBALL, WIS, at_level
from core.evaluate.range_terms import OfRange, RangePart, of_range, pinball
from core.export.workbook import formulas
from core.export.workbook.breakdowns import add_blocks
from core.export.workbook.check import add_checked_figures
from core.export.workbook.columns import CellFormula, SheetColumn
from core.export.workbook.page_sheet import PageSheet
from core.export.workbook.scored_rows import has_formulas
from core.export.workbook.source_columns import descriptions, row_numbers
from core.export.workbook.streamed import StreamedWorkbook
from core.export.workbook.table_sheet import FIRST_ROW, add_table
from core.formatting import count, shortened
from core.present import wording
from core.present.pages.ranges import ranges_page
from core.present.range_wording import bound_title, main_score
from core.view import View

_ROWS_SHEET = "Range rows"
_TITLES: dict[RangePart, str] = {"inside": "Inside", "width": "Width", "winkler": "Winkler"}


def add_ranges(book: StreamedWorkbook, analysis: Analysis, subtitle: str, forecast: int) -> None:
    shown, page = (
        ranges_page(analysis, forecast, View()),
        PageSheet(book, "Ranges", "Ranges", subtitle),
    )
    page.headline(shown.headline)
    page.definitions(
        "What the scores mean", [(each.metric.key, each.meaning) for each in shown.cards]
    )
    add_blocks(book, page, shown)
    checks = _add_rows(book, analysis)
    is_pooled = analysis.setup.formula.average == "rows" and not analysis.unlike_units
    for name, lines in checks.items() if has_formulas(analysis) and is_pooled else ():
        page.section(f"Checked against “{_ROWS_SHEET}”: {name}")
        add_checked_figures(page, analysis, lines)
    if not analysis.has_point:  # and so no summary
        page.definitions(
            "Settings", [*wording.settings(analysis), ("Rows", wording.row_count(analysis.rows))]
        )


def _add_rows(
    book: StreamedWorkbook, analysis: Analysis
) -> dict[str, list[tuple[Metric, float, str]]]:
    """Each forecast's main range. Returns its metrics, each with its figure and its formula."""
    rows = analysis.rows
    actual = SheetColumn.of_numbers(rows.roles.compared[0].name, rows.figures.actual)
    columns = [row_numbers(rows.roles), *descriptions(rows), actual]
    actual_letter, last = get_column_letter(len(columns)), FIRST_ROW + len(rows) - 1
    checks: dict[str, list[tuple[Metric, float, str]]] = {}
    for place, forecast in enumerate(rows.figures.forecasts):
        if (score := main_score(analysis, place)) is None:
            continue
        whose = f"{shortened(forecast.name)}: " if len(rows.names) > 1 else ""
        columns += [
            SheetColumn.of_numbers(whose + bound_title(at), forecast.bounds[at])
            for at in ends_at(score.level)
        ]
        letters = (actual_letter, *(get_column_letter(len(columns) - back) for back in (1, 0)))
        checks[forecast.name] = lines = []
        for metric, (part, formula) in zip(
            OF_ONE_RANGE, _formulas(score.level, *letters).items(), strict=False
        ):
            values = of_range(OfRange(part, score.level), rows.figures.actual, forecast.bounds)
            column = SheetColumn.of_numbers(whose + _TITLES[part], values)
            columns.append(replace(column, formula=formula if has_formulas(analysis) else None))
            cells = formulas.cells(_ROWS_SHEET, get_column_letter(len(columns)), FIRST_ROW, last)
            own = at_level(metric, score.level)
            lines.append((own, analysis.score(own, place), formulas.average(cells)))
        if has_formulas(analysis) and not math.isnan(analysis.score(PINBALL, place)):
            columns += _quantile_columns(analysis, place, whose, actual_letter, len(columns))
            cells = formulas.cells(_ROWS_SHEET, get_column_letter(len(columns)), FIRST_ROW, last)
            lines.append((PINBALL, analysis.score(PINBALL, place), formulas.average(cells)))
            if not math.isnan(wis := analysis.score(WIS, place)):
                lines.append((WIS, wis, f"2*{formulas.average(cells)}"))
    note = "Inside is 1 where the actual lies between the bounds, or on one. Q is a quantile."
    title = f"Ranges of {count(len(rows), 'row')}"
    add_table(book, _ROWS_SHEET, title=title, note=note, columns=columns, rows=rows.positions)
    return checks


def _quantile_columns(
    analysis: Analysis, place: int, whose: str, actual_letter: str, columns_before: int
) -> list[SheetColumn]:
    """All of a forecast's quantiles side by side, and then each row's pinball loss."""
    figures = analysis.rows.figures
    bounds = figures.forecasts[place].bounds
    shares = sorted(at for at in bounds if isinstance(at, float))
    first, last = (get_column_letter(columns_before + step) for step in (1, len(shares)))
    actual, quantiles = f"{actual_letter}{{row}}", f"{first}{{row}}:{last}{{row}}"
    constants = "{{" + ",".join(map(repr, shares)) + "}}"  # doubled, as in any template
    loss = f"SUMPRODUCT(({constants}-({actual}<{quantiles}))*({actual}-{quantiles}))/{len(shares)}"
    formula = CellFormula(f"IF(COUNT({quantiles})={len(shares)},{loss},{formulas.NOTHING})")
    losses = SheetColumn.of_numbers(f"{whose}Pinball loss", pinball(figures.actual, bounds))
    return [
        *(SheetColumn.of_numbers(f"{whose}Q {at:g}", bounds[at]) for at in shares),
        replace(losses, formula=formula),
    ]


def _formulas(level: RangeLevel, *letters: str) -> dict[RangePart, CellFormula]:
    actual, low, high = (f"{each}{{row}}" for each in letters)
    own: dict[RangePart, str] = {
        "inside": f"IF(AND({low}<={actual},{actual}<={high}),1,0)",
        "width": f"{high}-{low}",
    }
    if level is not None:
        outside = f"(MAX({low}-{actual},0)+MAX({actual}-{high},0))"
        own["winkler"] = f"{high}-{low}+{outside}*200/(100-{level})"
    return {
        part: CellFormula(f"IF(COUNT({low},{high})=2,{each},{formulas.NOTHING})")
        for part, each in own.items()
    }
