"""Everything that speaks for or against one column being the forecast of another, and how much.

Points add up. A pair needs `ENOUGH` to be taken, and a lead of `CLEAR_LEAD` over any rival.
"""

from core.records import record

ENOUGH = 5.0
AMPLE = 7.5
CLEAR_LEAD = 1.5


@record
class Clue:
    points: float
    of_actual: str = ""  # why it speaks for the actual; {other} is the pair's other column
    of_forecast: str = ""


_ERROR = "{error} is the difference between it and {other}."

# The user's word, and where the figures are kept
CHOSEN = Clue(4)
AMONG_THE_ACTUALS = Clue(2, of_actual="It is among the actuals.")
AMONG_THE_FORECASTS = Clue(2.5, of_forecast="It is among the forecasts.")
KNOWN_FORECAST = Clue(6, of_forecast="It is one method’s forecast of the same actuals.")

# Formulas and arithmetic
HAS_ERROR_COLUMN = Clue(4.5, _ERROR, _ERROR)
HAS_A_DIFFERENCE = Clue(1.5, _ERROR, _ERROR)
MEASURED_AGAINST_ANOTHER = Clue(-3)
PERCENTAGE_OF_THE_ACTUAL = Clue(2.25)
FROM_EARLIER_ACTUALS = Clue(
    4.5,
    "{other} is worked out from its earlier rows.",
    "It is worked out from earlier rows of {other}.",
)
REPEATS_AN_EARLIER_ACTUAL = Clue(2.5, of_forecast="It repeats earlier rows of {other}.")
FROM_THE_ACTUALS = Clue(2, "{other} is worked out from it.", "It is worked out from {other}.")
FORECASTING_FUNCTION = Clue(3.5, of_forecast="Its formulas are Excel’s forecasting functions.")
CALCULATED = Clue(0.75)
ACTUAL_FROM_THE_FORECAST = Clue(-3)
ACTUAL_IS_SMOOTHED = Clue(-6)
ACTUALS_ARE_FORECASTS = Clue(-9)
FEEDS_ANOTHER_FORECAST = Clue(-2)
USES_LATER_ACTUALS = Clue(-4.5)  # as a centred average does
IS_AN_ERROR = Clue(-9)

# Shape
MOST_FOR_CLOSENESS = 2.5
FOR_EACH_HALVING_OF_THE_MISS = 0.7
FOR_EACH_DOUBLING_OF_SIZE = -1.5  # beyond the first
MOST_FOR_SIZE = -4.5
CLOSE = Clue(0, "It runs close to {other}.", "It runs close to {other}.")
OTHER_UNIT_OR_SIGN = Clue(-2)
RUNS_ON = Clue(1, of_forecast="It runs on past the end of {other}.")
ENDS_EARLY = Clue(-0.75)
STARTS_LATE = Clue(0.5)
MORE_DECIMALS = Clue(0.5)
FEWER_DECIMALS = Clue(-0.5)
NEIGHBOURS = Clue(0.4)
ACTUAL_COMES_FIRST = Clue(0.2)
ACTUAL_IS_PATCHY = Clue(-3)
ACTUAL_NEVER_VARIES = Clue(-2)
YES_OR_NO = Clue(-5)

# The result
NO_SHARED_ROWS = Clue(-4)
ONE_SHARED_ROW = Clue(-2.5)
COPY = Clue(-4)
UNNAMED_COPY = Clue(-4)  # on top of that
COPIES_A_FORECAST = Clue(-6)  # the actual does, and is held against another column

# Words
SAYS_ACTUAL = Clue(4, of_actual="Its heading says that it is the actual.")
MAY_SAY_ACTUAL = Clue(2.25, of_actual=SAYS_ACTUAL.of_actual)
SAYS_MEASURED = Clue(2, of_actual="Its heading says what was measured.")
SAYS_RECORDED = Clue(1)
TARGET_OF_A_MODEL = Clue(2.5, of_actual="Beside a prediction, the target is what happened.")
SAYS_NEXT = Clue(3, of_actual="It is the next value, which is what was predicted.")
SAYS_FORECAST = Clue(4, of_forecast="Its heading says that it is a forecast.")
SAYS_METHOD = Clue(3, of_forecast="Its heading names a method.")
MAY_SAY_METHOD = Clue(1.5, of_forecast=SAYS_METHOD.of_forecast)
SAME_SUBJECT = Clue(2)
SIMILAR_SUBJECT = Clue(1)
OTHER_SUBJECT = Clue(-1)
HAS_A_NAMESAKE = Clue(-1)  # on top of that: another actual is of the forecast's own subject
ACTUAL_HAS_NO_HEADING = Clue(-1.5)
ANOTHER_SAYS_ACTUAL = Clue(-2.5)
BOTH_ARE_VARIANTS = Clue(-2.5)  # of a plainer heading, as "Load v1" and "Load v2" are of "Load"
SAYS_THE_OTHER_ROLE = Clue(-6)
ACTUAL_SAYS_METHOD = Clue(-3)
ONE_OF_THE_METHODS = Clue(-4)  # which are often closer to one another than to the actual
PART_OF_A_TOTAL = Clue(-3)  # as "Water budget" is of "Total budget"
SAYS_ERROR = Clue(-7)
SAYS_BOUND = Clue(-5)
SAYS_WORKING = Clue(-2.5)
SAYS_ANOTHER_FIGURE = Clue(-0.5)  # such as orders or a capacity, beside actual sales
SAYS_PRICE = Clue(-0.75)
ACTUAL_IS_AN_EXTREME = Clue(-1)
BOTH_ARE_PERIODS = Clue(-6)
ONE_PERIOD_OF_MANY = Clue(-4)  # and nothing says that the forecast is for that one
OTHER_PERIOD = Clue(-12)  # "Actual May" is no outcome of "Forecast June"
OTHER_YEAR = Clue(-2)  # on top of the next
UNLIKE = Clue(-4)  # another year or span, or a share against an amount
SIDELINE = Clue(-2)  # both are last year's, running totals or shares
