"""Choices that change what is shown, but no figure."""

from typing import Literal

from core.records import record

PageName = Literal[
    "summary", "errors", "over_time", "groups", "compare", "ranges", "scorecard", "variance"
]
PAGE_TITLES: dict[PageName, str] = {
    "summary": "Summary",
    "errors": "Errors",
    "over_time": "Over time",
    "groups": "Groups",
    "compare": "Compare",
    "ranges": "Ranges",
    "scorecard": "Scorecard",
    "variance": "Variance",
}
PAGES_WITH_GROUPS = ("ranges", "scorecard")  # which stay in view when one is looked inside
ErrorKind = Literal["error", "absolute_error", "percent_error"]


@record
class Zoom:
    """A stretch of the time charts' axis, from `start` up to but not including `stop`."""

    axis: str  # its label, since the places mean nothing on another
    start: float
    stop: float


@record
class View:
    page: PageName = "summary"
    error_kind: ErrorKind = "error"
    metric: str | None = None  # charted by period, lag and group; None for the fairest
    grain: str | None = None
    left_ranking: str = "MAE"
    right_ranking: str = "MAPE"
    sheet: int | None = None  # the input whose cells are shown in place of the page
    settings: bool = False  # whether the settings are open
    zoom: Zoom | None = None
