"""Totals are not data, and data is not a total. In the cases, * marks the rows that must go."""

import numpy as np
import pytest

from core.notices import Reason
from tests.guess.files import opened, saved_as, scored, table_of

ONE_LABEL = "Customer,Actual,Forecast/ "
TWO_LABELS = "Region,Product,Actual,Forecast/ "
MONTHS = "Month,Actual,Forecast/ "
NO_LABELS = "Actual,Forecast/ "
THREE = "Acme,10,12/ Bolt,20,17/ Core,33,40"

TOTALS = {
    "below": ONE_LABEL + THREE + "/ *Total,63,69",
    "above": ONE_LABEL + "*Grand Total,63,69/ " + THREE,
    "stale": ONE_LABEL + THREE + "/ *TOTAL:,50,50",
    "unlabelled": ONE_LABEL + THREE + "/ *,63,69",
    "unlabelled and rounded": ONE_LABEL + "A,10.3,12.1/ B,20.3,17.1/ C,33.3,40.1/ *,64.0,69.2",
    "unlabelled mean": ONE_LABEL + "A,10,12/ B,20,17/ C,34,40/ *,21.33,23",
    "sum, then unlabelled mean": ONE_LABEL + "A,10,12/ B,20,17/ C,34,40/ *,64,69/ *,21.33,23",
    "all": ONE_LABEL + THREE + "/ *All,63,69",
    "with more words": ONE_LABEL + THREE + "/ *Total for all customers,63,69",
    "unknown word": ONE_LABEL + THREE + "/ Dyna,5,6/ Echo,7,8/ *Company,75,83",
    "table without labels": NO_LABELS + "10,12/ 20,17/ 33,40/ *63,69",
    "word in an empty column": ",Actual,Forecast/ ,10,12/ ,20,17/ *Sum,30,29",
    "among period numbers": "Period,Actual,Forecast/ 1,10,12/ 2,20,17/ 3,5,5/ *Total 2025,1,1",
    "block of statistics": ONE_LABEL
    + THREE
    + "/ *Average,21,23/ *Min,10,12/ *Max,33,40/ *Count,3,3",
    "extremes alone": ONE_LABEL + THREE + "/ *Min,10,12/ *Max,33,40",
    "metrics": ONE_LABEL + THREE + "/ *MAE,4,/ *Mean absolute error,4,/ *MAPE (%),18.7,",
    "monthly average": ONE_LABEL + THREE + "/ *Monthly average,21,23",
    "quarters among months": MONTHS + "Jan,1,2/ Feb,3,4/ Mar,5,7/ *Q1,9,13/ "
    "Apr,2,2/ May,4,5/ Jun,6,9/ *Q2,12,16/ *H1,21,29",
    "year to date": MONTHS + "2025-01,10,12/ 2025-02,20,17/ 2025-03,5,9/ *YTD,35,38",
    "pivot": TWO_LABELS + "North,A,1,2/ ,B,3,4/ *North Total,,4,6/ South,A,5,7/ "
    "*South Total,,5,7/ *Grand Total,,9,13",
    "one stale subtotal": TWO_LABELS + "North,A,1,2/ North,B,3,4/ *North Total,,9,9/ "
    "South,A,5,7/ South,B,6,9/ *South Total,,11,16",
    "unlabelled subtotals": TWO_LABELS + "N,A,1,2/ N,B,3,4/ *,,4,6/ S,A,5,7/ S,B,6,9/ *,,11,16/ "
    "W,A,8,3/ *,,8,3/ *,,23,25",
    "subtotals that keep the region": TWO_LABELS + "N,A,1,2/ N,B,3,4/ *N,,4,6/ "
    "S,A,5,7/ S,B,6,9/ *S,,11,16",
    "outline form": TWO_LABELS + "*N,,4,6/ ,A,1,2/ ,B,3,4/ *S,,11,16/ ,A,5,7/ ,B,6,9",
    "averages of groups": TWO_LABELS + "N,A,1,2/ N,B,3,4/ *N,Average,2,3/ "
    "S,A,5,7/ S,B,7,9/ *S,Average,6,8",
    "several levels": "Line,Actual,Budget/ Goods,90,80/ Fees,30,35/ *Total revenue,120,115/ "
    "Pay,10,12/ Bonus,3,2/ *Total staff,13,14/ Rent,20,21/ Power,5,7/ *Total premises,25,28/ "
    "*Total costs,38,42",
    "compact pivot": ONE_LABEL + "*North,4,6/ A,1,2/ B,3,4/ *South,11,16/ A,5,7/ B,6,9/ "
    "*Grand Total,15,22",
    "compact pivot, no grand total": ONE_LABEL + "*North,45,62/ A,14,21/ B,31,41/ *South,117,161/ "
    "A,53,70/ B,64,91",
    "compact pivot, three levels": ONE_LABEL + "*EU,15,22/ *N,4,6/ A,1,2/ B,3,4/ *S,11,16/ A,5,7/ "
    "B,6,9/ *US,9,5/ *W,9,5/ A,7,1/ B,2,4/ *Grand Total,24,27",
    "bare names below": ONE_LABEL + "A,1,2/ B,3,4/ *North,4,6/ A,5,7/ B,6,9/ *South,11,16/ "
    "*Total,15,22",
    "beside a customer called Total": ONE_LABEL + "Acme,10,12/ Total Tools,20,17/ Core,33,40/ "
    "Dyna,1,1/ *,64,70",
    "after a customer called Max": ONE_LABEL + THREE + "/ Max,15,16/ *Total,78,85",
}
DATA = {
    "Total Tools": ONE_LABEL + THREE + "/ Total Tools,44,40",
    "Colgate Total": ONE_LABEL + "Crest,5,6/ Colgate,20,22/ Colgate Total,14,12",
    "Max last": ONE_LABEL + THREE + "/ Max,15,16",
    "Max the largest": ONE_LABEL + THREE + "/ Max,63,69",
    "Mae first": ONE_LABEL + "Mae,15,16/ " + THREE,
    "Maine": "State,Actual,Forecast/ CT,10,12/ MA,20,17/ ME,15,16",
    "Media department": "Department,Actual,Budget/ HR,10,12/ IT,20,17/ Media,15,16",
    "Average Joe's at the mean": ONE_LABEL + THREE + "/ Average Joe's,21,23",
    "blank last label": ONE_LABEL + THREE + "/ ,25,22",
    "blank last label at the mean": ONE_LABEL + THREE + "/ ,21,23",
    "last row near a sum": NO_LABELS + "100,110/ 200,190/ 300,310/ 601,609",
    "doubling": NO_LABELS + "/ ".join(f"{2**n},{2**n}" for n in range(8)),
    "month equal to those before": MONTHS + "Jan,1,2/ Feb,2,1/ Mar,3,3/ Apr,1,1/ May,2,2/ Jun,9,9",
    "every row says Total": TWO_LABELS + "Total,A,1,2/ Total,B,3,4/ Total,C,4,6",
    "flat": ONE_LABEL + "/ ".join(f"{name},5,6" for name in "ABCDEFGHIJKL"),
    "quarters": MONTHS + "Q1,1,2/ Q2,3,4/ Q3,4,6/ Q4,8,12",
    "chance among many blanks": ONE_LABEL + "A,1,1/ B,1,2/ ,2,3/ C,4,1/ D,2,2/ ,1,5/ E,3,1/ "
    "F,1,1/ ,7,1/ G,2,2/ H,1,3/ ,1,9",
}


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.parametrize("case", [*TOTALS, *DATA])
def test_which_rows_are_totals(case, kind):
    lines = (TOTALS | DATA)[case]
    marked = [number for number, line in enumerate(lines.split("/ "), 1) if line[0] == "*"]
    table = table_of(saved_as(kind, lines.replace("*", "")))
    assert table.row_numbers[table.reasons == Reason.TOTAL_ROW].tolist() == marked


@pytest.mark.parametrize(
    "word",
    [
        "Summe",
        "Gesamtergebnis",
        "Total général",
        "Sous-total",
        "Totale complessivo",
        "Total general",
        "Eindtotaal",
        "Suma końcowa",
        "Łącznie",
        "Yhteensä",
        "I alt",
        "Összesen",
        "Общий итог",
        "Genel Toplam",
        "GrandTotal",
        "Mittelwert",
        "Moyenne",
        "Promedio",
    ],
)
def test_total_words_of_other_languages(word):
    table = table_of(saved_as("csv", f"{ONE_LABEL}{THREE}/ {word},1,1"))
    assert np.flatnonzero(table.reasons).tolist() == [3]


def test_a_total_is_named_and_can_be_put_back():
    file = saved_as("csv", TOTALS["below"].replace("*", ""))
    (notice,) = table_of(file).notices
    assert notice.text == "Row 5 is a total and was left out."
    assert scored(opened(file, **{each.field: each.value for each in notice.action.changes}))[
        -1
    ] == (63, 69)


@pytest.mark.parametrize(
    ("case", "regions"), [("pivot", ["North", "North", "South"]), ("outline form", list("NNSS"))]
)
def test_rows_of_a_pivot_get_their_group_label(case, regions):
    table = table_of(saved_as("xlsx", TOTALS[case].replace("*", "")))
    labels = table.find("Region").labels
    assert [labels.name(code) for code in labels.codes[table.reasons == Reason.SCORED]] == regions


def test_figures_of_wildly_different_size_are_no_outline():
    table = table_of(saved_as("csv", f"{ONE_LABEL}A,1e-300,1/ B,1e99,2/ {THREE}"))
    assert not table.reasons.any()


@pytest.mark.parametrize("months", [[""], ["2025-01", "2025-02", "2025-03"]])
def test_all_orders_is_a_total_though_only_the_largest_categories_are_listed(months):
    parts = [("Beds", 64, 58), ("Toys", 31, 37), ("Tools", 45, 49), ("Books", 23, 18)]
    lines = [f"{month},{name},{a},{f}" for month in months for name, a, f in parts]
    lines += [f"{month},All orders,700,655" for month in months]
    pairs = scored(opened("\n".join(["Month,Scope,Actual,Forecast", *lines])))
    assert sorted(pairs) == sorted([each[1:] for each in parts] * len(months))


def test_a_line_of_costs_that_all_departments_share_is_data():
    lines = (
        "Department,Actual,Budget/ All departments,40,900/ Sales,300,280/ IT,200,230/ HR,150,100"
    )
    assert len(scored(opened(saved_as("csv", lines + "/ Legal,150,170")))) == 5
