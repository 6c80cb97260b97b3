"""The made-up files on the first screen."""

from core.read.source import Source
from core.records import record
from core.setup import Setup
from resources import FOLDER


@record
class Example:
    title: str
    description: str
    file_name: str
    setup: Setup

    @property
    def source(self) -> Source:
        return Source.of_file(FOLDER / "examples" / self.file_name)


EXAMPLES = (
    Example(
        "A week of sales",
        "Seven days and one forecast: the simplest place to start.",
        "A week of sales.csv",
        Setup(),
    ),
    Example(
        "Ten markets",
        "Three rival forecasts, over markets large and small.",
        "Ten markets.csv",
        Setup().changed(forecasts=("Sales team", "Statistical model", "Budget"), by=("Market",)),
    ),
    Example(
        "A monthly demand plan",
        "Months across, and three steps from statistical to final.",
        "Monthly demand plan.xlsx",
        Setup().changed(
            forecasts=("Statistical forecast", "Sales forecast", "Final forecast"), by=("Family",)
        ),
    ),
    Example(
        "Daily visitors",
        "A forecast with 80% and 95% ranges. Were they honest?",
        "Daily visitors.csv",
        Setup(),
    ),
)
