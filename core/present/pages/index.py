"""The pages, and which of them a file has any use for."""

from collections.abc import Callable

from core.evaluate.analysis import Analysis
from core.evaluate.telling_groups import most_telling_groups
from core.present.page import Page
from core.present.pages.compare import compare_page
from core.present.pages.errors import errors_page
from core.present.pages.groups import groups_page
from core.present.pages.over_time import over_time_page
from core.present.pages.ranges import ranges_page
from core.present.pages.scorecard import has_a_scorecard, scorecard_page
from core.present.pages.summary import summary_page
from core.present.pages.variance import has_a_variance, variance_page
from core.view import PageName, View

PAGES: dict[PageName, Callable[[Analysis, int, View], Page]] = {
    "summary": summary_page,
    "errors": errors_page,
    "over_time": over_time_page,
    "groups": groups_page,
    "compare": compare_page,
    "ranges": ranges_page,
    "scorecard": scorecard_page,
    "variance": variance_page,
}
_FEWEST_ROWS_OVER_TIME = 12
_MOST_ROWS_LOOKED_AT = 2_000


def scope_of(name: PageName, analysis: Analysis, forecast: int) -> Analysis:
    """What a page is of: every forecast on Compare, and elsewhere the rows of the one showing."""
    return analysis if name == "compare" else analysis.on_rows_of(forecast)


def page_of(analysis: Analysis, forecast: int, view: View) -> Page:
    return first_page_of(analysis, forecast, view).whole()


def first_page_of(analysis: Analysis, forecast: int, view: View) -> Page:
    """For a long table, it may be without its slow parts."""
    return PAGES[view.page](scope_of(view.page, analysis, forecast), forecast, view)


def _can_be_grouped(analysis: Analysis) -> bool:
    """A long table is taken at its columns' word, since looking would slow the first results."""
    if len(analysis.rows) > _MOST_ROWS_LOOKED_AT:
        return bool(analysis.rows.roles.groupable())
    return most_telling_groups(analysis.on_rows_of(analysis.showing), analysis.showing) is not None


def useful_pages(analysis: Analysis) -> tuple[PageName, ...]:
    if not analysis.has_point:
        return ("ranges",)
    rows = analysis.rows
    dated = rows.periods is not None and len(rows.periods) > 1
    long_enough = len(rows) >= _FEWEST_ROWS_OVER_TIME
    has_a_rival = analysis.runs_in_time or bool(rows.source.roles.on_offer)  # naive, or to be added
    wanted = {
        "ranges": analysis.has_ranges,
        "scorecard": has_a_scorecard(analysis),
        "variance": has_a_variance(analysis),
        "over_time": (dated and long_enough) or len(rows.scored_lags) > 1,
        "groups": analysis.groups is not None or _can_be_grouped(analysis),
        "compare": len(rows.names) > 1 or (len(rows) > 1 and has_a_rival),
    }
    return tuple(name for name in PAGES if wanted.get(name, True))
