"""The kinds of file that results can be saved as. Each writer is imported only when it is used."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from core.export.comments_file import comments_of
from core.formatting import listed, quoted
from core.problems import Problem
from ui.quick_imports import stop_source_scans

if TYPE_CHECKING:
    from core.evaluate.analysis import Analysis
    from core.outcome import Outcome
    from core.present.pack import Pack

Exporter = Callable[["Outcome", "Analysis", int, BinaryIO], None]  # the int: which forecast leads


def _workbook(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from core.export.workbook.build import write_workbook

    write_workbook(analysis, outcome.title, file, forecast, comments_of(outcome.setup))


def _pdf(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    stop_source_scans()
    from ui.pdf.report import write_pdf

    write_pdf(_pack(outcome, analysis, forecast), file)


def _slides(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from core.export.slides.build import write_slides

    write_slides(_pack(outcome, analysis, forecast), file)


def _pack(outcome: "Outcome", analysis: "Analysis", forecast: int) -> "Pack":
    from core.present.pack import pack_of

    is_wanted = "comments" not in outcome.setup.reporting.skip_sections
    return pack_of(
        analysis, outcome.title, forecast, comments_of(outcome.setup) if is_wanted else ()
    )


def _scores(outcome: "Outcome", analysis: "Analysis", forecast: int, file: BinaryIO) -> None:
    from core.export.scores_csv import write_scores

    write_scores(analysis, file, comments_of(outcome.setup))


EXPORTERS: dict[str, Exporter] = {
    ".xlsx": _workbook,
    ".pdf": _pdf,
    ".pptx": _slides,
    ".csv": _scores,
}


def exporter_for(path: Path) -> Exporter:
    if path.suffix.lower() not in EXPORTERS:
        advice = f"End its name with {listed(list(EXPORTERS), joiner='or')}."
        raise Problem(f"Results cannot be saved as {quoted(path.name)}.", advice)
    return EXPORTERS[path.suffix.lower()]
