"""The clipboard and the scores CSV."""

import csv
import html
import io
import math
import re

import numpy as np
import pytest

from core import formatting
from core.export import copied_table, scores_csv
from core.export.copied_table import clipboard_table
from core.present.listing import Field
from core.problems import Problem
from tests.export.helpers import AWKWARD_LABELS, FIVE_ROWS, analysed

GUARDED = ["'=SUM(A1)", "'@home", "'+A1", "'-A1", *AWKWARD_LABELS[4:]]


def pasted(text):
    return list(csv.reader(io.StringIO(text), delimiter="\t"))


def cells_of(page):
    return [html.unescape(each) for each in re.findall(r"<t[dh][^>]*>([^<]*)</t[dh]>", page)]


def scores(analysis, delimiter=","):
    file = io.BytesIO()
    scores_csv.write_scores(analysis, file)
    assert file.getvalue().startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig")), delimiter=delimiter))


def test_copied_labels_stay_text():
    page, text = clipboard_table([Field.of_texts("=R&D", AWKWARD_LABELS)], np.arange(9))
    assert pasted(text) == [[each] for each in ("'=R&D", *GUARDED)]
    assert cells_of(page) == ["=R&D", *AWKWARD_LABELS]
    assert page.count("mso-number-format") == 10


def test_one_value_in_each_copied_cell():
    labels = Field.of_texts("Name", ["a\tb\r\nc", "nul\x00", "-5"])
    page, text = clipboard_table([labels, labels], np.arange(3))
    assert pasted(text)[1:] == [["a b c"] * 2, ["nul\ufffd"] * 2, ["-5"] * 2]
    assert "\x00" not in page


def test_copied_figures_have_every_digit_in_the_order_shown():
    fields = [
        Field.of_numbers("MAE", [-1234.5678, math.nan], places=1),
        Field.of_numbers("WAPE", [12.345, 50], percent=True),
    ]
    page, text = clipboard_table(fields, np.array([1, 0]))
    assert pasted(text) == [["MAE", "WAPE"], ["", "50%"], ["-1234.5678", "12.345%"]]
    assert cells_of(page)[2:] == ["", "50.0%", "-1,234.6", "12.3%"]
    assert 'x:num="0.5"' in page


def test_too_much_to_copy_is_refused():
    rows = np.zeros(copied_table.MOST_CELLS_COPIED + 1, np.intp)
    with pytest.raises(Problem, match="Select fewer rows"):
        clipboard_table([Field.of_texts("Name", ["a"])], rows)


def test_scores_have_a_row_for_each_group_and_forecast_with_labels_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr(scores_csv, "_BATCH", 4)
    rows = [["@Name", "Actual", "=Plan", "Model"]]
    rows += [[label, 0, place, 2] for place, label in enumerate(AWKWARD_LABELS)]
    choices = {"actual": "B", "forecasts": ("C", "D"), "by": ("A",), "metrics": ("MAE", "MAPE")}
    heading, *lines = scores(analysed(tmp_path, rows, **choices))
    assert heading == ["'@Name", "Forecast", "Rows", "MAE", "MAPE"]
    assert lines == [
        [label, name, "1", str(miss), ""]
        for place, label in enumerate(GUARDED)
        for name, miss in (("'=Plan", place), ("Model", 2))
    ]


def test_decimal_commas_bring_semicolons(tmp_path):
    analysis = analysed(tmp_path, FIVE_ROWS, metrics=("MAE",))
    formatting.use_marks(",", ".")
    try:
        assert scores(analysis, ";")[1] == ["Forecast", "5", "1,2"]
    finally:
        formatting.use_marks(".", ",")
