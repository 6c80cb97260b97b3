"""The phrases that findings share: which rows, from when, and by how much."""

from core.align import size_name
from core.evaluate.analysis import Analysis
from core.evaluate.direction import Direction
from core.evaluate.findings.aspects import Condition, Part
from core.evaluate.findings.kinds import Finding, Totals
from core.formatting import listed, number, percent, quoted, shortened
from core.present import wording
from core.table import describe_row


def forecast_name(analysis: Analysis, forecast: int) -> str:
    names = analysis.rows.names
    return quoted(names[forecast]) if len(names) > 1 else "the forecast"


def part_phrase(part: Part) -> str:
    """Its times and then its labels, in words: on Mondays where Region is “North”."""
    times = [_time_phrase(each) for each in part if each.aspect.is_cyclic]
    clauses = [_clause(each) for each in part if not each.aspect.is_cyclic]
    return " ".join([*times, f"where {' and '.join(clauses)}"] if clauses else times)


def _clause(condition: Condition) -> str:
    aspect, values = condition.aspect, condition.values
    if aspect.kind == "size":
        return f"the forecast is {size_name(aspect.edges, values[0], values[-1])}"
    return f"{shortened(aspect.name)} is {listed([*map(quoted, condition.names)], joiner='or')}"


def _time_phrase(condition: Condition) -> str:
    names, kind = condition.names, condition.aspect.kind
    if kind == "hour":
        return f"from {names[0]}:00 to {names[-1]}:59"
    if len(names) > 2:
        return f"from {names[0]} to {names[-1]}"
    return (
        f"on {listed([f'{each}s' for each in names])}"
        if kind == "weekday"
        else f"in {listed(names)}"
    )


def moment(analysis: Analysis, when: int) -> str:
    """A period by its code or, where there are none, a row by its position."""
    rows = analysis.rows
    if (periods := rows.periods) is None or rows.roles.time is None:
        return f"row {rows.table.row_numbers[when]}"
    if periods.are_numbered:
        return f"{shortened(rows.roles.time.name)} {periods.name(when)}"
    return (
        f"the week of {periods.name(when)}"
        if periods.grain == "week"
        else shortened(periods.name(when))
    )


def row_labels(analysis: Analysis, place: int) -> str:
    """What this scored row is about: its item or, with no periods, its first label."""
    rows = analysis.rows
    columns = analysis.series.item_columns
    if rows.periods is None:
        columns = [rows.table[name] for name in rows.roles.label_names()[:1]]
    return shortened(describe_row(columns, int(rows.positions[place])))


def periods_phrase(analysis: Analysis, how_many: int) -> str:
    periods = analysis.rows.periods
    noun = wording.period_noun(periods)
    if how_many > 1 or noun == "reading":
        return wording.length_of(periods, how_many)
    return "an hour" if noun == "hour" else f"a {noun}"


def share(fraction: float) -> str:
    """The fraction in whole percent, but never rounded to all or nothing."""
    if 0.995 <= fraction < 1 - 1e-12:
        return "over 99%"
    return f"{number(round(100 * fraction))}%" if fraction >= 0.01 else percent(100 * fraction)


def way(error: float) -> Direction:
    """The direction of an error that is actual − forecast."""
    return "too_low" if error > 0 else "too_high"


def figure(total: float, totals: Totals, finding: Finding) -> float:
    """A total as a percentage of the volume or, where those mean little, for each row."""
    size = totals.volume / 100 if finding.in_percent else totals.rows
    return total / size if size else float("nan")


def miss(totals: Totals, finding: Finding, analysis: Analysis) -> str:
    return wording.amount(figure(totals.miss, totals, finding), analysis, finding.in_percent)


def lean(totals: Totals, finding: Finding, analysis: Analysis) -> str:
    """The size and direction of the lean: "6% too low"."""
    if abs(totals.error) <= 1e-9 * totals.miss:
        return "neither high nor low"
    size = wording.amount(abs(figure(totals.error, totals, finding)), analysis, finding.in_percent)
    return f"{size} {wording.DIRECTIONS[way(totals.error)]}"
