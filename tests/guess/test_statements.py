"""A statement's worked-out rows are left out, and recorded with their terms."""

import io

import pytest
import xlsxwriter

from core.reading import LineKind
from tests.guess.files import calculated, opened, scored, text_file, typed_in, workbook
from tests.reshape.sheets import analyse, pairs

STATEMENT = (
    "Account,Budget,Actual/ Products,1000,900/ Services,500,520/ Total revenue,1500,1420/ "
    "Materials,600,650/ Gross profit,900,770/ Margin %,0.6,0.5423/ Salaries,300,310/ "
    "Rent,100,100/ Total expenses,400,410/ Net income,500,360"
)
MONTHS = ["2025-01", "2025-02"]
LEAVES = [(900, 1000), (520, 500), (650, 600), (310, 300), (100, 100)]


def lines_of(outcome):
    return {
        line.rows[0]: (line.kind, [term.sign * term.rows[0] for term in line.terms])
        for line in outcome.sheet.reading.lines
    }


def test_the_lines_are_found_by_arithmetic():
    outcome = opened(text_file(typed_in(STATEMENT)))
    assert scored(outcome) == LEAVES
    assert lines_of(outcome) == {
        4: (LineKind.TOTAL, [2, 3]),
        6: (LineKind.DERIVED, [4, -5]),
        7: (LineKind.RATIO, [6, -4]),
        10: (LineKind.TOTAL, [8, 9]),
        11: (LineKind.DERIVED, [6, -10]),
    }
    assert len(scored(opened(text_file(typed_in(STATEMENT)), keep_totals=True))) == 10


def test_formulas_need_neither_words_nor_large_figures():
    def row(label, formula, *results):
        return [label, *((formula.replace("#", c), v) for c, v in zip("BC", results, strict=True))]

    rows = [["Line", "Budget", "Actual"], row("p", "=SUM(#3:#4)", 3, 4), ["q", 1, 2], ["r", 2, 2]]
    rows += [["s", 1, 3], row("t", "=#2-#5", 2, 1), row("u", "=#5*2", 2, 6)]
    outcome = opened(calculated({"S": rows}))
    assert scored(outcome) == [(2, 1), (2, 2), (3, 1), (6, 2)]
    assert lines_of(outcome) == {2: (LineKind.TOTAL, [3, 4]), 6: (LineKind.DERIVED, [2, -5])}


@pytest.mark.parametrize("by_line", [False, True])
def test_a_statement_that_is_listed_for_each_month(by_line):
    rows = []
    for month, (sales, costs) in enumerate([(913, 407), (871, 455), (1042, 398)], start=1):
        figures = {"Revenue": (sales, 900), "COGS": (costs, 420), "EBITDA": (sales - costs, 480)}
        rows += [[f"2025-0{month}", line, *pair] for line, pair in figures.items()]
    if by_line:
        rows = rows[::3] + rows[1::3] + rows[2::3]
    outcome = opened(text_file([["Month", "Line", "Actual", "Budget"], *rows]))
    assert sorted(actual for actual, _ in scored(outcome)) == [398, 407, 455, 871, 913, 1042]
    (line,) = outcome.sheet.reading.lines
    assert (line.kind, len(line.rows), [each.sign for each in line.terms]) == (
        LineKind.DERIVED,
        3,
        [1, -1],
    )


@pytest.mark.parametrize(
    "lines",
    [
        "Line/ *Takings,700,720/ Tickets,500,540/ Cafe,200,180/ Wages,305,310",
        "Line/ Goods,1000,900/ Fees,500,520/ Licences,200,150/ *Total revenue,1500,1420",
        "Period/ 1,90,94/ 2,110,104/ 3,95,97/ 4,105,97/ *10,400,392",
        "Line/ Sales,3500,2322/ Tax,-350,-105/ *(=) Left,3150,2217/ *Margem,0.29,0.13/ "
        "*(=) EBITDA,3150,2217",
        "Product/ Figs,4,4/ Rice,2,3/ Beans,2,1/ Cherries,1,3/ Rye,1,1/ Pears,0,2",
        "Product/ A,100,110/ B,200,220/ C,300,330/ D,400,440",
        "Kind/ max,20,21/ min,10,11/ avg,15,16",
    ],
)
def test_only_the_marked_rows_go(lines):
    heading, *rows = typed_in(lines)
    kept = [tuple(row[1:]) for row in rows if not str(row[0]).startswith("*")]
    file = text_file(
        [[*heading, "Actual", "Budget"], *([str(row[0]).lstrip("*"), *row[1:]] for row in rows)]
    )
    assert scored(opened(file)) == kept


def laid_out(dress) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        rows = "Who,What,Actual,Plan/ Ann,Home,30,45/ ,Soap,10,20/ ,Mops,20,25/ Bob,Cars,9,8"
        for number, row in enumerate(typed_in(rows + "/ ,Oil,4,5/ ,Tyres,5,3")):
            sheet.write_row(number, 0, row)
        dress(book, sheet)
    return file.getvalue()


def test_merged_labels_hold_for_their_rows():
    def merge(book, sheet):
        sheet.merge_range("A2:A4", "Ann")
        sheet.merge_range("A5:A7", "Bob")

    assert opened(laid_out(merge)).sheet.table["Who"].label(2) == "Ann"
    assert opened(laid_out(lambda *_: None)).sheet.reading.columns[0].fill_down.runners_up


def test_an_outline_marks_its_parents():
    def group(book, sheet):
        for row in (2, 3, 5, 6):
            sheet.set_row(row, None, None, {"level": 1})

    assert scored(opened(laid_out(group))) == [(10, 20), (20, 25), (4, 5), (5, 3)]


def test_hidden_rows_count_until_the_user_says_otherwise():
    def hide(book, sheet):
        sheet.set_row(2, None, None, {"hidden": True})

    outcome = opened(laid_out(hide), keep_totals=True)
    (notice,) = (each for each in outcome.rows.table.notices if each.code == "hidden-rows")
    assert (10, 20) in scored(outcome) and notice.action.changes[0].field == "visible_rows"
    visible = opened(laid_out(hide), keep_totals=True, visible_rows=True)
    assert (10, 20) not in scored(visible) and len(visible.rows) == 5


@pytest.mark.parametrize(
    "lines",
    [
        "Revenue,1080,1000/ COGS,660,600/ *Gross Profit,420,400/ Operating Expenses,245,250/ "
        "*Operating Income,175,150",
        "Umsatz,1080,1000/ Material,660,600/ *Rohertrag,420,400/ Miete,245,250/ *Gewinn,175,150",
        "Revenue,1080,1000/ Marketing,45,50/ *Profit before tax,135,120",
        "Revenue,1080,1000/ EBITDA,245,250/ Net profit,135,120",
        "*Units sold,94,90/ *Price,103,100/ Sales,9682,9000/ Costs,5100,4800/ *Headcount,4,5",
        "Sales,9682,9000/ Headcount,3100,3000/ Other costs,510,480",
        "*Opening balance,500,500/ Receipts,882,905/ Payroll,417,401/ *Closing balance,965,1004",
    ],
)
def test_only_what_is_earned_and_spent_is_scored(lines):
    rows = typed_in(lines)
    kept = [tuple(row[1:]) for row in rows if not row[0].startswith("*")]
    rows = [[row[0].lstrip("*"), *row[1:]] for row in rows]
    assert scored(opened(text_file([["Line", "Actual", "Budget"], *rows]))) == kept


def test_counts_among_money_are_named_as_such():
    rows = typed_in("Line,Actual,Plan/ Units,94,90/ Sales,9682,9000/ Costs,5100,4800")
    (notice,) = opened(text_file(rows)).sheet.table.notices
    assert notice.text.startswith("Row 2 is a count, a price or a balance among amounts of money")


def test_a_column_called_fy_holds_totals_and_dates_no_row():
    def sheet(sales, costs):
        lines = {"Sales": sales, "Costs": costs}
        lines["Left over"] = [one - other for one, other in zip(sales, costs, strict=True)]
        rows = ([f"Net {name}", *own, sum(own)] for name, own in lines.items())
        return [["Line", "Jan", "Feb", "Mar", "FY"], *rows]

    actuals, budget = ([913, 871, 1042], [407, 455, 398]), ([900, 880, 990], [420, 430, 410])
    outcome = opened(workbook({"Actuals": sheet(*actuals), "Budget": sheet(*budget)}))
    assert sorted(actual for actual, _ in scored(outcome)) == [398, 407, 455, 871, 913, 1042]


@pytest.mark.parametrize("numbers", ["1,2,3", "(1),(2),(3)"])
def test_the_numbers_of_a_form_s_columns_are_no_data(numbers):
    file = f"Uraian,Realisasi,Anggaran\n{numbers}\nGaji,410,400\nListrik,88,95"
    assert scored(opened(file)) == [(410, 400), (88, 95)]


@pytest.mark.parametrize(
    "lines",
    [
        "*REVENUE,1420,1500/ Product,900,1000/ Service,520,500/ *COSTS,1060,1000/ "
        "Materials,650,600/ Wages,410,400/ *RESULT,360,500",
        "*Income,5050,5200/ *Expenses,3290,3100/ *Left over,1760,2100/ */ *Income,Actual,Budget/ "
        "Salary,4500,4500/ Side job,550,700/ */ *Expenses,Actual,Budget/ Rent,1500,1500/ "
        "Food,1790,1600",
    ],
)
def test_the_heads_of_sections_and_an_overview_of_them_are_totals(lines):
    test_only_what_is_earned_and_spent_is_scored(lines)


def test_a_total_under_any_name_is_known_by_adding_up_in_every_month():
    figures = {"North": (913, 900), "South": (407, 420), "West": (1288, 1150)}
    figures["Acme"] = (2608, 2470)
    rows = [
        [f"2025-0{month}", name, month * actual, month * plan]
        for month in (1, 2)
        for name, (actual, plan) in figures.items()
    ]
    outcome = opened(text_file([["Month", "Region", "Actual", "Plan"], *rows]))
    assert scored(outcome) == [tuple(row[2:]) for row in rows if row[1] != "Acme"]


def test_a_line_that_equals_a_section_in_only_some_months_stays():
    lines = "Line,Jan,Feb,Mar/ Labour costs,9,9,7/ Paper,35,37,40/ / Admin,4,3,3/ Ads,5,6,6"
    assert not opened(text_file(typed_in(lines))).sheet.reading.lines


def test_a_cost_that_happens_to_equal_the_next_two_stays():
    test_only_what_is_earned_and_spent_is_scored(
        "Sales,64,65/ Overheads,7,6/ Payroll,4,3/ Phone,3,3/ Rent,17,14/ *Total costs,31,26/ "
        "*Net profit,33,39"
    )


@pytest.mark.parametrize("part", ["of which repairs", "davon Unterhalt", "в т.ч. ремонт"])
def test_a_part_of_the_line_above_is_not_scored_twice(part):
    content = f"Line,Actual,Budget\nStaff,451,447\nGoods,259,249\n{part},22,21\nInterest,17,19\n"
    assert scored(opened(content)) == [(451, 447), (259, 249), (17, 19)]


INCOME = "Pay,4120,4000/ Bonus,350,500/ Interest,43,40"
COSTS = "Rent,2033,2266/ Food,474,411/ Fuel,311,317/ Gifts,155,167"


@pytest.mark.parametrize(
    "lines",
    [
        f"{INCOME}/ *Total,4513,4540/ {COSTS}/ *Total,2973,3161/ *Money to spare,1540,1379",
        f"{INCOME}/ *,4513,4540/ {COSTS}/ *,2973,3161/ *Difference,1540,1379",
        f"{INCOME}/ {COSTS}/ *Surplus,1540,1379",
        f"{INCOME}/ *Total,4513,4540/ */ *Expenses,Actual,Budget/ {COSTS}/ *Total,2973,3161/ "
        "*Kept,1540,1379",
        f"*Income,4513,4540/ *Expenses,2973,3161/ *Remaining,1540,1379/ {INCOME}/ "
        f"*Total,4513,4540/ {COSTS}/ *Total,2973,3161",
        f"*Cash brought forward,900,900/ {INCOME}/ *Total receipts,4513,4540/ {COSTS}/ "
        "*Total payments,2973,3161/ *Cash carried forward,2440,2279",
        "Salary,3000,3000/ Rent,1000,1000/ Food,500,1000/ *Savings,1500,1000",
    ],
)
def test_what_is_left_of_the_income_is_worked_out_under_any_name(lines):
    test_only_what_is_earned_and_spent_is_scored(lines)


def test_the_key_figures_after_a_statement_are_not_its_lines():
    test_only_what_is_earned_and_spent_is_scored(
        f"*RUNNING,0,0/ {INCOME}/ *Total,4513,4540/ {COSTS}/ *Total,2973,3161/ *Saldo,1540,1379/ "
        "*INVESTING,0,0/ Roof,812,905/ Van,377,341/ *Total,1189,1246/ *Shortfall,351,133/ "
        "*Cover,1695,1546/ *Outlay,4162,4407/ *Consolidated,3907,4111"
    )


def test_a_part_of_a_line_may_be_marked_among_the_numbers_of_the_accounts():
    file = "No,Line,Actual,Budget\n30,Staff,451,450\n31,Goods,259,249\ndavon 314,Upkeep,22,21\n"
    assert scored(opened(file + "32,Interest,17,18")) == [(451, 450), (259, 249), (17, 18)]


def test_a_statement_with_a_column_for_each_line():
    def side(word, sales, *costs):
        lines = {"Sales": sales} | dict(zip(["Goods", "Staff", "Rent", "Fuel"], costs, strict=True))
        lines["Net result"] = [own - sum(rest) for own, *rest in zip(sales, *costs, strict=True)]
        return [
            ["Month", *(f"{each} {word}" for each in lines)],
            *zip(MONTHS, *lines.values(), strict=True),
        ]

    actual = [9130, 8712], [4071, 4553], [2210, 2287], [905, 915], [311, 342]
    budget = [9000, 8800], [4200, 4310], [2150, 2190], [900, 901], [330, 335]
    rows = zip(side("actual", *actual), side("budget", *budget), strict=True)
    outcome = opened(text_file([[*own, *theirs[1:]] for own, theirs in rows]))
    assert sorted(own for own, _ in scored(outcome)) == sorted(e for line in actual for e in line)


def test_a_column_that_adds_up_the_items_beside_it_is_no_item():
    file = (
        "Month,North actual,North plan,South actual,South plan,Acme actual,Acme plan\n"
        "2025-01,913,900,407,420,1320,1320\n2025-02,871,880,455,430,1326,1310"
    )
    assert scored(opened(file)) == [(913, 900), (407, 420), (871, 880), (455, 430)]


def test_a_table_of_rates_has_no_worked_out_ratios():
    rates = {"North": (0.5, 0.6), "South": (0.2, 0.3), "West": (0.4, 0.5), "East": (0.1, 0.18)}
    rows = [[name, "Visits pct", *pair] for name, pair in rates.items()]
    outcome = opened(text_file([["Place", "Target", "Actual", "Forecast"], *rows]))
    assert scored(outcome) == list(rates.values())


def test_savings_may_be_worked_out_from_an_income_above_the_table():
    savings = ["Savings", ("=B1-SUM(B4:B5)", 3700), ("=B1-SUM(C4:C5)", 3625)]
    rows = [
        ["Income", 5000],
        [],
        ["", "Planned", "Actual"],
        ["Rent", 1100, 1100],
        ["Food", 200, 275],
    ]
    assert scored(opened(calculated({"May": [*rows, savings]}))) == [(1100, 1100), (275, 200)]


PARTY = "Item,Budget,Actual\nVenue,1200,1350\nCatering,2400,2210\nMusic,600,640\nFlowers,300,385\n"


@pytest.mark.parametrize(
    ("below", "lines"),
    [
        ("Cost per person,90,91.7", 4),
        ("Guests,50,48\nCost per guest,90,95.52", 4),
        ("Taxi,90,120", 5),
    ],
)
def test_a_rate_below_the_total_is_no_line(below, lines):
    assert len(pairs(analyse(f"{PARTY}Total,4500,4585\n{below}"))) == lines


def test_income_that_was_received_and_costs_that_were_spent():
    income = "Income,Planned,Received\nSalary,3000,3100\nRent,500,480\nInterest,20,26\n"
    costs = PARTY.replace("Item,Budget,Actual", "Expenses,Budget,Spent")
    assert len(pairs(analyse(f"{income}\n{costs}"))) == 7


def test_savings_that_take_up_the_rest_of_the_income_are_lines_of_their_own():
    lines = [
        ("Income", "Wages", 3517, 3500),
        ("Income", "Dividends", 533, 1050),
        ("Expenses", "Housing", 2212, 2200),
        ("Expenses", "Food", 798, 700),
        ("Savings", "Pension", 640, 1000),
        ("Savings", "Holiday", 400, 650),
    ]
    file = text_file([("Type", "Item", "Actual", "Budget"), *lines])
    assert scored(opened(file)) == [each[2:] for each in lines]
