"""Say where the table and its headings are, or move them to where other cells were pointed out."""

from dataclasses import replace

from core.pointing.cells import first_figure, region_around, selected_rows, text_above
from core.pointing.gesture import CannotPoint, Gesture
from core.problems import Question
from core.read.structure import Block, Cell
from core.reading import area_pointed_at, landmark_at
from core.setup import Area, Setup

_MOST_HEADING_ROWS = 8


def as_the_table(gesture: Gesture) -> Setup:
    """One cell stands for all those that hang together with it."""
    grid, selection = gesture.grid, gesture.selection
    if selection.is_one_cell:
        selection = replace(selection, blocks=(region_around(grid, selection.bounds),))
    rows, columns = selected_rows(grid, selection), selection.columns_among(grid.columns)
    if (figure := first_figure(grid, selection)) is None:
        raise no_numbers(gesture)
    block = Block(int(rows[0]), columns[0], int(rows[-1]), columns[-1])
    if figure.row == block.top and headings_stand_over(gesture, figure):
        return with_table(gesture, block, gesture.heading_rows).setup
    return with_new_table(gesture, block, figure, may_start_with_headings=True).setup


def as_the_headings(gesture: Gesture) -> Setup:
    """Headings that run down a column name the rows, each of which is then a series."""
    selection = gesture.selection
    top, left, bottom, right = selection.bounds
    if selection.whole != "rows" and left == right and top < bottom:
        return gesture.reread(layout="rows", scenario=None).setup
    rows = selected_rows(gesture.grid, selection)
    if not 0 < len(rows) <= _MOST_HEADING_ROWS:
        raise CannotPoint(
            "These rows are empty." if not len(rows) else "That is too many rows of headings.",
            "Select the row or rows that name the columns.",
        )
    return with_headings(gesture, tuple(rows.tolist())).setup


def no_numbers(gesture: Gesture) -> CannotPoint:
    return CannotPoint(
        f"There are no numbers in {gesture.selection.name}.", "Select the cells with the figures."
    )


def with_headings(gesture: Gesture, rows: tuple[int, ...]) -> Gesture:
    """A table that was pointed out stays, unless it ends above these headings."""
    area, block = gesture.input.area, gesture.table_block
    if gesture.sheet.block is not None and block is not None:
        return gesture if rows == gesture.heading_rows else with_table(gesture, block, rows)
    if area is not None and (block is None or block.bottom <= rows[-1]):
        area = None
    return _placed(gesture, area, rows)


def with_table(gesture: Gesture, block: Block, headings: tuple[int, ...]) -> Gesture:
    return _placed(gesture, area_pointed_at(gesture.grid, *block), headings)


def _placed(gesture: Gesture, area: Area | None, headings: tuple[int, ...]) -> Gesture:
    """One of the headings serves as the landmark by which the table is found next month."""
    landmarks = (landmark_at(gesture.grid, row, area.left if area else 0) for row in headings)
    return gesture.reread(
        sheet=gesture.sheet_name,
        area=area,
        header_rows=headings,
        header_row=None,
        landmark=next(filter(None, landmarks), None),
    )


def with_new_table(
    gesture: Gesture, block: Block, figure: Cell, may_start_with_headings: bool = False
) -> Gesture:
    """Its headings are guessed or, failing that, are the words above its first `figure`.

    With `may_start_with_headings`, that figure may itself be a heading, such as a year.
    """
    area = area_pointed_at(gesture.grid, *block)
    unplaced = replace(
        gesture.input, sheet=gesture.sheet_name, area=area, header_rows=None, landmark=None, rows=()
    )
    for header_row in (None, text_above(gesture.grid, figure) or 0):
        tried = gesture.after(gesture.with_input(replace(unplaced, header_row=header_row)))
        headings = tried.heading_rows
        if not (may_start_with_headings and figure.row in headings):
            headings = tuple(row for row in headings if row < figure.row)
        if headings:
            break
    return with_table(gesture, block, headings)


def with_table_settled(gesture: Gesture) -> Gesture:
    """Pointing at the table that is shown answers the question of which one is meant."""
    if _asks_which_table(gesture):
        gesture = gesture.reread(sheet=gesture.sheet_name)
    if _asks_which_table(gesture) and gesture.table_block is not None:
        return with_table(gesture, gesture.table_block, gesture.heading_rows)
    return gesture


def _asks_which_table(gesture: Gesture) -> bool:
    problem = gesture.outcome.problem
    return isinstance(problem, Question) and problem.field == "sheet"


def headings_stand_over(gesture: Gesture, figure: Cell) -> bool:
    """The present headings are above this figure, with no other table's in between."""
    headings = gesture.heading_rows
    if not headings or headings[-1] >= figure.row:
        return False
    return figure.row in gesture.own_rows or (text_above(gesture.grid, figure) or 0) <= headings[-1]
