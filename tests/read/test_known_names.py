import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from core.read.known_names import KnownNames

# Few letters, so that names differ only in their length or their last byte.
NAMES = st.builds(
    lambda count, end: "a" * count + end,
    st.sampled_from([0, 6, 7, 8, 15, 62, 63, 64, 70]),
    st.text("ab\0é", max_size=3),
)


@given(st.lists(NAMES, unique=True), st.lists(st.none() | NAMES), st.integers(0, 2))
def test_a_text_is_only_ever_found_under_its_own_name(names, texts, skipped):
    known = KnownNames(pa.array(names, pa.string()))
    places = known.places(pa.array(["x"] * skipped + texts + names, pa.string())[skipped:])
    for text, place in zip(texts + names, places, strict=True):
        assert place == -1 or names[place] == text


def test_most_names_are_found():
    names = pa.array([f"SKU-{number:06}" for number in range(5_000)])
    assert (KnownNames(names).places(names) >= 0).mean() > 0.9
