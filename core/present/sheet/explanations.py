"""Why a cell was read as it was, in the words of the decisions that were taken."""

import numpy as np

from core.decision import Decision
from core.formatting import quoted
from core.notices import Reason
from core.present.range_wording import bound_title
from core.present.sheet.parts import Part, Placing, TableParts
from core.reading import ColumnReading
from core.records import record
from core.table import Kind

_KINDS = {Kind.NUMBER: "numbers", Kind.DATE: "dates", Kind.TEXT: "text"}
_OTHER_ROLES = {"weight": "Weight", "made": "Snapshot date", "lag_column": "Lag"}


@record
class Explanation:
    part: Part
    title: str
    text: str


def explain(parts: TableParts, row: int, index: int) -> Explanation:
    placing = parts.at(row, index)
    title, *sentences = _about(parts, placing, row, index)
    return Explanation(placing.part, title, " ".join(dict.fromkeys(filter(None, sentences))))


def other_role(parts: TableParts, index: int) -> str | None:
    """The Setup field of a column that is the weight, the snapshot date or the lag."""
    roles, column = parts.outcome.roles, parts.columns.get(index)
    for field in _OTHER_ROLES:
        chosen = getattr(roles, field, None)
        if chosen and column and chosen.name == column.name:
            return field
    return None


def column_tag(parts: TableParts, index: int) -> str:
    """A word for beside the column's letter."""
    if field := other_role(parts, index):
        return _OTHER_ROLES[field]
    tags = {
        Part.ACTUAL: "Actual",
        Part.FORECAST: "Forecast",
        Part.BOUND: "Bound",
        Part.DATE: "Date",
        Part.LABEL: "Label",
    }
    return tags.get(parts.column_parts.get(index, Part.UNREAD), "")


def _about(parts: TableParts, placing: Placing, row: int, index: int) -> list[str]:
    """A title, then sentences."""
    reading = parts.reading
    if placing.column is None:
        return ["Not read", _why_outside(parts, row, index)]
    name = quoted(placing.column.name)
    how = next(each for each in reading.columns if each.index == index)
    if row in reading.heading_rows.value:
        if placing.part is Part.DATE and reading.layout.periods_across:
            return ["Dates", "The periods run across.", reading.layout.periods_across.why]
        return ["Heading", f"It names the column {name}.", reading.heading_rows.why]
    if placing.reason.is_from_the_reading:
        titles = {Reason.TOTAL_ROW: "Total", Reason.LEFT_OUT_BY_YOU: "Left out"}
        title = titles.get(placing.reason, placing.reason.words.capitalize())
        return [title, _why_of_row(parts, row) or "You chose this.", "It is not scored."]
    fate = f"Not scored: {placing.reason.words}." if placing.reason else _why_kept(parts, row)
    return [*_about_column(parts, placing, how), fate]


def _about_column(parts: TableParts, placing: Placing, how: ColumnReading) -> list[str]:
    roles, name = parts.outcome.roles, quoted(how.name)
    decisions = roles.decisions if roles else {}

    def why(field: str) -> str:
        return decisions.get(field, Decision(None)).why

    if placing.scored_as is not None and placing.part is Part.BOUND:
        forecast, at = parts.bound_of(placing.scored_as)
        return [
            f"{bound_title(at)} of {quoted(forecast.name)}",
            forecast.bounds.why if forecast.bounds else "",
        ]
    if placing.scored_as is not None:
        layout = parts.reading.layout
        spread = layout.scenarios.why if layout.scenarios and not layout.scenarios.by_user else ""
        is_actual = placing.part is Part.ACTUAL
        title = f"{'Actuals' if is_actual else 'Forecast'}: {quoted(placing.scored_as.name)}"
        field = "actual" if is_actual else "forecasts"
        if placing.scored_as.index is None and len(parts.outcome.sheets) > 1 and not spread:
            return [title, f"This table holds the {'actuals' if is_actual else 'forecasts'}."]
        return [title, spread or why(field)]
    if role := other_role(parts, how.index):
        return [f"{_OTHER_ROLES[role]}: {name}", why(role)]
    filled = "Blank cells take the label above them." if how.fill_down.value else ""
    if placing.part is Part.DATE:
        return [f"Dates: {name}", why("time"), filled]
    if placing.part is Part.UNREAD:
        return [f"Ignored: {name}", how.use.why]
    if placing.part is Part.LABEL:
        kind = f"It is read as {_KINDS.get(how.kind.value, 'text')}."
        return [f"Label: {name}", how.use.why, kind, filled]
    return [f"Other figures: {name}", how.use.why, "They are not the actuals or a chosen forecast."]


def _fate_of(parts: TableParts, row: int) -> Decision[Reason] | None:
    for rows in parts.reading.rows:
        place = int(np.searchsorted(rows.numbers, rows.numbers.dtype.type(row)))
        if place < len(rows.numbers) and rows.numbers[place] == row:
            return rows.fate
    return None


def _why_of_row(parts: TableParts, row: int) -> str:
    fate = _fate_of(parts, row)
    return fate.why if fate else ""


def _why_kept(parts: TableParts, row: int) -> str:
    if (fate := _fate_of(parts, row)) is None:
        return ""
    return "You put this row back." if fate.by_user else "This row looks like a total, but is kept."


def _why_outside(parts: TableParts, row: int, index: int) -> str:
    for aside in parts.reading.asides:
        area = aside.area
        if area.top <= row <= (area.bottom or row) and area.left <= index <= (area.right or index):
            return aside.why
    top, left, bottom, right = parts.block
    if top <= row <= bottom and left <= index <= right:
        return "Blank rows and columns, and rows among the headings, are passed over."
    chosen = " that you chose" if parts.reading.extent.by_user else ""
    return f"It lies outside the table{chosen}."
