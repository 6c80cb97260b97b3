"""Native tables, cut into parts that each fit a slide."""

from dataclasses import replace
from typing import Any

from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from core.export.slides import looks
from core.export.slides.looks import Box, Words
from core.export.text import one_line
from core.present.charts.remade import TileChart
from core.present.listing import Field, Listing, columns_in_parts
from core.records import record
from core.regexes import regex

_SIZES = (16, 14, 13, 12, 11)  # tried in turn before a table is split
_SIDE, _ABOVE = 7, 1.5  # a cell's margins
_WIDEST_LABEL = 15  # times the size of the type; a longer one wraps
_LONGEST_CELL = 160
_SMALL_CHART = regex("[▁-█·]{2,}")  # a trend, written in bars
_NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid"


@record
class SlideCell:
    text: str
    bold: bool = False
    colour: str = looks.INK
    fill: str = ""

    def words(self, size: float) -> Words:
        if _SMALL_CHART.fullmatch(self.text):
            return Words(self.text, round(0.65 * size), looks.ACCENT)
        return Words(self.text, size, self.colour, self.bold)


@record
class SlideColumn:
    cells: list[SlideCell]  # the heading first
    is_numeric: bool

    def width(self, size: float) -> float:
        """A heading wraps between its words, and so does a long label."""
        heading, *cells = self.cells
        widest = max((each.words(size).width for each in cells), default=0)
        words = [replace(heading, text=each).words(size).width for each in heading.text.split(" ")]
        needs = max(widest, *words, heading.words(size).width / 2)
        needs = needs if self.is_numeric else min(needs, _WIDEST_LABEL * size)
        return 1.06 * needs + 2 * _SIDE + 2


@record
class SlideTable:
    columns: list[SlideColumn]
    size: float

    def widths(self, across: float) -> list[float]:
        """Labels that would wrap have the first claim on the room to spare."""
        widths = [each.width(self.size) for each in self.columns]
        wanted = [
            max(1.06 * each.words(self.size).width + 2 * _SIDE + 2 for each in column.cells) - width
            for column, width in zip(self.columns, widths, strict=True)
        ]
        wanted = [max(each, 0) for each in wanted]
        share = min(max(across - sum(widths), 0) / (sum(wanted) or 1), 1)
        widths = [width + share * more for width, more in zip(widths, wanted, strict=True)]
        return [each * across / sum(widths) for each in widths]

    def heights(self, across: float) -> list[float]:
        rooms = [each - 2 * _SIDE for each in self.widths(across)]
        return [
            2 * _ABOVE
            + max(each.words(self.size).height(room) for each, room in zip(row, rooms, strict=True))
            for row in zip(*(each.cells for each in self.columns), strict=True)
        ]

    def fits(self, box: Box) -> bool:
        is_narrow = sum(each.width(self.size) for each in self.columns) <= box.width
        return is_narrow and sum(self.heights(box.width)) <= box.height

    def rows(self, start: int, stop: int) -> "SlideTable":
        columns = [replace(it, cells=[it.cells[0], *it.cells[start:stop]]) for it in self.columns]
        return SlideTable(columns, self.size)


def listing_columns(listing: Listing) -> list[SlideColumn]:
    def cell(field: Field, row: int) -> SlideCell:
        text = one_line(field.text(row), _LONGEST_CELL)
        if row in field.best:
            return SlideCell(f"★ {text}", True, looks.ACCENT)
        if row in listing.strong:
            return SlideCell(text, bold=True, fill=looks.WASH)
        return SlideCell(text, colour=looks.MUTED if listing.dimmed(row) else looks.INK)

    rows = listing.rows.tolist()
    return [
        SlideColumn(
            [SlideCell(_heading(each.title), True), *(cell(each, row) for row in rows)],
            each.numeric,
        )
        for each in listing.fields
    ]


def tile_columns(shown: TileChart) -> list[SlideColumn]:
    columns = [[SlideCell(name, True), *[SlideCell("")] * len(shown.down)] for name in shown.across]
    tiles, code = shown.tiles, looks.code_of(shown.tiles.colour)
    for (line, column), text, strength in zip(
        shown.places, tiles.texts, tiles.strength.tolist(), strict=True
    ):
        columns[column][line + 1] = SlideCell(text, fill=looks.paler(code, 0.05 + 0.55 * strength))
    labels = SlideColumn([SlideCell(""), *map(SlideCell, shown.down)], False)
    return [labels, *(SlideColumn(each, True) for each in columns)]


def in_parts(columns: list[SlideColumn], box: Box) -> list[SlideTable]:
    """In the largest type that needs no more parts than the smallest does."""
    ways = [
        [part for each in _across(columns, size, box.width) for part in _down(each, box)]
        for size in _SIZES
    ]
    return min(ways, key=len)


def _across(columns: list[SlideColumn], size: float, width: float) -> list[SlideTable]:
    widths, are_numeric = [it.width(size) for it in columns], [it.is_numeric for it in columns]
    parts = columns_in_parts(widths, are_numeric, width)
    return [SlideTable([columns[place] for place in part], size) for part in parts]


def _down(table: SlideTable, box: Box) -> list[SlideTable]:
    """The parts are of about one length, so that the last is never a single row."""
    count = len(table.columns[0].cells) - 1
    for parts in range(1, count + 1):
        each = -(-count // parts)
        cut = [table.rows(start, start + each) for start in range(1, count + 1, each)]
        if each == 1 or all(sum(part.heights(box.width)) <= box.height for part in cut):
            return cut
    return [table]


def _heading(title: str) -> str:
    """One such as "WAPE, 3 months" wraps at its comma."""
    first, comma, rest = one_line(title).partition(", ")
    return first + comma + (rest.replace(" ", "\N{NO-BREAK SPACE}") if len(rest) <= 10 else rest)


def add_table(slide: Any, box: Box, shown: SlideTable, title: str) -> float:
    """Gives the height that it took."""
    heights = shown.heights(box.width)
    air = min(max(box.height - sum(heights), 0) / len(heights), 0.6 * shown.size)
    shape = slide.shapes.add_table(len(heights), len(shown.columns), *box.place)
    looks.describe(shape, title)
    shape.element.xpath(".//a:tableStyleId")[0].text = _NO_STYLE
    table = shape.table
    table.horz_banding = False
    for column, width in zip(table.columns, shown.widths(box.width), strict=True):
        column.width = Pt(width)
    for line, (row, height) in enumerate(zip(table.rows, heights, strict=True)):
        row.height = Pt(height + air)
        for target, column in zip(row.cells, shown.columns, strict=True):
            _fill_in(target, column.cells[line], shown.size, is_heading=not line)
            if column.is_numeric:
                target.text_frame.paragraphs[0].alignment = PP_ALIGN.RIGHT
    return sum(heights) + air * len(heights)


def _fill_in(target: Any, cell: SlideCell, size: float, is_heading: bool) -> None:
    looks.write(target.text_frame, [cell.words(size)])
    target.margin_left = target.margin_right = Pt(_SIDE)
    target.margin_top = target.margin_bottom = Pt(_ABOVE)
    target.vertical_anchor = MSO_ANCHOR.BOTTOM if is_heading else MSO_ANCHOR.MIDDLE
    if cell.fill:
        looks.fill(target, cell.fill)
    width, code = (1.25, looks.INK) if is_heading else (0.5, looks.RULE)
    rule = f'<a:solidFill><a:srgbClr val="{code}"/></a:solidFill>'
    # The library has no borders. The schema wants them before the fill.
    target._tc.get_or_add_tcPr().insert(
        0, parse_xml(f'<a:lnB {nsdecls("a")} w="{Pt(width)}">{rule}</a:lnB>')
    )
