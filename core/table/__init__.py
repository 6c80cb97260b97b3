"""Tables, columns, labels, periods and groupings: data, with no guesses."""

from core.table.calendar import Calendar
from core.table.cells import cut, filled_cells, take_cells, texts_at, value_at
from core.table.clocks import instants_of, offset_name, offsets_at
from core.table.column import (
    MEDIAN,
    BoundAt,
    Bounds,
    Column,
    Kind,
    Use,
    ends_of_range,
    mirrored,
)
from core.table.content import Content, spread_rows
from core.table.descriptions import description_of
from core.table.fiscal import FiscalYear
from core.table.frames import DAY, HOUR, WEEK, Even, Frame, Marked, Months
from core.table.grouping import Grouping, Key, combine, look_up, sort_order
from core.table.labels import BLANK, Labels, read_labels
from core.table.origin import Origin
from core.table.periods import (
    GRAINS,
    MONTHS_IN,
    Grain,
    Periods,
    moment_name,
    months_later,
    start_of,
    steps_of,
)
from core.table.reasons import Reasons, is_data, is_scored, leave_out, scored_index
from core.table.row_keys import (
    keys_of_rows,
    marked_by_key,
    marks_for,
    row_numbered,
    rows_marked,
    rows_with_keys,
    runs_to_mark,
)
from core.table.selecting import amounts, any_value, describe_row, key_of, label_columns, quantities
from core.table.table import NewColumns, Table
