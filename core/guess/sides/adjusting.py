"""Convert what the file states, blank out what stands for no figure, and ask about the rest."""

from core.align import Adjustment, Roles
from core.guess.sides.placeholders import (
    missing_values,
    warm_up_zeros,
    zeros_past_the_horizon,
    zeros_to_come,
)
from core.guess.sides.signs import sign_changes
from core.guess.sides.to_come import (
    copies_to_come,
    steps_ahead,
    sums_standing_still,
    zeros_not_begun,
)
from core.guess.sides.units import conversions
from core.setup import Comparing


def guess_adjustments(roles: Roles, told: Comparing, keep_copies: bool) -> tuple[Adjustment, ...]:
    assert roles.actual is not None
    zeros = told.placeholder_zeros
    return (
        *missing_values(roles, told.missing),
        *([*zeros_not_begun(roles, zeros)] or zeros_to_come(roles, zeros)),
        *sums_standing_still(roles, zeros),
        *steps_ahead(roles, zeros),
        *(() if keep_copies else copies_to_come(roles)),
        *warm_up_zeros(roles, zeros),
        *zeros_past_the_horizon(roles, zeros),
        *conversions(roles, told.times),
        *sign_changes(roles, told.signs),
    )
