"""The only place that guesses. Each guess fills in what the user has left open, and says why."""

from core.guess.area.regions import Region, regions_in
from core.guess.columns.measures import guess_measure_column
from core.guess.details import check_details_agree, details_in, guess_detailing, price_among
from core.guess.forecast_names import naive_among, steps_among
from core.guess.layout.choosing import guess_layout_like, guess_layouts, guess_pairs
from core.guess.layout.lags_across import check_numbered_periods, guess_lags_across
from core.guess.layout.past_cells import guess_past_cells
from core.guess.match.blanks import check_blank_actuals
from core.guess.match.incomplete import guess_part_periods
from core.guess.match.keys import guess_match
from core.guess.match.own_calendar import guess_own_calendar
from core.guess.match.own_grain import guess_one_grain
from core.guess.match.repeats import check_repeats, guess_ways
from core.guess.match.split_rows import guess_fillers, guess_split_rows
from core.guess.match.splitting import check_groupings, filters_before_matching
from core.guess.questions import (
    check_actuals_have_come,
    check_columns,
    check_dates,
    check_keys_calculated,
    check_season,
)
from core.guess.ranges.owners import guess_range_columns
from core.guess.ranges.rows import guess_quantile_rows
from core.guess.reading import guess_reading
from core.guess.roles.choosing import guess_roles
from core.guess.roles.items import ItemGuess
from core.guess.roles.lead import with_lead
from core.guess.sides.adjusting import guess_adjustments
from core.guess.sides.units import check_one_unit
from core.guess.stack.dating import guess_dating
from core.guess.stack.likeness import guess_stacking, why_unlike, with_one_decimal_mark
from core.guess.stack.names import Names, family_of, in_date_order, names_a_total
from core.guess.stack.numbered import with_dates_from_the_rows
from core.guess.stack.sheets import (
    is_a_stranger,
    is_of_the_other_side,
    leading_file,
    read_like,
    sheets_in_another,
    where_to_look,
)
from core.guess.stack.sorting import guess_sorting
from core.guess.stack.stacked import Stacked
from core.guess.stack.summed import guess_worked_out
from core.guess.stack.wording import guess_wording, rivals_in
from core.guess.statement.lines import guess_statement
from core.guess.survey.choosing import (
    Spot,
    Survey,
    choose,
    known_sheet,
    ranked_trials,
    sample_at,
)
from core.guess.survey.found import Open, Tables, read_at
from core.guess.survey.rivals import guess_borrowing
from core.guess.vocabulary import Role
