"""The headline metrics worked out again by the spreadsheet, beside the program's own."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from openpyxl.utils import get_column_letter

from core.arrays import Ints
from core.evaluate.analysis import Analysis
from core.evaluate.groups import Groups
from core.evaluate.metrics import HEADLINE, Metric
from core.export.workbook import formulas, looks
from core.export.workbook.columns import CellFormula, SheetColumn
from core.export.workbook.formulas import Letters
from core.export.workbook.page_sheet import PageSheet
from core.export.workbook.scored_rows import SHEET, kept_together
from core.export.workbook.streamed import StreamedWorkbook
from core.export.workbook.table_sheet import FIRST_ROW, add_table
from core.formatting import count, sentence_case, shortened
from core.present import wording
from core.present.score_tables import label_fields, metric_field

_ITEMS = "Item scores"
_HEADINGS = ("Metric", "As reported", "Live formula", "Agree?")
_HOW_TO_READ = (
    f"Each live formula works from “{SHEET}”: click one to see how. If they are empty, choose "
    "Enable Editing, or open this file in a program that calculates."
)


def add_check(book: StreamedWorkbook, analysis: Analysis, letters: list[Letters]) -> None:
    page = PageSheet(book, "Check", "Check the figures", _HOW_TO_READ)
    together, setup = kept_together(analysis), analysis.setup
    items = together if together is analysis.items else None
    averages = _add_items(book, analysis, items, letters) if items else {}
    last = FIRST_ROW + len(analysis.rows) - 1

    def over(forecast: int, first: int, last: int) -> Callable[[Metric], str]:
        return lambda metric: formulas.metric_formula(
            metric.key, letters[forecast], setup, sheet=SHEET, first=first, last=last
        )

    for forecast, name in enumerate(analysis.rows.names):
        page.section(name)
        for_all = over(forecast, FIRST_ROW, last)
        figures = [
            (metric, analysis.score(metric, forecast), averages.get((forecast, metric.key)))
            for metric in _overall(analysis)
        ]
        add_checked_figures(
            page, analysis, [(m, value, own or for_all(m)) for m, value, own in figures]
        )
        if together and not items:
            scores = analysis.scores(
                HEADLINE, by=together.grouping, forecasts=[forecast]
            ).by_metric()
            for place, span in enumerate(zip(*_spans(together), strict=True)):
                page.section(f"{shortened(name)}: {together.name(place)}")
                formula = over(forecast, *span)
                add_checked_figures(
                    page, analysis, [(m, scores[m.key].iloc[place], formula(m)) for m in HEADLINE]
                )
    _explain(page, analysis, bool(items))


def _overall(analysis: Analysis) -> list[Metric]:
    return [each for each in HEADLINE if not (each.adds_units and analysis.unlike_units)]


def _spans(groups: Groups) -> tuple[Ints, Ints]:
    """Each group's first and last row among the scored rows."""
    ends = FIRST_ROW + np.cumsum(groups.grouping.sizes)
    return ends - groups.grouping.sizes, ends - 1


def add_checked_figures(
    page: PageSheet, analysis: Analysis, lines: list[tuple[Metric, float, str]]
) -> None:
    """The formulas have no stored results, so whatever shows was truly calculated."""
    page.line(_HEADINGS, [looks.HEADER, *[replace(looks.HEADER, align="right")] * 3])
    for metric, value, formula in lines:
        column = SheetColumn.of_field(metric_field(metric, [value], analysis))
        look = column.look(looks.RULED)
        page.line([metric.key, *column.cells(np.arange(1)), "", ""], [looks.RULED, *[look] * 3])
        row = page.row
        page.sheet[f"C{row}"] = f"={formula}"
        page.sheet[f"D{row}"] = f"={formulas.agreement(f'B{row}', f'C{row}')}"
        for place in (2, 3):
            page.widen(place, column.width)


def _explain(page: PageSheet, analysis: Analysis, averaged: bool) -> None:
    setup = analysis.setup
    page.definitions(
        "How they are worked out",
        [(each.key, sentence_case(wording.formula(each, setup))) for each in HEADLINE],
    )
    note = f"A is the actual, F the forecast, and e = {wording.error_definition(setup)}."
    if averaged:
        note += f" Each item is scored in this way on “{_ITEMS}”, and those scores are averaged."
    if analysis.unlike_units:
        note += " The measures are in different units, so only MAPE is taken over all of them."
    page.paragraph(note, looks.NOTE)


def _add_items(
    book: StreamedWorkbook, analysis: Analysis, items: Groups, letters: list[Letters]
) -> dict[tuple[int, str], str]:
    """Returns the formula that averages the items, for each forecast and metric."""
    names, metrics = analysis.rows.names, _overall(analysis)
    spans = dict(zip(("first", "last"), _spans(items), strict=True))
    columns = [SheetColumn.of_field(each) for each in label_fields(items)]
    averages = {}
    for forecast, name in enumerate(names):
        for metric in metrics:
            template = formulas.metric_formula(
                metric.key,
                letters[forecast],
                analysis.setup,
                sheet=SHEET,
                first="{first}",
                last="{last}",
            )
            scores = analysis.group_scores(metric, forecast, items.grouping)
            column = SheetColumn.of_field(metric_field(metric, scores, analysis))
            title = f"{shortened(name)}: {metric.key}" if len(names) > 1 else metric.key
            columns.append(replace(column, title=title, formula=CellFormula(template, spans)))
            letter, last = get_column_letter(len(columns)), FIRST_ROW + len(items) - 1
            averages[forecast, metric.key] = formulas.average(
                formulas.cells(_ITEMS, letter, FIRST_ROW, last)
            )
    title = f"Scores for {count(len(items), 'item')}"
    note = f"Each is a live formula over the item’s own rows on “{SHEET}”."
    add_table(
        book,
        _ITEMS,
        title=title,
        note=note,
        columns=columns,
        rows=np.arange(len(items)),
        sortable=False,
    )
    return averages
