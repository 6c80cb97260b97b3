"""Every choice that shapes a result. None always means "guess it"; columns go by name."""

from core.setup.details import ItemDetails
from core.setup.flat import OF_FORECASTS, with_flat_choices
from core.setup.inputs import (
    Area,
    ColumnChoice,
    DateOrder,
    DecimalMark,
    Growth,
    Input,
    Landmark,
    LayoutName,
    MarkKind,
    NamesAre,
    RowKey,
    RowMark,
)
from core.setup.matching import (
    NUMBERINGS,
    Duplicates,
    Edge,
    Matching,
    Numbering,
    SpanName,
    WeekNumbers,
)
from core.setup.parts import (
    NONE,
    Breakdown,
    ChosenColumns,
    Comparing,
    Filter,
    Formula,
    LookBack,
    PlaceholderZeros,
    Scope,
    Signs,
)
from core.setup.ranges import Ranges
from core.setup.reporting import Reporting, SectionKey
from core.setup.review import Review
from core.setup.whole import Change, Setup
