import pytest
from pptx import Presentation
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.comments import Comment
from core.export.comments_file import load_comments, save_comment
from core.subject import Subject
from tests.window.files import FIVE_ROWS
from tests.window.test_sharing import pdf_text
from ui.dialogs.comment import CommentDialog
from ui.dialogs.report import ReportDialog
from ui.undoing import UndoCommentDialog

NORTH = Subject((("Region", "North"),), "2025-03")


def months(count, regions=("North", "South")):
    lines = (
        f"2025-{month:02},{region},{100 + 7 * month},{90 + 9 * place + month}"
        for month in range(1, count + 1)
        for place, region in enumerate(regions)
    )
    return "\n".join(["Month,Region,Actual,Forecast", *lines])


@pytest.fixture
def planner(user):
    user.open(months(3))
    user.choose(user.sidebar.by, "Region")
    user.go_to("Groups")
    return user


def begin(user, note=None, table="Scores for"):
    view = user.panel(table).table
    point = view.visualRect(view.model().index(0, 0)).center()
    user.right_click(view.viewport(), point, "Comment")
    dialog = user.dialog(CommentDialog)
    if note is not None:
        dialog.note.setPlainText(note)
    return dialog


def comment(user, note):
    path = user.folder / "notes.json"
    user.with_file(path, begin(user, note).accept_button.click)
    return path


def reply(user, text):
    user.click(next(each for each in user.dialog(QMessageBox).buttons() if each.text() == text))
    user.wait()


def test_a_comment_is_carried_to_next_month_and_outlives_its_line(planner, start):
    path = comment(planner, "<b>Late</b> order")
    assert load_comments(path) == (Comment(NORTH, note="<b>Late</b> order"),)
    assert planner.column(planner.panel("Scores for"), "Comment") == ["<b>Late</b> order", ""]
    user = start()
    user.open(months(4))
    user.go_to("Groups")
    earlier = user.column(user.panel("Scores for"), "Comment")
    assert earlier == ["Mar 2025 – <b>Late</b> order", ""]
    user.open(months(5, ("East", "South")))
    user.go_to("Groups")
    assert user.column(user.panel("Comments whose line has gone"), "Line") == ["North"]
    user.with_file(user.folder / "a.pdf", lambda: user.menu("PDF report…"))
    assert "<b>Late</b> order" in pdf_text(user.folder / "a.pdf")


def test_it_asks_before_a_comment_is_lost(planner):
    path = comment(planner, "first")
    dialog = begin(planner, "second")
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    reply(planner, "Go back")
    assert dialog.isVisible()
    dialog.close()
    reply(planner, "Discard it")
    planner.come_back()
    assert load_comments(path)[0].note == "first"
    planner.click(begin(planner).delete_button)
    assert len(load_comments(path)) == 1
    reply(planner, "Delete")
    assert load_comments(path) == ()


def undo(user, answer=None):
    user.window.menus.undo.trigger()
    if answer:
        user.click(getattr(user.dialog(UndoCommentDialog), answer))
        user.come_back()
    user.wait()


def notes(path):
    return [each.note for each in load_comments(path)]


def test_undo_asks_before_it_takes_a_comment_back_and_redo_restores_it(planner):
    path = comment(planner, "first")
    planner.click(begin(planner, "second").accept_button)
    assert planner.window.menus.undo.text() == "&Undo Comment on North"
    undo(planner, "accept_button")
    assert notes(path) == ["first"]
    assert planner.column(planner.panel("Scores for"), "Comment") == ["first", ""]
    undo(planner, "accept_button")
    assert notes(path) == []
    for expected in ("first", "second"):
        planner.window.menus.redo.trigger()
        planner.wait()
        assert notes(path) == [expected]


def test_undo_brings_a_deleted_comment_back(planner):
    path = comment(planner, "first")
    planner.click(begin(planner).delete_button)
    reply(planner, "Delete")
    undo(planner)
    assert notes(path) == ["first"]


def test_undo_can_go_past_a_comment_and_leave_it_in_sight(planner):
    path, session = comment(planner, "first"), planner.window.session
    undo(planner, "keep_button")
    undo(planner)
    assert not session.setup.breakdown.by
    assert notes(path) == ["first"] and session.setup.reporting.comments == str(path)


def test_undo_leaves_what_a_colleague_has_written_since(planner):
    path = comment(planner, "first")
    save_comment(path, Comment(NORTH, note="theirs"), Comment(NORTH, note="first"))
    undo(planner, "accept_button")
    assert notes(path) == ["theirs"]
    assert "Comment" not in planner.window.menus.undo.text()


def test_a_copied_table_has_its_comments_whole_and_as_text(planner):
    comment(planner, note := "=1+1 " + "and so on " * 20 + "to the end")
    view = planner.panel("Scores for").table
    view.setFocus()
    view.selectAll()
    planner.menu("Copy")
    planner.wait()
    assert f"\t'{note}\t" in QApplication.clipboard().text()


def test_c_comments_on_the_current_row_for_any_period(planner):
    path, view = comment(planner, "March"), planner.panel("Scores for").table
    view.setCurrentIndex(view.model().index(0, 0))
    QTest.keyClick(view, "c")
    dialog = planner.dialog(CommentDialog)
    planner.choose(dialog.period, "Jan 2025")
    dialog.reason.setEditText("Timing")
    planner.click(dialog.accept_button)
    told = [(each.subject.period, each.text) for each in load_comments(path)]
    assert told == [("2025-03", "March"), ("2025-01", "Timing")]


def test_a_colleagues_change_is_shown_before_it_is_replaced(planner):
    path = comment(planner, "first")
    dialog = begin(planner, "mine")
    save_comment(path, Comment(NORTH, note="theirs"), Comment(NORTH, note="first"))
    planner.click(dialog.accept_button)
    assert "theirs" in dialog.trouble.text() and load_comments(path)[0].note == "theirs"
    planner.click(dialog.accept_button)
    assert load_comments(path)[0].note == "mine"


def test_what_could_not_be_saved_stays_in_the_dialog(planner):
    path = comment(planner, "first")
    path.write_text("damaged")
    dialog = begin(planner, "second")
    planner.click(dialog.accept_button)
    assert "damaged" in dialog.trouble.text() and path.read_text() == "damaged"
    planner.with_file(planner.folder / "other.json", dialog.accept_button.click)
    assert load_comments(planner.folder / "other.json")[0].note == "second"


def test_resetting_the_choices_keeps_the_comments(planner):
    path = comment(planner, "first")
    planner.menu("Reset all choices")
    planner.wait()
    assert planner.window.session.setup.reporting.comments == str(path)


def test_a_missing_file_of_comments_is_reported_beside_the_results(planner):
    comment(planner, "first").unlink()
    planner.go_to("Summary")
    planner.follow("Go on without comments")
    assert planner.window.session.setup.reporting.comments is None


def test_next_months_slides_take_three_clicks(planner, start):
    planner.menu("Title and sections of the report…")
    planner.wait()
    dialog = planner.dialog(ReportDialog)
    dialog.title.setText("R&D review")
    dialog.ticks["method"].setChecked(False)
    planner.click(dialog.accept_button)
    planner.with_file(planner.folder / "first.pptx", lambda: planner.menu("PowerPoint slides…"))
    user = start()
    user.write(months(4))
    user.click(user.window.welcome.recent_buttons[0])
    for name in ("R&D review 2025-04.pptx", "R&D review 2025-04 (2).pptx"):
        user.workspace.toolbar.export_button.menu().popup(user.window.pos())
        user.pick_from_menu("PowerPoint slides again")
        titles = [each.shapes.title.text for each in Presentation(user.folder / name).slides]
        assert titles[0] == "R&D review" and not any("rows scored" in each for each in titles)


def test_a_statement_longer_than_a_page_is_printed_whole(user):
    names = [f"Expense {first}{second}" for first in "ABCDEFGHI" for second in "abcdefghij"]
    lines = [f"{name},{100 + 7 * at},{103 + 7 * at + at % 5}" for at, name in enumerate(names)]
    user.open("\n".join(["Account,Budget,Actual", *lines]))
    user.with_file(user.folder / "a.pdf", lambda: user.menu("PDF report…"))
    user.with_file(user.folder / "a.pptx", lambda: user.menu("PowerPoint slides…"))
    shapes = (
        each for slide in Presentation(user.folder / "a.pptx").slides for each in slide.shapes
    )
    on_slides = {row.cells[0].text for each in shapes if each.has_table for row in each.table.rows}
    printed = pdf_text(user.folder / "a.pdf")
    assert [each for each in names if each not in printed or each not in on_slides] == []


def test_five_rows_offer_no_comments(user):
    user.open(FIVE_ROWS)
    assert not any("omment" in each for each in user.chips)
    assert "Comment" not in user.table(user.rows)[0]
