"""Sorting a table's rows, against Python's own stable sort."""

import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from core.present.listing import Field, listing_of

NEARLY_EQUAL = st.sampled_from([0.0, -0.0, 0.3, 0.1 + 0.2, -0.3, -0.1 - 0.2, math.nan, math.inf])


@given(st.lists(NEARLY_EQUAL | st.floats()), st.booleans())
def test_ties_keep_their_order_and_blanks_go_last(values, descending):
    listing = listing_of("", [Field.of_numbers("", values, places=0)], len(values))
    known = [row for row, each in enumerate(values) if not math.isnan(each)]
    expected = sorted(known, key=values.__getitem__, reverse=descending)
    blanks = np.flatnonzero(np.isnan(values)).tolist()
    assert listing.arranged(0, descending).tolist() == expected + blanks
