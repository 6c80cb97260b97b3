"""Every place in a sheet's first rows where a table may begin."""

from collections.abc import Iterator

from core.guess.area.heading_rows import columns_headed, heading_rows, holds_a_result
from core.guess.area.top_rows import Row, first_rows_of
from core.read.grid import Grid
from core.reading import BudgetBlock
from core.records import record

_MOST_REGIONS = 10
_MOST_AT_FULL_WIDTH = 4
_ROWS_BELOW = 8  # that show which columns a heading row's table has


@record
class Region:
    """Where to look for a table. What is None is left to be found."""

    heading_row: int | None = None
    columns: tuple[int, int] | None = None  # the first and the last
    has_row_names: bool = False  # as R writes them: the headings begin at the second cell
    why: str = "Its words stand over columns of numbers."
    has_like_blocks: bool = False  # beside it, which are scored with it

    @classmethod
    def of_block(cls, block: BudgetBlock) -> "Region":
        why = "It is one of several blocks with the same headings."
        return cls(block.heading_row, (block.left, block.right), why=why, has_like_blocks=True)


def regions_in(grid: Grid) -> list[Region]:
    """The likeliest first, and never none."""
    rows = first_rows_of(grid)
    wide = heading_rows(rows)
    wide = ([each for each in wide if not _is_data_too(each, wide)] or wide)[:_MOST_AT_FULL_WIDTH]
    regions = [Region(row.number) for row in wide] or [Region()]
    if wide and _has_one_cell_too_few(grid, wide[0], rows):
        regions.append(Region(wide[0].number, has_row_names=True))
    for table in grid.structure.tables:
        why = "It is one of the workbook’s own tables."
        regions.append(Region(table.top, (table.left, table.right), why=why))
    narrow = sorted(_beside_other_cells(rows), key=lambda each: each[0], reverse=True)
    return [*regions, *(region for _, region in narrow)][:_MOST_REGIONS]


def _is_data_too(row: Row, headings: list[Row]) -> bool:
    """Its words head a table at the side, while its figures stand under earlier headings."""
    earlier = (each for each in headings if each.number < row.number)
    return any(len(row.numbers & each.words.keys()) > 2 for each in earlier) and holds_a_result(row)


def _has_one_cell_too_few(grid: Grid, row: Row, rows: list[Row]) -> bool:
    """Lines that merely end in a separator have a cell more too, but nothing in it."""
    if grid.cell_counts is None:
        return False
    own, *below = grid.cell_counts[row.position : row.position + _ROWS_BELOW].tolist()
    is_longer = bool(below) and all(each == own + 1 for each in below)
    return is_longer and any(own in each.texts for each in rows)


def _beside_other_cells(rows: list[Row]) -> Iterator[tuple[tuple[int, int], Region]]:
    """Headings over a block of columns that has others beside it, each with its promise."""
    seen = set()
    for at, row in enumerate(rows):
        if len(row.words) < 2 or not any(
            row.words.keys() & each.numbers for each in rows[at + 1 : at + _ROWS_BELOW]
        ):
            continue
        blocks = _blocks(rows[at : at + _ROWS_BELOW])
        for left, right in blocks if len(blocks) > 1 else ():
            nearby = [each.between(left, right) for each in rows[at : at + _ROWS_BELOW]]
            key = left, tuple(nearby[0].texts.values())
            numeric = set().union(*(each.numbers for each in nearby[1:]))
            if (
                key not in seen
                and len(nearby[0].texts) > 1
                and columns_headed(nearby[0], None, numeric)
            ):
                seen.add(key)
                figures = sum(len(each.numbers) for each in nearby[1:])
                yield (len(nearby[0].roles), figures), Region(row.number, (left, right))


def _blocks(rows: list[Row]) -> list[tuple[int, int]]:
    """Runs of neighbouring columns in which these rows have something."""
    used = set().union(*(row.texts for row in rows))
    lefts = sorted(each for each in used if each - 1 not in used)
    return list(zip(lefts, sorted(each for each in used if each + 1 not in used), strict=True))
