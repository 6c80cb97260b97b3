"""What the user is told beside the figures, and why a row can be left out."""

from dataclasses import dataclass
from enum import IntEnum

from core.arrays import Ints
from core.problems import Answer


class Reason(IntEnum):
    """Why a row is not scored. A row keeps the first reason that it is given."""

    SCORED = 0
    TOTAL_ROW = 1
    REPEATED_HEADER = 2
    ANOTHER_TABLE = 3
    REPEATED_KEY = 4
    ADDED_TO_AN_EARLIER_ROW = 5
    FILTERED_OUT = 6
    OTHER_LAG = 7
    OUTSIDE_THE_SHARED_PERIODS = 8
    ONLY_IN_THE_ACTUALS = 9
    ONLY_IN_THE_FORECASTS = 10
    NOT_A_NUMBER = 11
    NO_VALUES = 12
    NO_ACTUAL = 13
    NO_FORECAST = 14
    NOT_IN_EVERY_FORECAST = 15
    BLANK_OR_NEGATIVE_WEIGHT = 16
    CLOSED_PERIOD = 17
    NO_DATE = 18

    @property
    def words(self) -> str:
        return self.name.lower().replace("_", " ")


# Rows with a reason up to this one are not data at all, so they are no part of any series.
LAST_NON_DATA = Reason.ADDED_TO_AN_EARLIER_ROW


@dataclass(frozen=True, eq=False)
class Notice:
    code: str
    text: str
    rows: Ints | None = None  # positions in the table, for "show them"
    action: Answer | None = None
    warning: bool = False
