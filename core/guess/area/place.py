"""Where a sheet's table is: its headings, its rows and columns, and what lies around it."""

from dataclasses import replace

from core.decision import Decision, by_user
from core.guess.area.column_names import Headings
from core.guess.area.extent import find_extent, whole_extent
from core.guess.area.heading_rows import Header, find_header, header_above, header_at, header_in
from core.guess.area.regions import Region
from core.read.grid import Grid
from core.read.letters import column_letter
from core.reading import Aside, Extent, resolved, window
from core.records import record
from core.setup import Area, Input


@record
class Place:
    extent: Decision[Extent]
    heading_rows: Decision[tuple[int, ...]]
    headings: Headings
    heading_cells: int | None = None  # how many a text file's heading row has, where rows differ
    asides: tuple[Aside, ...] = ()


def guess_place(sheet: Grid, input: Input, region: Region) -> Place:
    """The `region` counts only where the user has said nothing of the table's place."""
    if input.is_placed:
        region = Region()
    area = input.area or (region.columns and Area(1, region.columns[0], None, region.columns[1]))
    grid = window(sheet, area) if area else sheet
    top = 0 if input.area is None else grid.position_of(input.area.top)
    header = _header(grid, input, region, top)
    if input.area is not None:
        extent = by_user(whole_extent(grid, header, max(top, header.body_start)))
        asides = _below(sheet, input.area, extent.value)
    else:
        extent, asides = find_extent(grid, header)
        asides += _around(sheet, header, region)
    counts = sheet.cell_counts
    positions = [sheet.position_of(each) for each in header.rows.value]
    cells = int(counts[positions].max()) if counts is not None and len(positions) else None
    return Place(
        extent, header.rows, header.headings, cells and cells + region.has_row_names, asides
    )


def _header(grid: Grid, input: Input, region: Region, top: int) -> Header:
    if input.header_rows is not None:
        return header_in(grid, input.header_rows)
    if input.header_row is None and input.area is not None:
        return header_above(grid, top)
    if region.heading_row is None:
        return find_header(grid, input.header_row)
    if not region.has_row_names:
        return header_at(grid, region.heading_row, region.why)
    why = "It has one heading too few, so the first cell of each row is that row’s name."
    header = header_at(grid, region.heading_row, why)
    return replace(header, headings={index + 1: each for index, each in header.headings.items()})


def _around(sheet: Grid, header: Header, region: Region) -> tuple[Aside, ...]:
    """The columns on either side of a region."""
    if region.columns is None:
        return ()
    (left, right), first, last = region.columns, min(sheet.columns), max(sheet.columns)
    text = (
        f"The table is in columns {column_letter(left)} to {column_letter(right)}. Cells beside it "
        "were not read as data."
    )
    code = "side-table"
    if region.has_like_blocks:
        code, text = "", "Blocks with the same headings are scored too. “Inputs” shows each."
    top, bottom = header.rows.value[0], int(sheet.row_numbers[-1])
    sides = [(first, left - 1), (right + 1, last)]
    return tuple(Aside(Area(top, a, bottom, b), code, text) for a, b in sides if a <= b)


def _below(sheet: Grid, area: Area, extent: Extent) -> tuple[Aside, ...]:
    """So that rows which were added after a table was pointed out cannot go unnoticed."""
    rest = Area(extent.last_row + 1, area.left, None, resolved(sheet, area).right)
    below = whole_extent(window(sheet, rest), None, sheet.position_of(rest.top))
    if not below.columns:
        return ()
    text = f"Rows after {extent.last_row} lie outside the table that you chose, and were not read."
    return (Aside(resolved(sheet, rest), "outside-the-table", text),)
