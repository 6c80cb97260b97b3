"""Rank the whole readings of a file that the user has left open, and ask if the lead is slim."""

import math

from core.decision import Decision, by_user
from core.formatting import count, listed, quoted
from core.guess.area.regions import Region
from core.guess.roles.clues import (
    AMPLE,
    CLEAR_LEAD,
    ENOUGH,
    HAS_ERROR_COLUMN,
    SAYS_FORECAST,
    SAYS_METHOD,
)
from core.guess.stack.names import are_unlike_measures
from core.guess.survey.found import Open, read_at
from core.guess.survey.kinship import (
    are_alike_in_form,
    have_the_same_actuals,
    is_a_weaker_part_of,
    is_an_extract,
    read_the_same_cells,
    rows_with_actuals,
    summarises,
)
from core.guess.survey.like_sheets import (
    all_together,
    is_within,
    names_a_column_of_one,
    sheets_to_stack,
)
from core.guess.survey.parts import blocks_beside, sheets_of_one_budget
from core.guess.survey.sides import matched_trials, says
from core.guess.survey.trials import Trial
from core.guess.vocabulary import Role
from core.problems import Answer, Question
from core.read.book import Book
from core.read.letters import column_letter
from core.reading import BudgetBlock
from core.records import record
from core.setup import Change, ChosenColumns, Input
from core.table import Table, quantities

_MOST_ANSWERS = 8
_FOR_EACH_DOUBLING_OF_METHODS = 1.0
_ROWS_OF_A_TABLE = 20  # more make it no likelier to be the one that is meant


@record
class Spot:
    """Where one input's table is."""

    sheet: Decision[str]
    region: Region = Region()
    like: tuple[str, ...] = ()  # the sheets that are stacked, this one among them
    blocks: tuple[BudgetBlock, ...] = ()  # likewise, within its sheet, from its region on


@record(eq=False)
class Survey:
    spots: tuple[Spot, ...]  # that of the actuals, and of the forecasts if they are kept apart
    winner: Trial | None = None
    rivals: tuple[Trial, ...] = ()  # with the same actuals, and forecasts of their own
    question: Question | None = None


def known_sheet(book: Book, name: str | None) -> Decision[str] | None:
    """The one that is named, or the only one."""
    if name is None or book.sheets == ("",):
        return Decision(book.sheets[0]) if len(book.sheets) == 1 else None
    for sheet in sorted(book.sheets, key=lambda sheet: sheet != name):
        if sheet.strip().casefold() == name.strip().casefold():
            return by_user(sheet)
    raise Question(
        f"There is no sheet called {quoted(name)}.",
        f"The sheets are {listed([quoted(sheet) for sheet in book.sheets], most=12)}.",
        "sheet",
        tuple(Answer.of(f"Use {quoted(sheet)}", "sheet", sheet) for sheet in book.sheets[:4]),
    )


def ranked_trials(first: Open, apart: Open | None, may_be_apart: bool) -> tuple[Trial, ...]:
    """The likeliest first, and of equals the first in the file. Each reads other cells."""
    if apart is not None:
        trials = matched_trials(first.found, apart.found, are_forecasts=True)
    else:
        trials = [each for each in map(Trial.of, first.found) if _is_likely_enough(each)]
        whole = {each.first for each in trials if each.holds_up}
        has_both = whole or any(_names_both(each) for each in trials)
        if may_be_apart and not (has_both and first.sheet):
            halves = [each for each in Open(first.tables, None).found if each not in whole]
            if first.sheet:
                halves = [e for e in halves if e in first.found or not _names_both(Trial.of(e))]
            firsts = [each for each in halves if each.sheet in first.sheets]
            trials += filter(
                _is_worth_matching, matched_trials(firsts, halves, are_forecasts=False)
            )
    kept: list[Trial] = []
    for trial in sorted(trials, key=_standing, reverse=True):
        is_a_part = any(is_a_weaker_part_of(trial, each) for each in trials)
        if not is_a_part and not any(read_the_same_cells(trial, each) for each in kept):
            kept.append(trial)
    return tuple(kept)


def _names_both(trial: Trial) -> bool:
    """A table that has actuals and a forecast of its own is no half of another."""
    return bool(trial.best and trial.best.is_named and says(trial.first, Role.ACTUAL))


def _is_likely_enough(trial: Trial) -> bool:
    """Headings are moved by a column only for a plain gain."""
    is_moved = trial.first.region.has_row_names
    return not is_moved or (trial.best is not None and trial.best.points >= AMPLE)


def _is_worth_matching(trial: Trial) -> bool:
    """Where both are plainly named, whatever stops them matching is worth telling the user.

    The first rows of a long table may simply end before the other's begin.
    """
    is_likely = says(trial.first, Role.ACTUAL) > 0 or not trial.first.is_whole
    own, theirs = ({e.name for e in quantities(each.table.columns)} for each in trial.sources)
    if len(own) == 1 and own <= theirs and trial.best is not None:
        is_likely |= trial.best.fit.rows <= 1  # a history, and forecasts that carry it on
    return trial.holds_up or (is_likely and trial.first.sheet != trial.sources[1].sheet)


def _standing(trial: Trial) -> tuple[bool, bool, float, int]:
    is_pair = trial.best is not None and (trial.best.is_named or trial.best.points >= ENOUGH)
    is_promising = is_pair or len(trial.sources) > 1
    return trial.holds_up, is_promising, round(trial.points, 1), _worth_without_a_pair(trial)


def _worth_without_a_pair(trial: Trial) -> int:
    """With nothing to score, a table of actuals is the one to add forecasts to."""
    if trial.best or not quantities(trial.first.table.columns):
        return 0
    return (1 + says(trial.first, Role.ACTUAL)) * min(len(trial.first.table), _ROWS_OF_A_TABLE)


def choose(
    trials: tuple[Trial, ...],
    opens: tuple[Open, ...],
    chosen: ChosenColumns,
    is_placed: bool,
    like_sheets: tuple[bool | None, ...],
) -> Survey:
    """Columns that the user has named show which table they have in mind.

    `like_sheets` says for each input whether they are stacked. None leaves that open.
    """
    if not trials:
        return Survey(tuple(Spot(each.sheet or Decision(each.sheets[0])) for each in opens))
    names = [name for name in (chosen.actual, *chosen.forecasts) if name]
    families = _families(trials)
    fitting = [each for each in families if all(any(t.has(name) for t in each) for name in names)]
    family, *others = _without_summaries(fitting or families)
    winner = next((each for each in family if each.has(chosen.actual or "")), family[0])
    if not is_placed and (blocks := blocks_beside(winner, trials)):
        others = [each for each in others if each[0].first.grid is not winner.first.grid]
        if not any(_is_close_behind(each, family) for each in others):
            sheet = _sheet(winner, 0, opens, trials)
            return Survey((Spot(sheet, Region.of_block(blocks[0]), blocks=blocks),), winner)
    stacks = [
        sheets_to_stack(winner, at, opens, like_sheets[at]) for at in range(len(winner.sources))
    ]
    if like_sheets[1] is None and names_a_column_of_one(winner, stacks[-1], chosen.forecasts):
        stacks[-1] = ()
    if like_sheets[0] is None and len(family) == 1 and not any(stacks):
        parts = sheets_of_one_budget(winner, [each[0] for each in others])
        stacks[0] = tuple(each for each in opens[0].tables.book.sheets if each in parts)
    if any(stacks):
        family = [winner, *(each for each in family if not is_within(each, winner, stacks))]
        others = [each for each in others if not is_within(each[0], winner, stacks)]
    contenders = [each for each in others if _is_close_behind(each, family)]
    is_settled = (chosen.actual and chosen.forecasts) or (is_placed and opens[0].sheet)
    spots = (
        Spot(_sheet(winner, place, opens, trials), found.region, stacks[place])
        for place, found in enumerate(winner.sources)
    )
    together = None
    if not (is_settled or any(stacks)):
        together = all_together(winner, opens, like_sheets, [each[0] for each in contenders])
    question = None
    if (contenders or together) and not is_settled:
        question = _question([family, *contenders], trials, together)
    rivals = tuple(
        each
        for each in (() if is_placed or any(stacks) else family)
        if each is not winner
        and not are_unlike_measures([each.sources[-1].sheet, winner.sources[-1].sheet])
    )
    return Survey(tuple(spots), winner, rivals, question)


def sample_at(book: Book, spot: Spot, separator: str | None, encoding: str | None) -> Table:
    return read_at(book.peek(spot.sheet.value, separator, encoding, 50), spot.region, Input())[1]


def _families(trials: tuple[Trial, ...]) -> list[list[Trial]]:
    """Trials that have the same actuals, led by the one that has the most of them."""
    families: list[list[Trial]] = []
    for trial in trials:
        kin = (
            each for each in families if trial.holds_up and have_the_same_actuals(each[0], trial)
        )
        if family := next(kin, None):
            family += [trial] if _is_a_rival(trial, family[0]) else []
        else:
            families.append([trial])
    for family in families:
        if len(family) > 1:
            family[:] = [own for own in family if not _is_a_stale_copy(own, family)]
            family[:] = [own for own in family if not _is_a_side_table(own, family)]
            family[:] = [own for own in family if not _is_a_smoothing(own)] or family
            family.sort(key=_actuals_listed, reverse=True)
    sound = [each for each in families if each[0].holds_up]
    return sorted(sound, key=_points, reverse=True) + families[len(sound) :]


def _is_a_rival(trial: Trial, leader: Trial) -> bool:
    """Where no forecast is plainly one, those with as much to show as the best are taken too."""
    assert trial.best is not None and leader.best is not None
    is_as_likely = trial.best.points > leader.best.points - CLEAR_LEAD
    return trial.best.is_sound or (is_as_likely and not leader.best.is_sound)


def _is_a_stale_copy(trial: Trial, family: list[Trial]) -> bool:
    return len(trial.forecasts) == 1 and any(is_an_extract(trial, each) for each in family)


def _is_a_side_table(trial: Trial, family: list[Trial]) -> bool:
    """Such as the months' averages, beside the method that they are worked out for."""
    if len(trial.sources) == 1 or (trial.best and trial.best.has(SAYS_FORECAST, SAYS_METHOD)):
        return False
    return any(len(e.sources) == 1 and e.first.grid is trial.sources[1].grid for e in family)


def _is_a_smoothing(trial: Trial) -> bool:
    """It takes in the actual that it stands beside, and nothing treats it as a forecast."""
    best = trial.best
    if best is None or not best.looks_ahead or best.has(HAS_ERROR_COLUMN):
        return False
    return best.fit.is_far_off or not best.has(SAYS_FORECAST)  # a far one is a term of a sum


def _points(family: list[Trial]) -> float:
    """Actuals that several methods were tried on are likelier to be what the file is about."""
    methods = {each.planned[-1] for each in family if len(each.planned)}
    best = round(max(each.points for each in family), 1)
    return best + _FOR_EACH_DOUBLING_OF_METHODS * math.log2(len(methods) or 1)


def _actuals_listed(trial: Trial) -> int:
    """Of two tables that need matching, only those count that a forecast is held against."""
    assert trial.table is not None and trial.best is not None
    if len(trial.sources) > 1:
        return trial.misses
    return len(rows_with_actuals(trial.table, trial.best.actual.column))


def _without_summaries(families: list[list[Trial]]) -> list[list[Trial]]:
    details = [each[0] for each in families if each[0].holds_up]
    return [own for own in families if not any(summarises(own[0], each) for each in details)]


def _is_close_behind(family: list[Trial], leader: list[Trial]) -> bool:
    own, best = _points(family), _points(leader)
    if are_alike_in_form(family[0], leader[0]):
        own += max(leader[0].points_for_size - family[0].points_for_size, 0)
    return family[0].holds_up and own > best - CLEAR_LEAD


def _sheet(
    winner: Trial, place: int, opens: tuple[Open, ...], trials: tuple[Trial, ...]
) -> Decision[str]:
    if place < len(opens) and (known := opens[place].sheet):
        return known
    name = winner.sources[place].sheet
    others = (
        each.sources[place].sheet for each in trials if len(each.sources) > place and each.best
    )
    if len(winner.sources) > 1:
        why = f"It has {('actuals', 'forecasts')[place]}, and the other side is kept apart."
    elif winner.best and winner.holds_up:
        actual, forecast = winner.best.actual.name, winner.best.forecast.name
        why = (
            f"Of all the sheets, it has the strongest signs of a forecast and its actuals: "
            f"{quoted(forecast)} and {quoted(actual)}, in {count(len(winner.actuals), 'row')}."
        )
    else:
        why = "It comes nearest to having actuals and forecasts."
    return Decision(name, why, tuple(each for each in dict.fromkeys(others) if each != name))


def _question(
    families: list[list[Trial]], trials: tuple[Trial, ...], together: Answer | None
) -> Question:
    others = [each for each in trials if each.holds_up and not any(each in own for own in families)]
    best_of_sheets = {each.first.sheet: each for each in reversed(others)}.values()
    others.sort(key=lambda each: each not in best_of_sheets)
    methods = [each for own in families for each in own[1:]]
    offered = [*(each[0] for each in families), *methods[: _MOST_ANSWERS // 2], *others][
        :_MOST_ANSWERS
    ]
    answers = tuple(_answer(each, offered) for each in offered)
    place = 2 if len(families) == 2 else 0  # two like sheets are as often two measures
    labels = [each.label for each in answers[: len(families)]]
    return Question(
        "This file has several sets of actuals and forecasts. Which should be scored?",
        f"They are {listed(labels)}." if len(labels) > 1 else "Many of its sheets are alike.",
        "sheet",
        (*answers[:place], *filter(None, [together]), *answers[place:]),
    )


def _answer(trial: Trial, offered: list[Trial]) -> Answer:
    assert trial.best is not None
    changes, places = [], []
    for place, found in enumerate(trial.sources):
        alike = (each for other in offered for each in other.sources if each.grid is found.grid)
        shares_its_sheet = any(each is not found for each in alike)
        changes += [Change("sheet", found.sheet, place)] if found.sheet else []
        changes += [Change("area", found.area, place)] if shares_its_sheet else []
        row = f" at {column_letter(found.area.left)}{found.area.top}" if shares_its_sheet else ""
        places.append(f"{found.sheet.strip() or 'The table'}{row}")
    columns = f"{trial.best.actual.name} against {trial.best.forecast.name}"
    rows = f"{count(len(trial.actuals), 'row')}{'' if trial.first.is_whole else ' or more'}"
    return Answer(f"{' and '.join(places)}: {columns} ({rows})", tuple(changes))
