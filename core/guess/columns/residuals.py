"""A regression's output lists each prediction and its residual, but not the actual."""

from itertools import chain, combinations, product

import numpy as np

from core.decision import Decision
from core.formatting import quoted
from core.guess.vocabulary import figure_words, meaning_of_column
from core.reading import RebuiltActual
from core.table import Table, quantities, spread_rows

_MOST_PAIRED = 20


def guess_rebuilt_actual(table: Table) -> Decision[RebuiltActual] | None:
    """A residual is actual minus prediction by definition, which an "Error" need not be."""
    residuals = [each for each in table.columns if figure_words.RESIDUAL.are_all_of(each.name)]
    figures = quantities(table.columns) if residuals else []
    predictions = [
        each for each in figures if meaning_of_column(each).says(figure_words.PREDICTION)
    ]
    if len(residuals) != 1 or len(predictions) != 1 or not residuals[0].is_quantity:
        return None
    rows = spread_rows(len(table))
    residual = residuals[0].values[rows]
    others = [each for each in figures if each is not residuals[0]]
    pairs = chain(product(others, predictions), combinations(others[:_MOST_PAIRED], 2))
    for one, other in pairs:  # of which it may be the residual
        gaps = np.abs(one.values[rows] - other.values[rows])
        if np.isclose(gaps, np.abs(residual), 0.05).sum() > np.isfinite(gaps).sum() / 2:
            return None
    names = predictions[0].name, residuals[0].name
    why = f"The table has no actuals, but {quoted(names[0])} plus {quoted(names[1])} gives them."
    return Decision(RebuiltActual(*names), why)
