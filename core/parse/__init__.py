"""Typed numbers and dates, understood a whole column at a time, and formulas."""

from core.parse.date_grammar import date_form, looks_like_clock, looks_like_date
from core.parse.dates import (
    FIRST_SERIAL,
    LAST_SERIAL,
    NO_YEAR,
    DateStyle,
    Moments,
    TypedDates,
    monday_of,
    serial_moments,
    split_dates,
)
from core.parse.digit_patterns import pattern_of, patterns_of
from core.parse.durations import hours_in
from core.parse.folding import PLAIN_LETTERS, UNSPACED_LETTERS, fold
from core.parse.formulas import Formula, parse_formula
from core.parse.month_names import MONTH_NUMBERS, MONTHS
from core.parse.number_grammar import is_number, is_placeholder, number_form
from core.parse.numbers import Numbers, places_of, read_numbers
from core.parse.period_numbers import Counted, PeriodNumber, period_number
from core.parse.zones import ZONES
