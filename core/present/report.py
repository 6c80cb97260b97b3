"""What goes into the printed report: the pages' best parts, the method, and what was left out."""

from dataclasses import replace
from typing import cast

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.offered import range_metrics
from core.formatting import count, sentence_case
from core.jobs import both
from core.present import wording
from core.present.advice import GUIDE_TITLE
from core.present.blocks import Remark, Remarks
from core.present.charts.errors import Errors
from core.present.charts.parts import Chart
from core.present.charts.scatter import scatter
from core.present.charts.within import share_within
from core.present.findings.stated import StatedFinding, stated_findings
from core.present.listing import Listing
from core.present.notes import notices
from core.present.page import Block, Page, rows_of
from core.present.pages.index import page_of, useful_pages
from core.present.pages.summary import errors_headline, figures_page, statement_of
from core.present.score_tables import chosen_metrics
from core.records import record
from core.setup import SectionKey
from core.view import PageName, View


@record(eq=False)
class Section:
    key: SectionKey  # by which the user leaves it out
    title: str
    page: Page
    essential_rows: int  # the rows after these give way if the report would run too long
    findings: tuple[StatedFinding, ...] = ()  # they come before everything else


def report_sections(analysis: Analysis, forecast: int = 0) -> list[Section]:
    useful = useful_pages(analysis)
    rivals = len(analysis.rows.names) > 1

    def titled(title: str) -> str:
        return f"{title}: {analysis.rows.names[forecast]}" if rivals else title

    def section(title: str, name: PageName, essential_rows: int) -> Section:
        page = page_of(analysis, forecast, View(name))
        rows = tuple(row for row in page.rows if row[0].title)  # untitled ones only offer a click
        return Section(cast(SectionKey, name), title, replace(page, rows=rows), essential_rows)

    if not analysis.has_point:
        return [section(titled("Ranges"), "ranges", 3), _method(analysis, forecast)]
    sections = [section(titled("Variance"), "variance", 4)] if "variance" in useful else []
    summary = figures_page(analysis, forecast)
    if sections:  # which has said how the bottom line came out, and drawn its bridge
        rows = tuple(row for row in summary.rows if not _is_a_bridge(row[0]))
        summary = replace(
            summary, headline=errors_headline(analysis.on_rows_of(forecast), forecast), rows=rows
        )
    if {"variance", "scorecard"} & {*useful}:  # a review has settled which metric to go by
        summary = replace(
            summary, rows=tuple(row for row in summary.rows if row[0].title != GUIDE_TITLE)
        )

    def scorecard() -> Section | None:
        return section(titled("Scorecard"), "scorecard", 3) if "scorecard" in useful else None

    def findings_and_rivals() -> tuple[Section, Section | None]:
        findings = tuple(stated_findings(analysis, forecast))
        title = "Each forecast" if analysis.has_uneven_rows else "Which forecast to trust"
        return (
            Section("summary", titled("Summary"), summary, essential_rows=2, findings=findings),
            section(title, "compare", 3) if rivals else None,
        )

    of_items, beside = both(scorecard, findings_and_rivals)  # the slow parts
    sections += filter(None, (beside[0], of_items, beside[1]))
    if "ranges" in useful:
        sections.append(section(titled("Ranges"), "ranges", 3))
    if analysis.groups is not None and not analysis.unlike_units:
        groups = section(titled("Where the error is"), "groups", 1)
        has_chart_first = bool(groups.page.rows) and not isinstance(groups.page.rows[0][0], Listing)
        sections.append(replace(groups, essential_rows=2 if has_chart_first else 1))
    if statement_of(analysis, forecast):  # whose readers ask about variances, not errors
        return [*sections, _method(analysis, forecast)]
    if not rivals:
        sections.append(_sizes(analysis))
    if "over_time" in useful:
        sections.append(section(titled("Over time"), "over_time", 1))
    return [*sections, _method(analysis, forecast)]


def scope_line(analysis: Analysis, forecast: int) -> str:
    """What the figures are of, for every page: the columns, unit, lag, level and dates."""
    settings = dict(wording.settings(analysis))
    del settings["Forecast"]
    names = analysis.rows.names
    subject = names[forecast] if len(names) == 1 else count(len(names), "forecast")
    parts = [f"{subject} against {settings.pop('Actual')}"]
    if analysis.unit:
        parts.append(f"Unit: {analysis.unit}")
    parts += [f"{name}: {text}" for name, text in settings.items() if name != "Date"]
    periods = analysis.rows.source.periods
    if periods is not None and periods.grain and len(codes := periods.codes[periods.codes >= 0]):
        parts.append(f"Scored: {periods.span_name(codes.min(), codes.max())}")
    return "  ·  ".join(parts)


def _is_a_bridge(block: Block) -> bool:
    return isinstance(block, Chart) and block.plain is not None and block.plain.kind == "bridge"


def _sizes(analysis: Analysis) -> Section:
    errors = Errors.of(analysis, 0, "absolute_error")
    compared = page_of(analysis, 0, View("compare"))
    within = share_within([errors], [""]) if len(errors.known) else None
    charts = (within, None if analysis.unlike_units else scatter(analysis, 0))
    tables = (row[0] for row in compared.rows if isinstance(row[0], Listing))
    yardsticks = tuple(
        (replace(each, message=compared.headline),)
        for each in tables
        if analysis.periods_ahead is not None
    )
    headline = compared.headline
    if within is not None and within.caption is not None:
        headline, charts = within.caption.text, (replace(within, caption=None), charts[1])
        if analysis.periods_ahead is not None:
            headline = f"{headline} {compared.headline}"
    return Section(
        "sizes", "How large the misses are", Page(headline, rows_of(charts) + yardsticks), 1
    )


def _method(analysis: Analysis, forecast: int) -> Section:
    setup, source, metrics = analysis.setup, analysis.rows.source, chosen_metrics(analysis)
    settings = [f"{name}: {text}" for name, text in wording.settings(analysis)]
    left_out = [
        f"{sentence_case(reason.words)}: {count(rows, 'row')} "
        f"({source.table.rows_named(np.flatnonzero(source.reasons == reason))})."
        for reason, rows in source.left_out().items()
    ]
    notes = [notice.text for notice in notices(analysis, metrics)]
    formulas = [
        f"A is the actual, F the forecast, and the error e is {wording.error_definition(setup)}.",
        *(
            f"{each.key} = {wording.formula(each, setup)}. "
            f"{wording.meaning(each, analysis.score(each, forecast), analysis)}"
            for each in dict.fromkeys((*metrics, *range_metrics(analysis)))
        ),
    ]
    if analysis.has_ranges:
        formulas[0] += " L and U are the lower and upper bounds."
    blocks = [
        Remarks(title, tuple(map(Remark, lines)))
        for title, lines in (
            ("What was scored", settings),
            ("What was left out, and other notes", left_out + notes or ["Nothing was left out."]),
            ("What the figures mean", formulas),
        )
    ]
    page = Page(wording.row_count(source), rows_of((blocks[0], blocks[1]), blocks[2]))
    return Section("method", "Method", page, essential_rows=2)
