"""Whatever the guesses and earlier choices were, pointing leads to the right pairs of figures."""

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.pointing import CannotPoint
from core.present.sheet.view import sheet_view
from core.setup import Area, ColumnChoice
from tests.pointing.gestures import Pointer
from tests.reshape.sheets import by_group, csv, left_out, pairs, seeded

RIGHT = [(10, 11), (20, 23), (40, 35)]
# Each sheet holds the pairs above, and these gestures say where.
SHEETS = {
    "headings that say nothing": (
        "Week,Kayaks,Guess,Off\n1,10,11,-1\n2,20,23,-3\n3,40,35,5",
        ["B actual", "C forecast"],
    ),
    "a forecast with no heading": (
        "t,Yt,Yt-1,,et\n1,10,9,11,-1\n2,20,10,23,-3\n3,40,20,35,5",
        ["B actual", "D forecast"],
    ),
    "headings that mislead": (
        "Month,Forecast,Actual,Actual list price\n1,10,11,7\n2,20,23,7\n3,40,35,7",
        ["B1 actual", "C1 forecast"],
    ),
    "no headings": ("10,11\n20,23\n40,35", ["A1:A3 actual", "B forecast"]),
    "a sum whose period is summed too": (
        "Period,Demand,Model\n1,10,11\n2,20,23\n4,40,35\n7,70,69",
        ["B2:B4 actual", "C forecast"],
    ),
    "the second of two tables": (
        "Year,Actual,Forecast\n1,1,2\n2,3,4\n3,5,6\n4,7,8\n\nYear,Post,Fit\n1,10,11\n2,20,23\n3,40,35",
        ["B8:B10 actual", "C8 forecast"],
    ),
    "the first of two tables": (
        "Year,Post,Fit\n1,10,11\n2,20,23\n3,40,35\n\nYear,Actual,Forecast\n1,1,2\n2,3,4\n3,5,6\n4,7,8",
        ["B2:B4 actual", "C2:C4 forecast"],
    ),
    "the table beside": (
        "Day,Actual,Forecast,,Day,Actual,Forecast\n1,1,2,,1,10,11\n2,3,4,,2,20,23\n3,5,6,,3,40,35",
        ["F2:F4 actual", "G2:G4 forecast"],
    ),
    "the last rows only": (
        "Month,Sales,,Month,Fitted\n1,5,,1,5\n2,6,,2,6\n3,10,,3,11\n4,20,,4,23\n5,40,,5,35",
        ["B4:B6 actual", "E forecast"],
    ),
    "sections of a statement": (
        "Line,Budget,Actual\nTickets,11,10\nCafe,23,20\nTakings,33,31\nWages,35,40\nLeft,9,8",
        ["C2:C3,C5 actual", "B forecast"],
    ),
    "words in one row": (
        "Month,Actual,Forecast\n1,10,11\n\n2,strike,cancelled\n3,20,23\n4,40,35",
        ["B2:B6 actual", "C forecast"],
    ),
    "month beside year to date": (
        "Line,Month Actual,Month Budget,YTD Actual,YTD Budget\nA,10,11,90,91\nB,20,23,80,81\nC,40,35,70,71",
        ["B2:B4 actual", "C forecast"],
    ),
    "a label that happens to be Actual": (
        "Month,Cost type,Sales,Forecast\n2025-01,Actual,10,11\n2025-01,Standard,20,23\n2025-02,Actual,40,35",
        ["C actual", "D forecast"],
    ),
    "rows under clock times": (
        "Load 03/15/2025,0:00,0:05,0:10\nAhead,11,23,35\nLoad,10,20,40\nImports,4,5,6",
        ["3 actual", "2 forecast"],
    ),
    "rows with no headings": ("Aim,11,23,35\nDone,10,20,40", ["B2:D2 actual", "B1:D1 forecast"]),
    "part of a row": (
        "Goals,Jan,Feb,Mar,Apr\nAim,11,23,35,9\nDone,10,20,40,0\n\nRepairs,1,2,3,4\nFixed,1,1,1,0",
        ["B3:D3 actual", "2 forecast"],
    ),
    "a row that is called a total": (
        ",Jan,Feb,Mar\nNorth,4,5,6\nSouth,6,15,34\nTotal,10,20,40\n\nAim,11,23,35",
        ["4 actual", "6 forecast"],
    ),
    "labels in a long list": (
        "Week,Kind,Units\n1,x,10\n1,y,11\n2,x,20\n2,y,23\n3,x,40\n3,y,35",
        ["B2 actual", "B3 forecast"],
    ),
    "one list in two parts": (
        "Week,Units\n1,10\n2,20\n3,40\n3,35\n1,11\n2,23",
        ["B2:B4 actual", "B5:B7 forecast"],
    ),
    "two lists, one below the other": (
        "Shop,Took\nA,10\nB,20\nC,40\n\nShop,Hoped\nC,35\nA,11\nB,23",
        ["B2:B4 actual", "B7:B9 forecast"],
    ),
    "two lists side by side, in another order": (
        "Shop,Took,,Shop,Hoped\nA,10,,C,35\nB,20,,A,11\nC,40,,B,23",
        ["B2:B4 actual", "E2:E4 forecast"],
    ),
}
BLOCK = [(10, 11), (20, 23), (30, 30), (40, 35), (50, 52), (60, 66)]
BLOCKS = {
    "a label on each row": (
        "Item,Line,FY25 P01,FY25 P02,FY25 P03\nA,x,10,20,30\nA,y,11,23,30\nB,x,40,50,60\nB,y,35,52,66",
        ["B2 actual", "B3 forecast"],
    ),
    "two blocks side by side": (
        "Item,p,q,r,s,u,v\nA,10,20,30,11,23,30\nB,40,50,60,35,52,66",
        ["B2:D3 actual", "E2:G3 forecast"],
    ),
    "the same months twice": (
        "Item,Jan,Feb,Mar,Jan,Feb,Mar\nA,11,23,30,10,20,30\nB,35,52,66,40,50,60",
        ["E2:G3 actual", "B2:D3 forecast"],
    ),
    "alternate columns": (
        "Item,p,q,r,s,u,v\nA,11,10,23,20,30,30\nB,35,40,52,50,66,60",
        ["C2:C3,E2:E3,G2:G3 actual", "B,D,F forecast"],
    ),
    "one block below the other": (
        "Took,Jan,Feb,Mar\nA,10,20,30\nB,40,50,60\n\nHoped,Jan,Feb,Mar\nB,35,52,66\nA,11,23,30",
        ["B2:D3 actual", "B6:D7 forecast"],
    ),
}
WRONG_STARTS = {
    "the guesses": {},
    "a series in each row": {"layout": "rows"},
    "periods across": {"layout": "across"},
    "pairs": {"layout": "pairs"},
    "a scenario column": {"scenario": "A"},
    "no headings": {"header_row": 0},
    "headings in the data": {"header_rows": (2,)},
    "an empty row of headings": {"header_row": 99},
    "a corner": {"area": Area(1, 0, 2, 0)},
    "far away": {"area": Area(50, 20, 60, 22)},
    "columns that are not there": {"actual": "Gone", "forecasts": ("Lost",), "time": "Never"},
    "other columns": {"actual": "C", "forecasts": ("B",)},
    "ignored columns": {"columns": tuple(ColumnChoice(each, use="ignored") for each in "BCD")},
    "text": {"columns": tuple(ColumnChoice(each, kind="text") for each in "BCD")},
}


@pytest.mark.parametrize("name", [*SHEETS, *BLOCKS])
def test_two_gestures_from_the_guesses(name):
    sheet, gestures = (SHEETS | BLOCKS)[name]
    assert pairs(Pointer(sheet).says(*gestures).analysis) == (RIGHT if name in SHEETS else BLOCK)


@pytest.mark.parametrize("start", WRONG_STARTS)
@pytest.mark.parametrize("name", [*SHEETS, *BLOCKS])
def test_from_wrong_choices_it_takes_the_table_first(name, start):
    sheet, gestures = (SHEETS | BLOCKS)[name]
    pointer = Pointer(sheet, **WRONG_STARTS[start]).says("A1:Z40 table")
    if "columns" in WRONG_STARTS[start]:
        pointer.says("B:D put_back")
    pointer.says(*gestures)
    assert pairs(pointer.analysis) == (RIGHT if name in SHEETS else BLOCK)


@pytest.mark.parametrize("start", WRONG_STARTS)
def test_the_figures_alone_undo_any_wrong_choice(start):
    sheet = "Week,Kayaks,Guess\n1,10,11\n2,20,23\n3,40,35"
    pointer = Pointer(sheet, **WRONG_STARTS[start]).says("B2:B4 actual", "C2:C4 forecast")
    assert pairs(pointer.analysis) == RIGHT


def test_the_forecast_may_come_first():
    for name in ("the second of two tables", "the table beside", "rows under clock times"):
        sheet, gestures = SHEETS[name]
        assert pairs(Pointer(sheet).says(*reversed(gestures)).analysis) == RIGHT


def test_several_forecasts_at_once_or_one_after_another():
    sheet = "Actual,p,q,r\n10,11,12,13\n20,21,22,23"
    assert Pointer(sheet).says("B:C forecast").analysis.rows.names == ["p", "q"]
    pointer = Pointer(sheet).says("D forecast", "B another_forecast")
    assert pointer.analysis.rows.names == ["r", "p"]
    assert pointer.says("C forecast").analysis.rows.names == ["q"]


def test_selecting_all_of_the_figures_pins_no_table():
    pointer = Pointer("Week,Kayaks,Plan\n1,10,11\n2,20,23\n3,,35\nTotal,30,69")
    assert pointer.says("B2:B3 actual").setup.inputs[0].area is None


def test_a_table_that_was_cut_short_takes_in_next_months_rows():
    def sheet(title, rows):
        return f"{title}Period,Demand,Model\n1,10,11\n2,20,23\n{rows}\n77,900,800\n\nMSE,4"

    pointer = Pointer(sheet("", "3,,35")).says("B2:B3 actual", "C forecast")
    later = pointer.next_month(sheet("May\n\n", "3,40,35\n4,50,52\n5,,9"))
    assert pairs(later.analysis) == [*RIGHT, (50, 52)]


def test_the_second_of_two_like_tables_is_found_after_the_first_has_grown_past_it():
    def sheet(rows):
        return "Week,Took,Plan\n" + "1,1,2\n" * rows + "\nWeek,Took,Plan\n1,10,11\n2,20,23\n3,40,35"

    pointer = Pointer(sheet(2)).says("B6:B8 actual", "C6 forecast")
    assert pairs(pointer.next_month(sheet(30)).analysis) == RIGHT


def test_rows_that_run_across_take_in_next_months_column():
    pointer = Pointer("Goals,Jan,Feb,Sum\nAim,11,23,34\nDone,10,20,30")
    pointer.says("B3:C3 actual", "B2:C2 forecast")
    later = pointer.next_month("Goals,Jan,Feb,Mar,Sum\nAim,11,23,35,69\nDone,10,20,40,70")
    assert pairs(later.analysis) == RIGHT


def test_stacked_tables_both_grow():
    pointer = Pointer("Shop,Took\nA,10\nB,20\n\nShop,Hoped\nB,23\nA,11")
    pointer.says("B2:B3 actual", "B6:B7 forecast")
    later = pointer.next_month("Shop,Took\nA,10\nB,20\nC,40\n\nShop,Hoped\nC,35\nB,23\nA,11")
    assert pairs(later.analysis) == RIGHT


def test_choices_follow_their_columns_to_new_headings():
    sheet = "a,b,c\nShop,Took,Hoped\nX,10,11\nX,20,23\nY,40,35\nZ,9,1"
    pointer = Pointer(sheet, header_rows=(1,), by=("a",))
    pointer.says("B actual", "C forecast", "6 leave_out", "2 headings")
    assert (pointer.setup.chosen.actual, pointer.setup.breakdown.by) == ("Took", ("Shop",))
    assert by_group(pointer.analysis, "MAE") == {"X": 2, "Y": 5}


def test_headings_that_are_not_neighbours_and_dates_that_run_across():
    sheet = (
        ",Budget,Actual,Budget,Actual\n,,1500,,273\n,Jan-25,Jan-25,Feb-25,Feb-25\nFuel,11,10,23,20"
    )
    assert pairs(Pointer(sheet).says("1,3 headings").analysis) == RIGHT[:2]
    assert pairs(Pointer(sheet, header_rows=(1,)).says("3 dates").analysis) == RIGHT[:2]


def test_the_dates_are_another_column():
    sheet = "Launch,Run,Actual,Forecast\n2020-01-15,7,10,11\n2020-02-15,8,20,23"
    assert Pointer(sheet).says("B dates").analysis.rows.roles.time.name == "Run"


def test_a_column_changes_its_role_and_its_type():
    pointer = Pointer("Store,Size,Price,Actual,Forecast\nA,7,2,10,11\nB,7,3,20,23")
    assert pointer.says("B label", "A not_data").analysis.rows.roles.groupable() == ["Size"]
    assert pointer.says("A put_back").analysis.rows.roles.groupable() == ["Store", "Size"]
    assert pairs(pointer.says("C weight").analysis) == [(20, 22), (60, 69)]
    assert pointer.says("C text").outcome.sheet.table["Price"].is_label


@pytest.mark.parametrize(
    ("meaning", "scores"), [("fill_down", {"Sale": 2}), ("keep_blanks", {"Sale": 4, "(blank)": 1})]
)
def test_carrying_down(meaning, scores):
    sheet = "Month,Promo,Actual,Forecast\n2025-01,Sale,10,14\n2025-02,,20,21\n2025-03,,30,31"
    assert by_group(Pointer(sheet, by=("Promo",)).says(f"B {meaning}").analysis, "MAE") == scores


def test_rows_are_marked_and_put_back():
    pointer = Pointer("Line,Actual,Forecast\nA,10,11\nB,20,23\nC,40,35\nD,7,1\nTotal,77,70")
    pointer.says("2 total", "B3 not_data", "5 leave_out")
    assert left_out(pointer.analysis) == {"total row": 2, "not data": 1, "left out by you": 1}
    assert pairs(pointer.says("2:3 put_back").analysis) == RIGHT
    assert pairs(pointer.says("6 put_back").analysis) == [*RIGHT, (77, 70)]


def test_a_row_below_the_table_is_put_back_without_those_between():
    pointer = Pointer(
        "Day,Actual,Forecast\n1,10,11\n2,20,23\n3,9,1\n4,40,35", area=Area(1, 0, 3, 2)
    )
    assert pairs(pointer.says("5 put_back").analysis) == RIGHT


def test_one_cell_of_a_row_that_runs_across_is_left_out():
    pointer = Pointer(
        "Item,Type,Jan-25,Feb-25\nX,Actual,10,900\nX,Plan,11,22\nY,Actual,20,40\nY,Plan,23,35"
    )
    assert pairs(pointer.says("D2 leave_out").analysis) == RIGHT
    assert left_out(pointer.says("4 leave_out").analysis) == {"left out by you": 3}
    assert len(pointer.says("D3,C5:D5 put_back").analysis.rows) == 4


def test_a_long_run_of_rows_is_one_mark_and_is_found_again():
    def sheet(first):
        return "Id,Actual,Forecast\n" + "".join(
            f"R{row},{row + 9},5\n" for row in range(first, 900)
        )

    pointer = Pointer(sheet(0)).says("102:601 leave_out")
    assert len(pointer.setup.inputs[0].rows) == 1
    later = pointer.next_month(sheet(50)).analysis
    assert later.rows.actual.tolist() == [*range(59, 109), *range(609, 909)]
    assert left_out(pointer.says("300 put_back").analysis) == {"left out by you": 499}


@pytest.mark.parametrize(
    ("gesture", "refusal"),
    [
        ("A actual", "no numbers in column A"),
        ("Z9 forecast", "no numbers in Z9"),
        ("30 total", "does not include row 30"),
        ("30 headings", "empty"),
        ("2 label", "Whole rows"),
        ("4 put_back", "Row 4 cannot be put back here: no forecast"),
        ("A date", "are not dates"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(gesture, refusal):
    with pytest.raises(CannotPoint, match=refusal):
        Pointer("Shop,Actual,Forecast\nA,10,11\nB,20,23\nC,40,").says(gesture)


def test_months_that_hold_zero_for_now_are_scored_once_they_have_figures():
    down = "Month,Plan,Sold\n2020-01,11,10\n2020-02,23,20\n2020-03,35,{}\n2020-04,9,0"
    across = "Goals,Jan,Feb,Mar,Apr\nAim,11,23,35,9\nDone,10,20,{},0"
    for sheet, gestures in (
        (down, ("C2:C3 actual", "B forecast")),
        (across, ("B3:C3 actual", "2 forecast")),
    ):
        pointer = Pointer(sheet.format(0), placeholder_zeros="keep").says(*gestures)
        assert pairs(pointer.analysis) == RIGHT[:2]
        assert pairs(pointer.next_month(sheet.format(40)).analysis) == RIGHT


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_pointing_answers_the_question_of_which_table_is_meant(tmp_path):
    north = [("Actual", "Forecast"), *RIGHT, (7, 1)]
    south = [("Actual", "Forecast"), (5, 6), (8, 7), (3, 4), (9, 9)]
    pointer = Pointer(workbook(tmp_path / "two.xlsx", North=north, South=south))
    assert pointer.outcome.problem.field == "sheet"
    assert pairs(pointer.says("5 leave_out").analysis) == RIGHT


def test_a_row_is_left_out_of_forecasts_that_have_a_sheet_each(tmp_path):
    def method(miss):
        return [
            ("Week", "Actual", "Forecast"),
            *((at, 10 * at, 10 * at + miss) for at in range(1, 9)),
        ]

    pointer = Pointer(workbook(tmp_path / "methods.xlsx", Naive=method(3), Trend=method(1)))
    rows = pointer.says("3 leave_out").analysis.rows
    assert (len(rows.names), rows.actual.tolist()) == (2, [10, 30, 40, 50, 60, 70, 80])


def test_the_actuals_may_be_on_the_sheet_that_was_taken_for_the_forecasts(tmp_path):
    sheets = {
        "One": [("Shop", "x"), ("A", 11), ("B", 23)],
        "Two": [("Shop", "y"), ("B", 20), ("A", 10)],
    }
    pointer = Pointer(workbook(tmp_path / "two.xlsx", **sheets), sheet="One", forecast_sheet="Two")
    assert pairs(pointer.says("B actual", input=1).analysis) == RIGHT[:2]


@seeded(40)
@given(st.data())
def test_two_series_anywhere_among_other_cells(data):
    """Down or across, under any headings or none, with decoys beside them and a table below."""
    chance = data.draw(st.randoms(use_true_random=True))
    size, width = chance.randint(3, 9), chance.randint(2, 5)
    series = [[chance.randint(500, 900) for _ in range(size)] for _ in range(width)]
    names = chance.sample(
        ["Actual", "Forecast", "Error", "Price", "Week no", "Rain", "Plan", ""], width
    )
    lines = [["Day", *(f"2020-01-{day + 1:02}" for day in range(size))]]
    lines += [[name, *values] for name, values in zip(names, series, strict=True)]
    down, top, left = chance.random() < 0.6, chance.randint(0, 4), chance.randint(0, 2)
    rows = [list(each) for each in zip(*lines, strict=True)] if down else lines
    below = [[], ["Year", "Actual", "Budget"], *([2000 + at, at + 3, at + 5] for at in range(12))]
    rows = [["A title"], []][:top] + [[]] * max(top - 2, 0) + rows + below * chance.randint(0, 1)
    pointer = Pointer(csv([[None] * left + row for row in rows]), separator=",")
    chosen = chance.sample(range(width), 2)
    for place, meaning in zip(chosen, ("actual", "forecast"), strict=True):
        own, first, last = (
            "ABCDEFGHIJKLMN"[left + 1 + place],
            "ABCD"[left + 1],
            "ABCDEFGHIJKLMN"[left + size],
        )
        row = top + 2 + place
        pointer.says(
            f"{own}{top + 2}:{own}{top + 1 + size} {meaning}"
            if down
            else f"{first}{row}:{last}{row} {meaning}"
        )
        if meaning == "forecast":  # random figures may add up by chance
            pointer.setup = pointer.setup.changed(keep_totals=True)
    assert pairs(pointer.analysis) == sorted(zip(*(series[each] for each in chosen), strict=True))


BUDGET_IN_BLOCKS = """Housing,Budget,Actual,,Food,Budget,Actual
Rent,900,920,,Groceries,310,345
Power,80,71,,Lunches,60,44
Water,30,33,,Coffee,20,26"""


@pytest.mark.parametrize(
    ("gestures", "actuals"),
    [
        (["F2 leave_out"], [26, 33, 44, 71, 920]),
        (["E3 not_data", "A2 not_data"], [26, 33, 71, 345]),
        (["A1 headings"], [26, 33, 44, 71, 345, 920]),
        (["E1:G4 table"], [26, 44, 345]),
    ],
)
def test_of_blocks_side_by_side_cells_belong_to_the_one_that_they_lie_in(gestures, actuals):
    assert [
        actual for actual, _ in pairs(Pointer(BUDGET_IN_BLOCKS).says(*gestures).analysis)
    ] == actuals


def test_every_block_is_coloured_and_its_cells_have_plain_addresses():
    outcome = Pointer(BUDGET_IN_BLOCKS).outcome
    view = sheet_view(outcome, 0, (), ())
    assert [view.placing(3, column).part.value for column in range(7)] == [
        *("label", "forecast", "actual", "unread", "label", "forecast", "actual")
    ]
    assert outcome.roles.actual.origin.address(4) == "G3"
