"""From any layout, and any number of tables, to one plain table. Nothing here guesses."""

from core.reshape.borrowing import Borrowed, Borrowing, with_borrowed
from core.reshape.details import Detailing, Lookup, with_details
from core.reshape.filtering import rejected_by
from core.reshape.lag_columns import Ahead, LagColumns, by_lag, periods_ahead
from core.reshape.layout import Layout, laid_out
from core.reshape.match.carrying import describes_an_item
from core.reshape.match.dating import (
    Dating,
    Slots,
    as_if_dated,
    bare_week_numbers,
    period_numbers,
    periods_as_dated,
)
from core.reshape.match.join import Incomplete, has_figures, join, outside_the_span
from core.reshape.match.keys import (
    KeyedSides,
    KeyPair,
    Match,
    Side,
    Timing,
    filtered_first,
    keyed,
)
from core.reshape.match.meeting import Meeting
from core.reshape.match.one_grain import OneGrain, at_one_grain
from core.reshape.match.own_calendar import OwnCalendar, on_own_calendar
from core.reshape.match.spans import Spans, spans_of
from core.reshape.naming import Naming, with_naming
from core.reshape.past_cells import PastCells, with_past_as_actuals
from core.reshape.pooling import overlap
from core.reshape.ranges import (
    QuantileRows,
    RangeColumns,
    forecasts_among,
    with_quantile_rows,
    with_range_columns,
)
from core.reshape.rearranging import rearranged
from core.reshape.repeats import SEVERAL, Repeats
from core.reshape.split_rows import SplitRows, brought_together
from core.reshape.spreading import (
    Scenario,
    Spreading,
    agrees_within,
    at_grain,
    spread,
    with_one_spelling_each,
)
from core.reshape.stacking import StackedColumn, Stacking, stacked, with_totals_left_out
from core.reshape.unfolding import ROW_NAME, Series, Unfolding, unfold
