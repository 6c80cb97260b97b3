from datetime import date, timedelta

DAYS = [date(2025, 4, 1) + timedelta(each) for each in range(101)]  # up to 10 July
SALES = "Date,Actual\n" + "".join(f"{day},10\n" for day in DAYS)
BUDGET = "Month,Budget\nApr 2025,310\nMay 2025,300\nJun 2025,310\nJul 2025,300\n"


def open_both(user, actuals, forecasts):
    user.open(actuals)
    user.with_file(user.write(forecasts, "forecasts.csv"), user.answers[0].click)


def test_days_go_into_months_and_each_guess_can_be_overruled(user):
    open_both(user, SALES, BUDGET)
    assert user.figures["MAE"] == "10"
    user.follow("Score anyway")
    assert user.figures["MAE"] == "57.5"  # July's ten days miss by 200
    user.choose(user.settings()["part_periods"], "Leave them out")
    user.close_settings()
    user.choose(user.settings()["duplicates"], "Take their average")
    assert user.figures["MAE"] == "297"  # 10 against 310, 300 and 310


def test_the_fiscal_year_is_asked_for_and_then_names_the_quarters(user):
    periods = "".join(f"FY26 P{at},{value}\n" for at, value in enumerate((310, 300, 310, 300), 1))
    open_both(user, SALES, f"Period,Budget\n{periods}")
    user.answer("Calendar months")
    assert "fiscal year" in user.headline
    user.answer("April")
    assert user.figures["MAE"] == "10"
    user.choose(user.sidebar.by, "Quarter of the date")
    assert user.column(user.panel("Scores for"), "Quarter of the date")[0] == "Q1 FY2026"


def test_numbered_weeks_are_asked_about_and_can_be_moved(user):
    actuals = "Date,Actual\n2025-01-06,10\n2025-01-13,20\n2025-01-20,40\n2025-01-27,30\n"
    open_both(user, actuals, "Period,Budget\n1,12\n2,22\n3,42\n4,32\n")
    user.answer("The same weeks as the actuals")
    assert user.figures["MAE"] == "2"
    user.choose(user.settings()["first_day"], "Mon 13 Jan 2025")
    assert user.figures["MAE"] == "12.7"  # 8, 18 and 12
