"""A known table in a random disguise, read by a Reading written by hand, gives its own scores."""

import random
from datetime import date, timedelta

import numpy as np
import pytest

from core.align import Roles, Series, align
from core.decision import Decision
from core.evaluate.analysis import Analysis
from core.evaluate.metrics import BY_KEY
from core.notices import Reason
from core.parse import DateStyle
from core.read.book import open_book
from core.read.source import Source
from core.reading import ColumnReading, Extent, Reading, RowSet, cut_out, plain_table
from core.reshape import Layout, Scenario, Spreading, Unfolding, laid_out
from core.reshape import Series as Across
from core.setup import Setup
from core.steps import Steps
from core.table import Column, Kind, Periods, Use
from tests.guess.files import text_file, workbook

# Names that would lead any guess astray.
ITEMS = ["Total", "Max", "Actual", "007", "Jan", "Forecast error", "Nuts", "Summe"]
HEADINGS = ["Forecast", "Actual", "Error", "Year", "ID", "Total", "2025", "Price", "x"]


def known_table(rng):
    first = date(2025, rng.randint(1, 12), rng.randint(1, 12))
    days = [first + timedelta(days=step) for step in range(rng.randint(1, 6))]
    return days, {
        (item, day): (rng.randint(1, 9999) / 8, rng.randint(1, 9999) / 8)
        for item in rng.sample(ITEMS, rng.randint(1, 4))
        for day in days
    }


class Disguise:
    def __init__(self, rng):
        self.rng = rng
        self.is_text = rng.random() < 0.6
        self.mark = rng.choice(".,")
        self.order = rng.choice(["day-first", "month-first"])
        self.carried_down = rng.random() < 0.5
        self.left = rng.randint(0, 3)
        self.rows = [[rng.choice(HEADINGS), 1, 2] for _ in range(rng.randint(0, 3))]
        self.not_data = []

    def number(self, value):
        return f"{value:.3f}".replace(".", self.mark) if self.is_text else value

    def day(self, day):
        return f"{day:%d/%m/%Y}" if self.order == "day-first" else f"{day:%m/%d/%Y}"

    def sheet(self, body, width):
        """Under random headings, among other rows. Returns the cells and the table's extent."""
        rng, margin = self.rng, [""] * self.left
        self.rows.append(margin + rng.choices(HEADINGS, k=width))
        first, above = len(self.rows) + 1, None
        for label, *cells in body:
            self.rows.append(
                [*margin, "" if self.carried_down and label == above else label, *cells]
            )
            above = label
            if rng.random() < 0.3:
                self.rows.append([*margin, "", *[self.number(5)] * (width - 1), "", "beside"])
                self.not_data.append(len(self.rows))
            if rng.random() < 0.2:
                self.rows.append([])
        extent = Extent(first, len(self.rows), tuple(range(self.left, self.left + width)))
        self.rows += [[*margin, "Actual", 7, 8]] * rng.randint(0, 2)
        content = text_file(self.rows, ";") if self.is_text else workbook({"S": self.rows})
        book = open_book(Source("file", content=content))
        return book.read(book.sheets[0], ";" if self.is_text else None), extent

    def columns(self, *names):
        def column(place, name):
            kind = {"Item": Kind.TEXT, "Which": Kind.TEXT, "Day": Kind.DATE}.get(name, Kind.NUMBER)
            return ColumnReading(
                self.left + place,
                name,
                Decision(kind),
                Decision(Use.FIGURES if kind is Kind.NUMBER else Use.LABEL),
                decimal=Decision(self.mark),
                dates=Decision(DateStyle(self.order)) if kind is Kind.DATE else None,
                fill_down=Decision(name == "Item" and self.carried_down),
            )

        return tuple(column(*each) for each in enumerate(names))


def side_by_side(disguise, days, table):
    body = [
        [item, disguise.day(day), *map(disguise.number, pair)]
        for (item, day), pair in table.items()
    ]
    return body, ("Item", "Day", "A", "F"), Layout()


def scenario_column(disguise, days, table):
    body = [
        [item, disguise.day(day), which, disguise.number(value)]
        for (item, day), pair in table.items()
        for which, value in zip("AF", pair, strict=True)
    ]
    spreading = Spreading("Which", (Scenario("A"), Scenario("F")), ("Item", "Day"), ("Value",), "A")
    return body, ("Item", "Day", "Which", "Value"), Layout(scenarios=Decision(spreading))


def days_across(disguise, days, table):
    items = dict.fromkeys(item for item, _ in table)
    body = [
        [item, *(disguise.number(each) for day in days for each in table[item, day])]
        for item in items
    ]
    names = [f"{which}{place}" for place in range(len(days)) for which in "AF"]
    periods = Periods.of(np.arange(len(days)), np.array(days, "datetime64[s]"))
    series = (Across("A", tuple(names[::2])), Across("F", tuple(names[1::2])))
    unfolding = Unfolding("periods", Column.of_periods("Day", periods), series, ("Item",))
    return body, ("Item", *names), Layout(periods_across=Decision(unfolding))


@pytest.mark.parametrize("layout_of", [side_by_side, scenario_column, days_across])
@pytest.mark.parametrize("seed", range(40))
def test_the_true_reading_gives_the_exact_scores(seed, layout_of):
    rng = random.Random(seed)
    days, truth = known_table(rng)
    disguise = Disguise(rng)
    body, names, layout = layout_of(disguise, days, truth)
    grid, extent = disguise.sheet(body, len(names))
    not_data = RowSet(np.array(disguise.not_data, int), Decision(Reason.NOT_DATA))
    reading = Reading(Decision(extent), disguise.columns(*names), rows=(not_data,), layout=layout)

    plain = plain_table(cut_out(grid, reading.extent.value), reading)
    table = laid_out(plain, reading.layout, None, Steps())
    setup = Setup().changed(by=("Item",))
    rows = align(Roles(table, table["A"], (table["F"],), table["Day"]), setup.scope)
    scored_days = rows.periods.points[rows.periods.codes].astype("datetime64[D]").tolist()
    items = [table["Item"].label(row) for row in rows.positions]
    pairs = zip(rows.actual.tolist(), rows.forecasts[0].point.tolist(), strict=True)
    assert len(rows) == len(truth)
    assert dict(zip(zip(items, scored_days, strict=True), pairs, strict=True)) == truth
    misses = [abs(actual - forecast) for actual, forecast in truth.values()]
    assert Analysis(rows, setup, Series(rows)).score(BY_KEY["MAE"]) == sum(misses) / len(misses)


def test_a_column_cannot_be_written_to():
    column = Column.of_values("A", np.array([1.0, 2.0]))
    with pytest.raises(ValueError, match="read-only"):
        column.values[0] = 3
