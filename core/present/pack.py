"""The report as the user has asked for it, for the PDF and the slides alike."""

from dataclasses import replace
from datetime import date

from core.comments import Comments
from core.evaluate.analysis import Analysis
from core.present.comments import Commentary
from core.present.report import Section, report_sections, scope_line
from core.present.subjects import last_period_key
from core.records import record
from core.setup import SectionKey

USUAL_TITLE = "Forecast accuracy report"
_LONGEST_NAME = 60


@record(eq=False)
class Pack:
    title: str
    source: str  # the files that it is of
    scope: str
    date: str
    sections: list[Section]


def pack_of(analysis: Analysis, source: str, forecast: int = 0, comments: Comments = ()) -> Pack:
    wanted, today = analysis.setup.reporting, date.today()
    commentary = Commentary(analysis, comments)
    return Pack(
        wanted.title or USUAL_TITLE,
        source,
        scope_line(analysis, forecast),
        f"{today.day} {today:%B %Y}",
        [each for each in _sections(commentary, forecast) if each.key not in wanted.skip_sections],
    )


def file_name(analysis: Analysis, usual: str) -> str:
    """With the last period in it, so that next month's takes its place beside this one."""
    title = (analysis.setup.reporting.title or usual)[:_LONGEST_NAME]
    period = last_period_key(analysis)[:20]
    return f"{title} {period}" if period else title


def sections_on_offer(commentary: Commentary, forecast: int) -> dict[SectionKey, str]:
    """Each key, with the title of the first section that has it."""
    titles: dict[SectionKey, str] = {}
    for each in _sections(commentary, forecast):
        titles.setdefault(each.key, each.title)
    return titles


def _sections(commentary: Commentary, forecast: int) -> list[Section]:
    *sections, method = report_sections(commentary.analysis, forecast)
    return [
        *(replace(each, page=commentary.on_page(each.page, "print")) for each in sections),
        *(Section("comments", "Comments", it, len(it.rows)) for it in commentary.pages()),
        method,
    ]
