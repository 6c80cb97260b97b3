"""A record does what a frozen dataclass does."""

from dataclasses import FrozenInstanceError, dataclass, field, replace
from threading import Barrier

import pytest

from core.jobs import both
from core.records import on_first_use, record


@pytest.fixture(params=[record, dataclass(frozen=True)], ids=["record", "dataclass"])
def point(request):
    @request.param
    class Point:
        x: int
        y: int = 2
        tags: tuple = field(default_factory=tuple, repr=False)

        def __post_init__(self):
            if self.x < 0:
                raise ValueError

    return Point


def test_values(point):
    assert point(1) == point(y=2, x=1, tags=()) != point(1, 3)
    assert len({point(1), point(1, 2), point(2)}) == 2
    assert replace(point(1), y=5) == point(1, 5)
    assert repr(point(1)).endswith("Point(x=1, y=2)")


def test_refusals(point):
    with pytest.raises(FrozenInstanceError):
        point(1).x = 2
    with pytest.raises(ValueError):
        replace(point(1), x=-1)
    for ordered, named in (((), {}), ((1,), {"z": 1}), ((1, 2, (), 4), {})):
        with pytest.raises(TypeError):
            point(*ordered, **named)


def test_two_objects_work_out_a_property_at_the_same_time():
    meeting = Barrier(2, timeout=10)

    @record(eq=False)
    class Waiting:
        @on_first_use
        def place(self):
            return meeting.wait()

    first, second = Waiting(), Waiting()
    places = both(lambda: first.place, lambda: second.place)
    assert sorted(places) == [0, 1]
    assert (first.place, second.place) == places
