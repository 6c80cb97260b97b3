"""Findings ready to show: the entry point for the Summary, the reports and JSON."""

from dataclasses import replace

import numpy as np

from core.align import DERIVED_COLUMNS, end_at, has_full_dates
from core.evaluate.analysis import Analysis
from core.evaluate.findings.aspects import Aspect
from core.evaluate.findings.kinds import Blend, Finding, Freak, Late, Shift
from core.evaluate.findings.search import findings
from core.formatting import quoted
from core.present.blocks import Link, Remark, Remarks, RowPick
from core.present.charts.categories import CategoryChart, chart_of
from core.present.charts.parts import Chart
from core.present.findings import phrases
from core.present.findings.pictures import picture
from core.present.findings.sentences import title_and_sentences
from core.problems import Answer
from core.records import record
from core.setup import Filter
from core.table import keys_of_rows


@record(eq=False)
class StatedFinding:
    finding: Finding
    title: str
    remark: Remark  # its sentences, and the links to its remedy and its rows
    chart: CategoryChart

    @property
    def blocks(self) -> tuple[Remarks, Chart]:
        """To stand side by side on a page."""
        lines = (Remark(self.remark.text), Remark("", self.remark.links))
        return Remarks(self.title, lines), replace(chart_of(self.chart), small=True)


def stated_findings(analysis: Analysis, forecast: int) -> list[StatedFinding]:
    """The search is made on the first call, and kept with the analysis."""
    analysis = analysis.on_rows_of(forecast)
    found, stated = findings(analysis, forecast), []
    for each in found:
        title, sentences = title_and_sentences(each, analysis, forecast)
        if each.measure is not None:
            sentences[0] = f"{quoted(each.measure.names[0])}: {sentences[0]}"
        if freak := each.without_freaks:
            sentences.append(
                f"This leaves out {analysis.rows.table.rows_named(freak.positions())}."
            )
        remark = Remark(" ".join(sentences), _links(each, analysis))
        stated.append(StatedFinding(each, title, remark, picture(each, analysis, forecast)))
    return stated


def first_day(shift: Shift, analysis: Analysis) -> str | None:
    """The ISO date of the shift; None unless the periods are dates with years."""
    periods = analysis.rows.periods
    if periods is None or not has_full_dates(periods):
        return None
    return str(np.datetime_as_string(periods.points[shift.since], "D"))


def _links(finding: Finding, analysis: Analysis) -> tuple[Link, ...]:
    match finding:
        case Freak():
            return _freak_links(finding, analysis)
        case Late():
            pick = RowPick("nearer to the earlier actual", finding.positions)
            return (Link("Show the rows", pick),)
        case Blend():
            pick = RowPick("that the two missed on opposite sides", finding.positions)
            return (Link("Show where they cancel", pick),)
        case Shift():
            pick = RowPick(f"from {phrases.moment(analysis, finding.since)} on", finding.positions)
            show, periods = Link("Show the rows", pick), analysis.rows.periods
            if periods is None or finding.where:
                return (show,)
            since = Answer.of("Score from then on", "since", end_at(periods, finding.since))
            return Link.to(since), show
    pick = RowPick(phrases.part_phrase(finding.where) or "that were scored", finding.positions)
    show = Link("Show the rows", pick)
    conditions = (*filter(None, [finding.measure]), *finding.where)
    columns = [_column_of(each.aspect) for each in conditions]
    if not finding.where or not all(columns):
        return (show,)
    filters = tuple(
        Filter(name, tuple(each.names)) for name, each in zip(columns, conditions, strict=True)
    )
    return Link.to(Answer.of("Look inside", "focus", filters)), show


def _column_of(aspect: Aspect) -> str:
    """The one that a filter can name, if there is one."""
    if aspect.kind == "hour" or aspect.kind == "weekday":
        return DERIVED_COLUMNS[aspect.kind]
    return aspect.name if aspect.kind == "label" else ""


def _freak_links(freak: Freak, analysis: Analysis) -> tuple[Link, ...]:
    one = freak.count == 1
    show = Link("Show it" if one else "Show them", RowPick("with a freak miss", freak.positions))
    if analysis.rows.before_summing:  # a sum is no row of the sheet
        return (show,)
    keys = keys_of_rows(analysis.rows.table, freak.positions(), by_figures_too=True)
    label = "Leave it out" if one else "Leave them out"
    leave_out = Answer.of(label, "left_out", (*analysis.setup.scope.left_out, *keys))
    return Link(label, leave_out), show
