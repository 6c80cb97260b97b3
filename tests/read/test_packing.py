"""A long text file is held in less memory, and must give what the same cells give as text."""

import random

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.read import growing, packing
from core.read.grid import CODED_TEXT
from core.read.text import decoding, delimited
from core.table import value_at
from tests.reshape.sheets import analyse, by_group, csv, left_out, question, score, seeded

CELLS = st.one_of(
    st.none(),
    st.from_regex(r"-?[0-9]{1,12}(\.[0-9]{0,9})?", fullmatch=True),
    st.text("0015.-+e/ n", min_size=1, max_size=6),
)


@seeded(400)
@given(st.lists(CELLS, min_size=1, max_size=12))
def test_any_cells_come_back_as_they_were_written(cells):
    packed = packing.packed(pa.array(["skipped", *cells], pa.string())[1:])
    assert packing.unpacked(packed).texts.to_pylist() == cells
    assert [value_at(packed, row) for row in range(len(cells))] == cells
    for cell, number in zip(cells, [] if packed.numbers is None else packed.numbers, strict=False):
        assert np.isnan(number) or number == float(cell)


@pytest.fixture(autouse=True)
def every_file_is_long(monkeypatch):
    monkeypatch.setattr(decoding, "BLOCK_BYTES", 700)
    monkeypatch.setattr(delimited, "_LONGEST_CELL", 50)
    monkeypatch.setattr(delimited, "_PACKED_FROM", 0)
    monkeypatch.setattr(delimited, "_FEWEST_PACKED", 0)


def rows():
    """Each forecast is 2 above its actual."""
    chance = random.Random(1)
    actuals = [chance.randrange(1_000, 90_000) / 100 for _ in range(300)]
    return [["NS"[at % 2], f"{each:.2f}", f"{each + 2:.2f}"] for at, each in enumerate(actuals)]


def sheet(body, headings="Region,Actual,Forecast"):
    return csv([headings.split(","), *body])


def test_plain_figures_are_not_kept_as_text():
    analysis = analyse(sheet(rows()), by=("Region",))
    actual = analysis.rows.source.roles.actual
    assert actual.cells.texts is None
    assert actual.cell(7) == rows()[7][1]
    assert by_group(analysis, "MAE") == pytest.approx({"N": 2, "S": 2})


def test_late_surprises():
    body = rows()
    body[250][1:] = "$10.00", '"1,512.00"'
    body[260][1] = "n/a"
    body[270][2] = "soon"
    body[280][0] = ""
    analysis = analyse(sheet(body), by=("Region",))
    assert sum(left_out(analysis).values()) == 2
    assert score(analysis, "MAE") == pytest.approx((297 * 2 + 1_502) / 298)
    assert list(by_group(analysis, "MAE")) == ["N", "S", "(blank)"]


def test_a_title_and_a_total_are_no_labels():
    body = rows()
    totals = ["Total", *(f"{sum(float(row[at]) for row in body):.2f}" for at in (1, 2))]
    analysis = analyse(f"Sales\n\n{sheet([*body, totals])}\n\n* provisional", by=("Region",))
    assert by_group(analysis, "MAE") == pytest.approx({"N": 2, "S": 2})
    assert analysis.rows.source.table["Region"].labels.names.to_pylist() == ["N", "S", "Total"]


def test_codes_that_look_like_figures_keep_their_spelling():
    codes = [f"{1 + at // 150}.{at % 150 + 1}" for at in range(300)]  # 1.1, 1.10 and 1.100
    body = [[code, *row[1:]] for code, row in zip(codes, rows(), strict=True)]
    analysis = analyse(sheet(body, "Code,Actual,Forecast"), by=("Code",))
    assert list(by_group(analysis, "MAE")) == codes


def test_a_late_decimal_comma_is_asked_about():
    body = rows()
    body[250][1], body[260][1] = '"12,5"', "1.200"
    assert question(sheet(body)).field == "decimal"


def test_names_that_repeat_only_over_many_bands_are_held_once(monkeypatch):
    monkeypatch.setattr(growing, "_ROWS_CODED_AT_ONCE", (30, 120))
    monkeypatch.setattr(delimited, "_SAMPLE_ROWS", 10)
    body = rows()
    for at, row in enumerate(body):
        row[0] = "" if at == 200 else f"Item {at * 7 % 40}"
    body[280][0] = body[290][0] = "A late item"
    analysis = analyse(sheet(body, "Item,Actual,Forecast"), by=("Item",))
    items = analysis.rows.source.table["Item"]
    assert items.cells.texts.type == CODED_TEXT
    assert [items.cell(at) or "" for at in range(300)] == [row[0] for row in body]
    assert len(by_group(analysis, "MAE")) == 42
