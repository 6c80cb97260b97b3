"""Everything that the window shows for one Setup and one View, worked out off its thread."""

from collections.abc import Callable, Mapping
from dataclasses import field, replace

from core.comments import Comments
from core.evaluate.analysis import Analysis
from core.evaluate.significance import ranking
from core.formatting import count, listed, number
from core.notices import Notice, Reason
from core.outcome import Outcome
from core.present import wording
from core.present.blocks import Link, Picker, Remark, RowPick
from core.present.charts.timeline import Timeline
from core.present.choices.catalogue import SECTIONS, Chip, Setting, chips, settings
from core.present.choices.choice import Place, Situation
from core.present.comments import Commentary
from core.present.controls import Controls, controls
from core.present.listing import Listing
from core.present.notes import notices
from core.present.page import Page
from core.present.pages.index import first_page_of, scope_of, useful_pages
from core.present.pages.summary import headline
from core.present.replacements import with_replacements
from core.present.score_tables import chosen_metrics, forecast_table
from core.present.sheet.candidates import candidates
from core.present.sheet.view import SheetView, sheet_view
from core.present.sheet_rows import sheet_rows
from core.problems import Answer, Problem, Question
from core.records import record
from core.setup import Setup
from core.view import PageName, View

# Their figures count, so to call them left out would alarm.
_MERGED = {
    Reason.ADDED_TO_AN_EARLIER_ROW: "added into other rows",
    Reason.AVERAGED_WITH_AN_EARLIER_ROW: "averaged with other rows",
}


@record(eq=False)
class Screen:
    outcome: Outcome
    view: View
    controls: Controls
    rows: Listing | None
    problem: Problem | None = None
    pages: tuple[PageName, ...] = ()
    page: Page | None = None
    context: str = ""  # what the results are of
    tally: Remark | None = None  # rows scored and left out
    notices: tuple[Remark, ...] = ()
    forecast: int = 0
    pickers: tuple[Picker, ...] = ()  # those that hold for every page
    chips: tuple[Chip, ...] = ()
    settings: Mapping[Place, tuple[Setting, ...]] = field(default_factory=dict)  # while open
    sheet: SheetView | None = None  # shown in place of the page, and always under a problem
    commentary: Commentary | None = None  # None while there are no results

    @property
    def can_be_corrected(self) -> bool:
        """There is a question to answer, cells to point at, or another sheet to choose."""
        sheet = self.outcome.sheet
        has_cells = sheet.grid is not None and bool(sheet.grid.columns)
        return isinstance(self.problem, Question) or has_cells or len(sheet.others) > 1

    def scores(self) -> Listing:
        """Every forecast's cards, as a table to copy. Slow, and only for a screen with results."""
        assert self.outcome.analysis is not None
        return forecast_table("Scores", self.outcome.analysis, ranking(self.outcome.analysis))

    def picked_rows(self, pick: RowPick) -> Listing | None:
        analysis, rows = self.outcome.analysis, self.outcome.rows
        if analysis is not None and not pick.before_summing:
            rows = analysis.rows
        roles = self.outcome.roles if rows is None else rows.roles
        return (
            None
            if roles is None
            else sheet_rows(roles, rows, self.outcome.setup, self.forecast, pick.positions())
        )


def build_screen(outcome: Outcome, view: View, start: Setup = Setup()) -> Screen:
    """The choices in `start` belong to the file, as those of typed numbers do, and get no chip."""
    screen = _results_or_problem(outcome, view)
    outcome, view = screen.outcome, screen.view
    situation = Situation(outcome, screen.controls)
    screen = replace(screen, chips=chips(situation, start))
    if view.settings:
        screen = replace(screen, settings={each: settings(each, situation) for each in SECTIONS})
    if view.sheet is None and screen.problem is None:
        return screen
    marked = candidates(outcome, screen.problem)
    input = view.sheet
    if input is None:
        input = marked[0].input if marked else getattr(screen.problem, "input", 0)
    input = input if input < len(outcome.sheets) else 0
    reading = settings("reading", replace(situation, input=input))
    return replace(screen, sheet=sheet_view(outcome, input, reading, marked))


def with_comments(screen: Screen, load: Callable[[Setup], Comments]) -> Screen:
    """If they cannot be read, the results are shown all the same, under a warning."""
    if (analysis := screen.outcome.analysis) is None or (page := screen.page) is None:
        return screen
    try:
        commentary = Commentary(analysis, load(analysis.setup))
    except Problem as problem:
        without = Link("Go on without comments", Answer.of("", "comments", None))
        warning = Remark(str(problem), (without,), warning=True)
        return replace(screen, commentary=Commentary(analysis), notices=(warning, *screen.notices))
    if (finish := page.finish) is not None:
        page = replace(page, finish=lambda: commentary.on_tab(finish()))
    return replace(screen, page=commentary.on_tab(page), commentary=commentary)


def _results_or_problem(outcome: Outcome, view: View) -> Screen:
    if outcome.analysis is not None:
        try:
            return _results(outcome, outcome.analysis, view)
        except Problem as problem:  # such as an item column that is not there
            outcome = replace(outcome, analysis=None, problem=problem.with_traceback(None))
    roles, offered = outcome.roles, controls(outcome, with_items=False)
    return Screen(
        outcome,
        view,
        offered,
        None if roles is None else sheet_rows(roles, outcome.rows, outcome.setup),
        outcome.problem and with_replacements(outcome.problem, outcome, offered),
        notices=tuple(map(_remark, roles.table.notices)) if roles else (),
    )


def _results(outcome: Outcome, analysis: Analysis, view: View) -> Screen:
    pages, forecast = useful_pages(analysis), analysis.showing
    view = view if view.page in pages else replace(view, page=pages[0])
    shown = scope_of(view.page, analysis, forecast)
    if view.zoom is not None and Timeline.of(shown, view.zoom).stretch is None:
        view = replace(view, zoom=None)
    if view.sheet is None:
        page = first_page_of(analysis, forecast, view)
    else:  # above the sheet there is room for one sentence
        page = Page(headline(analysis.on_rows_of(forecast), forecast, in_short=True))
    rows = shown.rows
    options = tuple((name, name) for name in rows.names)
    picker = Picker("Showing", "showing", options, rows.names[forecast])
    return Screen(
        outcome,
        view,
        controls(outcome, view.settings),
        sheet_rows(rows.roles, rows, outcome.setup, forecast),
        None,
        pages,
        page,
        _context(analysis, None if view.page == "compare" else forecast),
        _tally(shown),
        tuple(map(_remark, notices(analysis, chosen_metrics(analysis)))),
        forecast,
        (picker,) if len(options) > 1 and view.page != "compare" else (),
    )


def _context(analysis: Analysis, forecast: int | None) -> str:
    in_force = dict(wording.settings(analysis))
    names = analysis.rows.names
    subject = listed(names, most=3) if forecast is None else names[forecast]
    parts = [f"{subject} against {in_force.pop('Actual')}"]
    parts += [
        f"{name}: {text}" for name, text in in_force.items() if name not in ("Forecast", "Date")
    ]
    return "  ·  ".join(parts)


def _tally(analysis: Analysis) -> Remark:
    source = analysis.rows.source
    text, reasons = wording.row_count(source), source.left_out()
    if source is not analysis.rows:
        text += f" They add up to {count(len(analysis.rows), 'sum')}."
    if not reasons:
        return Remark(text)
    pick = RowPick("left out", lambda: source.reasons.nonzero()[0], before_summing=True)
    link = "Show them" if sum(reasons.values()) > 1 else "Show it"
    for reason, words in _MERGED.items():
        if merged := reasons.pop(reason, 0):
            text += f" {number(merged)} {words}."
            pick = replace(pick, description="merged with others, or left out")
    if reasons:
        names = {reason: reason.words for reason in reasons}
        if analysis.setup.scope.focus and not analysis.setup.scope.where:
            names[Reason.FILTERED_OUT] = "in other groups"
        why = [f"{names[each]}: {number(rows)}" for each, rows in reasons.items()]
        why = why if len(why) > 1 else [names[each] for each in reasons]
        text += f" {number(sum(reasons.values()))} left out ({'; '.join(why)})."
    return Remark(text, (Link(link, pick),))


def _remark(notice: Notice) -> Remark:
    links = []
    if (rows := notice.rows) is not None:
        links.append(Link("Show", RowPick("from the note", lambda: rows, before_summing=True)))
    if notice.action is not None:
        links.append(Link.to(notice.action))
    return Remark(notice.text, tuple(links), notice.warning)
