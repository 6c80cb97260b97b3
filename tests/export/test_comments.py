import csv
import io
import json

import pytest

from core.comments import Comment
from core.evaluate.review.recent import RecentPeriods
from core.export.comments_file import CommentChanged, load_comments, save_comment
from core.export.json_report import json_report
from core.export.scores_csv import write_scores
from core.export.workbook.build import write_workbook
from core.present.comments import Commentary
from core.present.review.scorecard import scorecard
from core.present.score_tables import group_table
from core.problems import Problem
from core.setup import Filter
from core.subject import Subject
from tests.export.helpers import analysed, opened, records, sales
from ui.command.report import run


def on(item, note, period="2025-10", within=()):
    return Comment(Subject((("Item", item),), period), "", note, within)


def column(analysis, comments, title):
    table = group_table(analysis, analysis.groups, [0])
    table = Commentary(analysis, comments).on_listing(table, "workbook")
    (field,) = (each for each in table.fields if each.title == title)
    return {table.fields[0].text(row): field.text(row) for row in table.rows if field.text(row)}


def test_saving_one_keeps_the_rest_and_whatever_else_is_in_the_file(tmp_path):
    path = tmp_path / "comments.json"
    save_comment(path, on("Bolt", "first\nline 北京"))
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"owner": "Finance"}))
    save_comment(path, on("Nut", "second"))
    save_comment(path, on("Nut", "third"), on("Nut", "second"))
    assert load_comments(path) == (on("Bolt", "first\nline 北京"), on("Nut", "third"))
    save_comment(path, on("Nut", ""), on("Nut", "third"))
    assert len(load_comments(path)) == 1 and json.loads(path.read_bytes())["owner"] == "Finance"


def test_a_comment_that_the_user_has_not_seen_is_not_replaced(tmp_path):
    save_comment(path := tmp_path / "comments.json", on("Bolt", "a colleague’s"))
    with pytest.raises(CommentChanged, match="a colleague’s"):
        save_comment(path, on("bolt ", "mine"))
    assert load_comments(path) == (on("Bolt", "a colleague’s"),)


@pytest.mark.parametrize(
    "content",
    [
        "Month,Actual\n1,2",
        '{"format": "forecast-check-setup", "version": 2, "choices": {}}',
        '{"format": "forecast-check-comments", "version": 1, "comments": [{"line": {"A": 1}}]}',
        '{"format": "forecast-check-comments", "version": 2, "comments": []}',
    ],
)
def test_another_kind_of_file_is_never_written_to(tmp_path, content):
    (path := tmp_path / "comments.json").write_text(content)
    with pytest.raises(Problem, match=path.name):
        save_comment(path, on("Bolt", "mine"))
    assert path.read_text() == content


def test_earlier_comments_stay_in_sight_and_one_with_no_line_is_kept_apart(tmp_path):
    analysis = analysed(tmp_path, sales(), by=("Item",))
    comments = (on("BOLT", "now"), on("Nut", "then", "2025-08"), on("Drill", "sold off"))
    assert column(analysis, comments, "Comment") == {"Bolt": "now"}
    assert column(analysis, comments, "In other periods") == {"Nut": "Aug 2025 – then"}
    assert Commentary(analysis, comments).gone == [comments[2]]


def test_a_line_outside_the_chosen_dates_has_not_gone(tmp_path):
    comments = (on("Saw", "ends in July", "2025-07"),)
    assert Commentary(analysed(tmp_path, sales(), since="2025-09-01"), comments).current == [
        *comments
    ]


def test_a_statements_total_has_not_gone_for_being_no_row_of_the_sheet(tmp_path):
    lines = [["Rent expense", 5, 6], ["Wages expense", 9, 7], ["Travel expense", 2, 1]]
    rows = [["Account", "Actual", "Budget"], *lines]
    comments = (Comment(Subject((("Account", "Total"),)), note="over"),)
    assert Commentary(analysed(tmp_path, rows), comments).gone == []


def test_a_report_on_one_family_has_nothing_that_was_said_of_another(tmp_path):
    analysis = analysed(tmp_path, sales(), where=(Filter("Family", ("Parts",)),))
    of_tools = Comment(Subject((), "2025-10"), note="total", within=(("Family", "Tools"),))
    commentary = Commentary(analysis, (on("Bolt", "a part"), on("Saw", "a tool"), of_tools))
    assert [each.note for each in commentary.current + commentary.gone] == ["a part"]


def test_one_made_under_a_filter_says_so_elsewhere(tmp_path):
    comments = (on("Bolt", "late", within=(("Family", "Parts"),)),)
    analysis = analysed(tmp_path, sales(), by=("Item",))
    assert column(analysis, comments, "Comment") == {"Bolt": "Family: Parts – late"}


def test_a_long_table_finds_its_commented_rows(tmp_path):
    rows = [[f"P{at}", 100 + at, 90] for at in range(3_000)]
    analysis = analysed(tmp_path, [["Item", "Actual", "Forecast"], *rows], by=("Item",))
    assert column(analysis, (on("p1500", "here", ""),), "Comment") == {"P1500": "here"}


def test_the_workbook_and_json_have_them_as_text(tmp_path):
    analysis, file = analysed(tmp_path, sales(), by=("Item",)), io.BytesIO()
    comments = (on("Bolt", "=1+1"), on("Drill", "sold off"))
    write_workbook(analysis, "data.csv", file, comments=comments)
    book = opened(file.getvalue())
    assert {it["Item"] for it in records(book["Groups"]) if it["Comment"] == "=1+1"} == {"Bolt"}
    assert (book["Comments"]["D4"].value, book["Comments"]["D4"].data_type) == ("=1+1", "s")
    assert records(book["Comments whose line has gone"])[0]["Note"] == "sold off"
    told = json.loads("".join(json_report(analysis, comments)))["comments"]
    assert [(it["note"], it["line_has_gone"]) for it in told] == [
        ("=1+1", False),
        ("sold off", True),
    ]


def exported(analysis, comments):
    file = io.BytesIO()
    write_scores(analysis, file, comments)
    return list(csv.DictReader(file.getvalue().decode("utf-8-sig").splitlines()))


def test_the_csv_keeps_its_rows_and_columns_and_gains_one_for_comments(tmp_path):
    analysis = analysed(tmp_path, sales(), by=("Item",), forecasts=("Plan", "Model"))
    comments = (on("Bolt", "late,\n“again”"), on("BOLT", "early", "2025-08"), on("Nut", "=1", ""))
    plain, rows = exported(analysis, ()), exported(analysis, comments)
    assert [*rows[0]] == [*plain[0], "Comments"]
    said = [(row["Item"], row.pop("Comments")) for row in rows]
    assert rows == plain and len(rows) == 4 * 2
    assert dict(said) == {
        "Bolt": "Oct 2025 – late, “again” · Aug 2025 – early",
        "Nut": "'=1",
        "Saw": "",
        "Unsold": "",
    }
    assert len(set(said)) == 4


def test_in_the_csv_comments_on_other_lines_follow_the_scores(tmp_path):
    total = Comment(Subject((), "2025-10"), "Timing", "all late")
    comments = (total, on("Bolt", "mine"), on("=Drill", "sold off"))
    rows = exported(analysed(tmp_path, sales(), forecasts=("Plan",)), comments)
    assert [(row["Forecast"], row["Other line"], row["Comments"]) for row in rows] == [
        ("Plan", "", "Oct 2025 – Timing: all late"),
        ("", "Bolt", "Oct 2025 – mine"),
        ("", "'=Drill (no longer in the file)", "Oct 2025 – sold off"),
    ]


def test_the_csv_has_nothing_that_was_said_of_what_is_filtered_out(tmp_path):
    analysis = analysed(tmp_path, sales(), where=(Filter("Family", ("Parts",)),))
    assert exported(analysis, (on("Saw", "a tool"),)) == exported(analysis, ())


def test_an_item_has_the_same_comment_in_its_own_history_as_in_the_list(tmp_path):
    analysis = analysed(tmp_path, sales(), focus=(Filter("Item", ("Bolt",)),))
    commentary = Commentary(analysis, (on("Bolt", "late"),))
    table = commentary.on_listing(scorecard(RecentPeriods(analysis), None, 0), "workbook")
    assert table.fields[-1].text(0) == "late"
    blank = Commentary(analysis).form(table.subject(0)).comments[0][1]
    assert blank.key == commentary.form(table.subject(0)).comments[0][1].key == on("Bolt", "").key


def test_any_earlier_period_can_be_commented_on_whatever_dates_are_scored(tmp_path):
    form = Commentary(analysed(tmp_path, sales(), last=1)).form(on("Bolt", "").subject)
    periods = [each.subject.period for _, each in form.comments]
    assert periods == [f"2025-{month:02}" for month in range(10, 0, -1)]


def test_the_command_neither_goes_without_them_nor_writes_over_them(tmp_path, capsys):
    analysed(tmp_path, sales())
    path = tmp_path / "comments.json"
    words = [str(tmp_path / "data.csv"), "--comments", str(path)]
    assert run(words) == 2 and "could not be opened" in capsys.readouterr().err
    save_comment(path, on("Bolt", "mine"))
    assert run([*words, "--save-setup", str(path)]) == 2
    assert load_comments(path) == (on("Bolt", "mine"),)
