"""One thing that was settled about a file: what, by whom, why, and what else it might have been."""

from typing import Generic, TypeVar

from core.records import record

Value = TypeVar("Value", covariant=True)
Chosen = TypeVar("Chosen")


@record
class Decision(Generic[Value]):
    value: Value
    why: str = ""  # a whole sentence, for the user
    runners_up: tuple[Value, ...] = ()  # the likeliest first
    by_user: bool = False


def by_user(value: Chosen) -> Decision[Chosen]:
    return Decision(value, "You chose this.", by_user=True)
