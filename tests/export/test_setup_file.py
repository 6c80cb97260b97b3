import json
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from core.export.setup_file import VERSION, load_setup, setup_from_json, setup_to_json
from core.problems import Problem
from core.setup import (
    Area,
    ColumnChoice,
    Filter,
    Growth,
    Input,
    Landmark,
    RowKey,
    RowMark,
    Setup,
    with_flat_choices,
)

# Users have files like this one. Never edit it or remove it: add another for a new version.
VERSION_1 = Path(__file__).with_name("setup_version_1.json")
VERSION_1_CHOICES = {
    "sheet": "Ventes été",
    "header_row": 0,
    "decimal": ",",
    "dates": "day-first",
    "separator": "\t",
    "encoding": "cp1252",
    "keep_totals": True,
    "layout": "across",
    "forecast_file": "budget.xlsx",
    "forecast_sheet": "",
    "forecast_decimal": ".",
    "forecast_dates": "month-first",
    "unmatched": "zero",
    "duplicates": "first",
    "actual": "Actual",
    "forecasts": ("Plan", "R&D <b>"),
    "time": "Month",
    "item": (),
    "made": "Made on",
    "lag_column": "Lag",
    "weight": "Price",
    "same_units": True,
    "where": (Filter("Region", ("North", "007")), Filter("Item", ("Old",), exclude=True)),
    "focus": (Filter("Family", ("Tools",)),),
    "since": "2025-01-01",
    "until": "2025-12-31",
    "lag": 0,
    "skip_closed": True,
    "level": ("Family",),
    "by": ("Region", "Family"),
    "metrics": ("WAPE", "Bias"),
    "season": 12,
    "sign": "forecast-minus-actual",
    "percent_of": "forecast",
    "average": "items",
    "blanks": "zero",
    "zero_actuals": "absolute",
}
KEY = RowKey((("Month", "Mar"),), nth=-1)
EVERY_CHOICE = with_flat_choices(
    Setup(),
    **VERSION_1_CHOICES,
    file="other.csv",
    area=Area(3, 1, 20, 5, Growth(2, 1, 1)),
    header_rows=(3, 5),
    landmark=Landmark(3, 1, "Month"),
    columns=(ColumnChoice("Promo", "text", "label", ",", False, "Actual"),),
    rows=(RowMark("total", KEY, was_last=True), RowMark("data", number=7)),
    scenario="Version",
    names_are="rivals",
    more_files=("May.csv",),
    more_sheets=("South",),
    like_sheets=True,
    stands_for=(("May.csv", "2025-05"),),
    skip_tables=("Old",),
    shown_table="May.csv",
    details="items.csv",
    details_sheet="Items",
    details_match=("SKU=Item",),
    details_repeats="last",
    visible_rows=True,
    times=1000.0,
    signs="flip-actuals",
    missing=(-99.0,),
    placeholder_zeros="keep",
    match=("Item=SKU",),
    left_out=(KEY,),
    showing="Plan",
    repeated_forecasts="mean",
    filter_first=("Status",),
    fiscal_start=7,
    fiscal_named="start",
    first_year=2024,
    numbered_as="4-4-5",
    first_day="2024-02-04",
    first_day_of=2024,
    long_year=1,
    week_numbers="sunday",
    actuals_span="week",
    forecasts_span="month",
    actuals_mark="end",
    forecasts_mark="start",
    actuals_zone="UTC",
    forecasts_zone="Europe/Paris",
    split_weeks="whole",
    part_periods="keep",
    scored_on="own",
    ahead=24,
    lower="Lo",
    upper="Hi",
    range_level=80.0,
    quantile_column="Level",
    main_range=95.0,
    last=3,
    scorecard="Accuracy",
    target=25.0,
    line_column="Account",
    income=("Grants",),
    costs=("Rent",),
    flag_amount=500.0,
    flag_percent=5.0,
    title="March review",
    skip_sections=("method",),
    comments="comments.json",
)
EVERY_CHOICE = EVERY_CHOICE.changed(holds="both")
PARTS = [Input, *(type(each.default) for each in fields(Setup) if is_dataclass(each.default))]
FIELDS = [each.name for part in PARTS for each in fields(part)] + ["metrics", "showing"]


def with_choices(choices, version=VERSION):
    return json.dumps({"format": "forecast-check-setup", "version": version, "choices": choices})


def test_no_two_parts_share_a_name():
    assert len(FIELDS) == len(set(FIELDS))


@pytest.mark.parametrize("field", FIELDS)
def test_every_field_survives_saving(field):
    setup = Setup().changed(**{field: EVERY_CHOICE.value_of(field)})
    assert setup != Setup(), "give the new field a value in EVERY_CHOICE"
    assert setup_from_json(setup_to_json(setup)) == setup


def test_guesses_stay_guesses():
    assert json.loads(setup_to_json(Setup()))["choices"] == {}


def test_version_1_opens_for_good():
    setup = load_setup(VERSION_1)
    apart = {name: value for name, value in VERSION_1_CHOICES.items() if "forecast_" in name}
    for name in VERSION_1_CHOICES.keys() - apart:
        assert setup.value_of(name) == VERSION_1_CHOICES[name]
    assert setup.inputs[1:] == (
        Input(holds="forecasts", file="budget.xlsx", decimal=".", dates="month-first"),
    )


@pytest.mark.parametrize(
    ("choices", "inputs"),
    [
        ({"forecast_sheet": ""}, (Input(holds="both"),)),
        ({"forecast_sheet": "Plan"}, (Input(), Input(holds="forecasts", sheet="Plan"))),
        ({"forecast_decimal": ","}, (Input(), Input(holds="forecasts", decimal=","))),
        ({"forecast_file": ""}, (Input(),)),
    ],
)
def test_version_1s_forecasts_become_an_input(choices, inputs):
    assert setup_from_json(with_choices(choices, 1)).inputs == inputs


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_opens(encoding):
    assert setup_from_json(setup_to_json(EVERY_CHOICE).encode(encoding)) == EVERY_CHOICE


def test_a_newer_version_is_refused():
    with pytest.raises(Problem, match="newer version"):
        setup_from_json(with_choices({"something_new": 1}, VERSION + 1))


@pytest.mark.parametrize(
    "content",
    [
        *("", "[]", "null", "{}", b"PK\x03\x04\xff\xfe", setup_to_json(EVERY_CHOICE)[:-20]),
        pytest.param("[" * 100_000, id="deep"),
        '{"format": "other", "version": 1, "choices": {}}',
        with_choices({}, "1"),
        with_choices([]),
        with_choices({"inputs": []}),
        with_choices({"actual": "Actual"}),
        with_choices({"inputs": [{"area": {"top": 0, "left": 0}}]}),
        with_choices({"scope": {"left_out": [{"cells": [["Month"]]}]}}),
        *(
            with_choices({name: value}, 1)
            for name, value in [
                ("unknown", 1),
                ("actual", 3),
                ("forecasts", "Plan"),
                ("sign", "backwards"),
                ("season", 0),
                ("season", True),
                ("season", 10**30),
                ("header_row", -1),
                ("until", 20250230),
                ("where", [{"column": "Region"}]),
            ]
        ),
    ],
)
def test_a_damaged_file_is_refused(content):
    with pytest.raises(Problem, match="not a saved set-up, or it is damaged"):
        setup_from_json(content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Problem, match=r"“gone\.json” could not be opened"):
        load_setup(tmp_path / "gone.json")
