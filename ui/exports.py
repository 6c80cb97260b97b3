"""The kinds of file that results can be saved as. Each writer is imported only when it is used."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from core.formatting import listed, quoted
from core.problems import Problem

if TYPE_CHECKING:
    from core.evaluate.analysis import Analysis
    from core.outcome import Outcome

Exporter = Callable[["Outcome", "Analysis", int, BinaryIO], None]  # the int: which forecast leads


def _workbook(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from core.export.workbook.build import write_workbook

    write_workbook(analysis, outcome.title, file, forecast)


def _pdf(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from ui.pdf.report import write_pdf

    write_pdf(analysis, outcome.title, file, forecast)


def _scores(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from core.export.scores_csv import write_scores

    write_scores(analysis, file)


EXPORTERS: dict[str, Exporter] = {".xlsx": _workbook, ".pdf": _pdf, ".csv": _scores}


def exporter_for(path: Path) -> Exporter:
    if path.suffix.lower() not in EXPORTERS:
        advice = f"End its name with {listed(list(EXPORTERS), joiner='or')}."
        raise Problem(f"Results cannot be saved as {quoted(path.name)}.", advice)
    return EXPORTERS[path.suffix.lower()]
