"""From a table and its roles to the rows that are scored. Nothing here guesses."""

from core.align.adjustments import Adjustment, adjusted
from core.align.chronology import Chronology
from core.align.closed import closed_rows
from core.align.derived import (
    DERIVED_COLUMNS,
    HOURS,
    WEEKDAYS,
    derived_kind,
    hours,
    size_edges,
    size_name,
    weekdays,
)
from core.align.filters import rejected_labels, unwanted_rows
from core.align.lag_gaps import with_gaps_at_lags
from core.align.lags import lags_between, lags_in, lags_of
from core.align.leaving_out import align, check_something_is_scored
from core.align.levels import summed_to_level
from core.align.ranges import RangeLevel, ends_at
from core.align.roles import Roles, calendar_grain
from core.align.rows import Figures, Forecast, Rows
from core.align.series import Scales, Series
from core.align.statement import Statement, StatementLine
from core.align.stretch import (
    End,
    end_at,
    end_in_words,
    has_full_dates,
    outside_the_stretch,
    periods_within,
)
