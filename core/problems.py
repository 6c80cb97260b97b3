"""What stops a result, in words that the user can act on."""

from dataclasses import dataclass

from core.formatting import quoted


class Problem(Exception):
    """A headline that names the cause, and advice on what to do."""

    def __init__(self, headline: str, advice: str = "") -> None:
        super().__init__(f"{headline} {advice}".strip())
        self.headline = headline
        self.advice = advice


@dataclass(frozen=True)
class Answer:
    """One click that sets one field of the Setup."""

    label: str
    field: str
    value: object


class Question(Problem):
    """Something that only the user knows. `field` is the Setup field that settles it."""

    def __init__(
        self, headline: str, advice: str, field: str, answers: tuple[Answer, ...] = ()
    ) -> None:
        super().__init__(headline, advice)
        self.field = field
        self.answers = answers


class MissingColumn(Question):
    def __init__(self, name: str, advice: str, field: str, answers: tuple[Answer, ...]) -> None:
        super().__init__(f"There is no column called {quoted(name)}.", advice, field, answers)
        self.name = name


def out_of_memory() -> Problem:
    return Problem(
        "There is not enough free memory for this.",
        "Close other programs, or save only the rows and columns that you need in a new file.",
    )
