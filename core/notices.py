"""What the user is told beside the figures, and why a row can be left out."""

from enum import IntEnum, auto

from core.arrays import Ints
from core.problems import Answer
from core.records import record


class Reason(IntEnum):
    """Why a row is not scored. A row keeps the first reason that it is given."""

    SCORED = 0
    TOTAL_ROW = auto()
    REPEATED_HEADER = auto()
    ANOTHER_TABLE = auto()
    TOO_MANY_CELLS = auto()
    NOT_DATA = auto()
    NEITHER_A_POINT_NOR_A_QUANTILE = auto()
    LEFT_OUT_BY_YOU = auto()
    HIDDEN_IN_THE_SHEET = auto()
    REPEATED_KEY = auto()
    AVERAGED_WITH_AN_EARLIER_ROW = auto()
    ADDED_TO_AN_EARLIER_ROW = auto()
    FILTERED_OUT = auto()
    MADE_AFTER_ITS_PERIOD = auto()
    OTHER_LAG = auto()
    OUTSIDE_THE_SHARED_PERIODS = auto()
    INCOMPLETE_PERIOD = auto()
    BEFORE_THE_FIRST_FORECAST = auto()
    NO_SNAPSHOT_AT_THIS_LAG = auto()
    ONLY_IN_THE_ACTUALS = auto()
    ONLY_IN_THE_FORECASTS = auto()
    STILL_TO_COME = auto()
    NOT_A_NUMBER = auto()
    NO_VALUES = auto()
    NO_ACTUAL = auto()
    NO_FORECAST = auto()
    NOT_IN_EVERY_FORECAST = auto()
    BLANK_OR_NEGATIVE_WEIGHT = auto()
    CLOSED_PERIOD = auto()
    NO_DATE = auto()

    @property
    def is_from_the_reading(self) -> bool:
        """It holds for a row of the sheet itself, before any layout or match."""
        return Reason.SCORED < self < Reason.REPEATED_KEY

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


# Rows with a reason up to this one are not data at all, so they are no part of any series.
LAST_NON_DATA = Reason.ADDED_TO_AN_EARLIER_ROW


@record(eq=False)
class Notice:
    code: str
    text: str
    rows: Ints | None = None  # positions in the table, for "show them"
    action: Answer | None = None
    warning: bool = False
