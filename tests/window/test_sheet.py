"""The Sheet tab, worked with the mouse and the keys."""

from dataclasses import replace

import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.present.sheet.parts import Part
from tests.window.files import FIVE_ROWS, long_file
from tests.window.test_planning import open_both

# Errors −1, −3 and 5.
UNTIDY = "Kayak hire\n\n,Shop,Month,Actual,Forecast,Visits\n,A,2025-01,10,11,700\n,B,2025-02,20,23,900\n\n,C,2025-03,40,35,800\n,Total,,70,69,2400\n"
UNNAMED = "Week,Red,Blue\n1,10,11\n2,20,23\n3,40,35\n4,7,90\n"


def part_at(user, address):
    _, point = user.place_of(address)
    index = user.sheet.grid.indexAt(point)
    return user.sheet.sheet.placing(index.row() + 1, index.column()).part


def colour_at(user, address):
    widget, point = user.place_of(address)
    box = user.sheet.grid.visualRect(user.sheet.grid.indexAt(point))
    return widget.grab().toImage().pixelColor(box.left() + 3, box.top() + 3).name()


def test_cells_stand_where_they_do_in_a_spreadsheet(user):
    user.open(UNTIDY)
    user.press("Ctrl+0")
    letters, *rows = user.table(user.sheet.grid)
    assert letters[:3] == ["A", "B", "C"]
    assert [row[:4] for row in rows[:7:2]] == [
        ["Kayak hire", "", "", ""],
        ["", "Shop", "Month", "Actual"],
        ["", "B", "2025-02", "20"],
        ["", "C", "2025-03", "40"],
    ]


def test_each_part_has_its_own_colour_and_is_in_the_legend(user):
    user.open(UNTIDY)
    user.open_sheet()
    parts = {
        "D3": Part.HEADING,
        "D4": Part.ACTUAL,
        "E4": Part.FORECAST,
        "C4": Part.DATE,
        "B4": Part.LABEL,
        "D8": Part.TOTAL,
        "A1": Part.UNREAD,
    }
    assert {address: part_at(user, address) for address in parts} == parts
    assert len({colour_at(user, address) for address in parts}) == len(parts)
    assert [each.accessibleName() for each in user.sheet.footer.legend.parts] == [
        *("Headings", "Actuals", "Forecast", "Dates", "Labels"),
        *("Other figures", "Totals", "Not read"),
    ]


def test_pointing_at_a_cell_says_why(user):
    user.open(UNTIDY)
    user.open_sheet()
    for address, title in (("D4", "Actuals: “Actual”"), ("D8", "Total"), ("A1", "Not read")):
        QTest.mouseMove(*user.place_of(address))
        footer = user.sheet.footer
        assert footer.title.text() == title and footer.text.text().endswith(".")


def test_cells_that_run_across_are_coloured_one_by_one(user):
    user.open("Item,Type,Jan-25,Feb-25\nX,Actual,10,20\nX,Plan,11,23\n")
    user.open_sheet()
    assert [part_at(user, each) for each in ("C1", "D2", "D3", "B2")] == [
        *(Part.DATE, Part.ACTUAL, Part.FORECAST, Part.LABEL)
    ]


def test_the_released_shortcuts_lead_back_to_their_tabs(user):
    user.open(FIVE_ROWS)
    for keys, page in (("Ctrl+1", "summary"), ("Ctrl+3", "compare")):
        user.press("Ctrl+0")
        assert user.workspace.is_showing_sheet
        user.press(keys)
        assert user.workspace.page is not None and user.window.session.view.page == page


def test_two_gestures_with_the_buttons(user):
    user.open(UNNAMED)
    user.mark("B2:B4", "Actuals")
    user.mark("C", "Forecast")
    assert user.sheet.verdict.tally.text().startswith("All 3 rows scored.")
    user.click(user.sheet.verdict.results_button)
    assert user.figures["MAE"] == "3"


def test_the_same_by_keyboard_alone(user):
    user.open(UNNAMED)
    user.press("Ctrl+0")
    for keys in ("Down", "Right", "Down", "Ctrl+Up", "Down", "Ctrl+Shift+Down", "Shift+Up"):
        user.press(keys)
    assert user.sheet.grid.selection.name == "B2:B4"
    for keys in ("A", "Right", "Ctrl+Space", "F", "Ctrl+1"):
        user.press(keys)
    assert user.figures["MAE"] == "3"


def test_rows_by_their_numbers_and_the_right_click_menu(user):
    user.open("Goals,a1,b1,c1\nOne,11,23,35\nTwo,10,20,40\nThree,5,5,7\n")
    user.right_click(*user.place_of("3"), "Actuals")
    user.right_click(*user.place_of("2"), "Forecast")
    user.go_to("Summary")
    assert user.figures["MAE"] == "3"


def test_a_columns_type_role_and_blanks_from_the_menu(user):
    user.open("Promo,Size,Actual,Forecast\nSale,700,10,11\n,700,20,23\nNew,900,40,35\n")
    user.open_sheet()
    user.right_click(*user.place_of("A"), "Blank cells", "Fill blanks")
    user.right_click(*user.place_of("B"), "Column’s type", "Text")
    assert user.chips == ["Blanks filled from above: “Promo”", "Read as text: “Size”"]
    assert user.sheet.bar.meanings["text"].isChecked()
    user.choose(user.sidebar.by, "Promo")
    user.go_to("Groups")
    assert user.column(user.panel("Scores for 2"), "Promo") == ["New", "Sale"]


def test_a_row_is_left_out_and_put_back_in_the_sheet(user):
    user.open(FIVE_ROWS)
    user.open_sheet()
    user.right_click(*user.place_of("B3"), "Leave out row 3")
    assert user.sheet.verdict.tally.text().startswith(
        "4 of 5 rows scored. 1 left out (left out by you)"
    )
    assert (part_at(user, "B3"), user.chips) == (Part.LEFT_OUT, ["Left out: row 3"])
    user.right_click(*user.place_of("3"), "Put back row 3")
    assert user.sheet.verdict.tally.text().startswith("All 5 rows scored.") and user.chips == []


def right_click_row(user, place, entry):
    table = user.rows
    user.right_click(
        table.viewport(), table.visualRect(table.model().index(place, 1)).center(), entry
    )


def test_the_worst_row_is_left_out_below_the_results(user):
    user.open(FIVE_ROWS)
    user.click_heading(user.rows, "Absolute error")
    right_click_row(user, 0, "Leave out row 3")
    assert (user.figures["MAE"], user.tally) == (
        "7.5",
        "4 of 5 rows scored. 1 left out (left out by you).",
    )
    right_click_row(user, 4, "Put back row 3")
    assert user.figures["MAE"] == "10"


def test_a_matched_row_is_left_out_with_its_partner(user):
    open_both(user, "Item,2025-01,2025-02\nX,110,180\nY,40,70\nZ,80,30\n")
    user.click_cell(user.rows, 1)
    user.rows.setFocus()
    user.press("Del")
    assert (user.figures["MAE"], user.tally[:6]) == ("10", "5 of 6")  # 10, 10, 20, 0 and 10
    right_click_row(user, 5, "Put back 1 row")
    assert user.tally == "All 6 rows scored."


def test_a_total_of_a_sheet_that_runs_across_is_put_back_below_the_results(user):
    user.open(
        "Item,Jan-25 Actual,Jan-25 Plan,Feb-25 Actual,Feb-25 Plan\nX,10,11,20,23\nY,5,6,7,9\nTotal,15,17,27,32\n"
    )
    right_click_row(user, 5, "Put back 1 row")
    assert user.tally == "All 6 rows scored."


def test_a_question_is_asked_over_the_sheet_with_its_candidates_marked(user):
    user.open("Red,Blue\n10,12\n20,16\n")
    marked = {
        user.answers[each.answer].text().split()[0]: each.block
        for each in user.sheet.sheet.candidates
    }
    assert marked == {"Red": (1, 0, 3, 0), "Blue": (1, 1, 3, 1)}
    before = colour_at(user, "B2"), colour_at(user, "A2")
    user.press("Tab")
    assert colour_at(user, "B2") != before[0] and colour_at(user, "A2") == before[1]


def test_repeated_rows_are_marked_in_the_input_that_has_them(user):
    open_both(user, "Item,2025-01,2025-02\nX,110,180\nY,40,70\nX,1,2\nZ,80,30\n")
    assert user.sheet.inputs.currentIndex() == 1
    assert {each.block.top for each in user.sheet.sheet.candidates} == {2, 4}


def test_the_sheet_is_there_when_no_table_is_found(user):
    user.open("Actual,Forecast\n")
    assert "no rows" in user.headline
    assert user.table(user.sheet.grid)[1][:2] == ["Actual", "Forecast"]


def test_each_input_has_its_own_sheet_and_is_read_in_its_own_way(user):
    user.open("Item,Actual\nX,1000\nY,2000\n")
    forecasts = user.write("Item;Plan\nX;1.100\nY;1.900\n", "plan.csv")
    user.with_file(forecasts, user.answers[0].click)
    tabs = user.sheet.inputs
    assert [tabs.tabText(0), tabs.tabText(1)] == ["Actuals: data.csv", "Forecasts: plan.csv"]
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(1).center())
    user.wait()
    assert user.sheet.reading.controls["separator"].currentText() == "Semicolon"
    assert user.sheet.reading.controls["match"].value == ("Item",)
    user.set_reading("decimal", "Comma: 1.234,5")
    user.go_to("Summary")
    assert user.figures["MAE"] == "100"


def test_forecasts_on_another_sheet_and_what_rows_are_matched_on(user):
    book = openpyxl.Workbook()
    book.active.title = "One"
    for row in (["Code", "Who", "Actual"], ["p", "Ann", 10], ["q", "Bob", 20]):
        book.active.append(row)
    other = book.create_sheet("Two")
    for row in (["Code", "Who", "Figure"], ["p", "Bob", 11], ["q", "Ann", 23]):
        other.append(row)
    book.save(user.folder / "two.xlsx")
    user.open(user.folder / "two.xlsx")
    user.set_reading("file", "Sheet: Two")
    match = user.sheet.reading.controls["match"]
    while len(match.value) > 1:
        user.choose(match, "Work it out")
    user.choose(match, "Who")
    user.go_to("Summary")
    assert user.figures["MAE"] == "11"  # 10 against 23, and 20 against 11


def test_what_cannot_be_is_said_under_the_sheet_and_changes_nothing(user):
    user.open(FIVE_ROWS)
    user.mark("H9", "Actuals")
    assert user.sheet.footer.title.text() == "There are no numbers in H9."
    assert not user.window.banner.isVisible() and not user.window.menus.undo.isEnabled()


def test_selected_cells_are_copied(user):
    user.open(FIVE_ROWS)
    user.select("B2:C3")
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == "B\tC\n100\t110\n200\t180\n"


def test_thousands_of_rows_are_left_out_at_once(user):
    user.open(long_file(30_000))
    user.select("A10002")
    for keys in ("Ctrl+Shift+Down", "Del"):
        user.press(keys)
    assert user.sheet.verdict.tally.text().startswith("10,000 of 30,000 rows scored.")
    assert user.chips == ["Left out: rows 10002 to 30001"]


def test_two_dozen_inputs_fit_and_can_be_listed(user):
    user.open(FIVE_ROWS)
    user.open_sheet()
    screen, titles = user.window.session.screen, [f"Snapshot {at}.xlsx" for at in range(24)]
    user.sheet.show_screen(replace(screen, sheet=replace(screen.sheet, inputs=titles)))
    user.click(user.sheet.inputs_button)
    assert [each.text() for each in user.sheet.inputs_menu.actions()] == titles
    user.sheet.inputs_menu.hide()
    assert user.window.width() == 1366 and user.sheet.inputs.width() < user.sheet.grid.width()


def test_the_rows_stay_where_they_were_when_one_is_left_out(user):
    user.open(long_file(1000))
    user.click_heading(user.rows, "Actual")
    user.rows.verticalScrollBar().setValue(500)
    right_click_row(user, 501, "Leave out")
    assert user.tally.startswith("999 of") and user.rows.rowAt(0) == 500


def test_a_long_question_leaves_cells_in_view_in_a_small_window(user):
    user.window.resize(910, 480)
    names = [f"{each} figures that have a very long heading indeed" for each in "PQRS"]
    user.open(",".join(names) + "\n10,12,14,9\n20,16,19,25\n")
    assert len(user.answers) > 2 and user.window.height() == 480
    assert user.sheet.grid.rowAt(user.sheet.grid.viewport().height() - 1) >= 3
