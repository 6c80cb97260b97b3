"""The errors and the headline metrics in Excel's language, under the company's formula."""

from core.evaluate.terms import Term
from core.formatting import UNDEFINED
from core.records import record
from core.setup import Setup

ERROR_TITLES: dict[Term, str] = {
    "error": "Error",
    "absolute_error": "Absolute error",
    "squared_error": "Squared error",
    "absolute_percent_error": "Absolute % error",
}
# Text, which AVERAGE and COUNT pass over, rather than an error that would spread.
NOTHING = f'"{UNDEFINED}"'


@record
class Letters:
    """The columns that hold one forecast's figures."""

    actual: str
    forecast: str
    errors: dict[Term, str]
    has_gaps: bool = False  # some of the rows have no forecast, and are not its own

    def base(self, setup: Setup) -> str:
        return self.forecast if setup.formula.percent_of == "forecast" else self.actual


def error_formula(term: Term, letters: Letters, setup: Setup) -> str:
    """The term's formula for any row, with `{row}` in place of the row's number."""
    actual, forecast, error, miss, base = (
        letter + "{row}"
        for letter in (
            letters.actual,
            letters.forecast,
            letters.errors["error"],
            letters.errors["absolute_error"],
            letters.base(setup),
        )
    )
    reverse = setup.formula.sign == "forecast-minus-actual"
    at_zero = miss if setup.formula.zero_actuals == "absolute" else NOTHING
    formulas: dict[Term, str] = {
        "error": f"{forecast}-{actual}" if reverse else f"{actual}-{forecast}",
        "absolute_error": f"ABS({error})",
        "squared_error": f"{error}^2",
        "absolute_percent_error": f"IF({base}=0,{at_zero},{miss}/ABS({base}))",
    }
    if letters.has_gaps:
        return f"IF(ISNUMBER({forecast}),{formulas[term]},{NOTHING})"
    return formulas[term]


def metric_formula(
    key: str, letters: Letters, setup: Setup, *, sheet: str, first: int | str, last: int | str
) -> str:
    """The metric's formula over the rows of `sheet` from `first` to `last`."""
    errors, misses, squares, shares = (
        cells(sheet, letters.errors[term], first, last) for term in ERROR_TITLES
    )
    bases = cells(sheet, letters.base(setup), first, last)
    total = f"SUMPRODUCT(ABS({bases}))"
    if letters.has_gaps:
        above, below = (f'SUMIFS({bases},{bases},"{each}0",{misses},">=0")' for each in "><")
        total = f"({above}-{below})"
    formula = {
        "MAE": f"AVERAGE({misses})",
        "RMSE": f"SQRT(AVERAGE({squares}))",
        "MSE": f"AVERAGE({squares})",
        "MAPE": average(shares),
        "WAPE": f"IF({total}=0,{NOTHING},SUM({misses})/{total})",
        "Bias": f"IF({total}=0,{NOTHING},SUM({errors})/{total})",
    }[key]
    return f"IF(COUNT({misses})=0,{NOTHING},{formula})" if letters.has_gaps else formula


def average(of: str) -> str:
    return f"IF(COUNT({of})=0,{NOTHING},AVERAGE({of}))"


def agreement(one: str, other: str) -> str:
    """Sums taken in another order differ in their last digits."""
    close = f"ABS({one}-{other})<=ABS({one})/10^9+1/10^12"
    return f'IF(IF(COUNT({one},{other})=2,{close},{one}={other}),"Yes","No")'


def cells(sheet: str, letter: str, first: int | str, last: int | str) -> str:
    return f"'{sheet}'!${letter}${first}:${letter}${last}"
