"""The forecast against naive ones. A verdict needs to know how far ahead it was made."""

from dataclasses import replace

import numpy as np

from core.evaluate.analysis import Analysis
from core.evaluate.significance import ranking_metric
from core.evaluate.yardsticks import Yardstick
from core.formatting import count, percent, sentence_case, shortened
from core.present import wording
from core.present.blocks import Link, Remark, Remarks
from core.present.charts.errors import Errors
from core.present.charts.parts import Chart
from core.present.charts.within import share_within
from core.present.choices.scoring import usual_horizons
from core.present.listing import Field, Listing, listing_of
from core.present.score_tables import metric_field
from core.problems import Answer


def naive_headline(analysis: Analysis, naive: list[Yardstick]) -> str:
    """For a forecast with no rival. The verdict is against the hardest yardstick to beat."""
    if not naive:
        why = analysis.series.problem or "the actuals that it would repeat are not in the sheet"
        return f"There is no naive forecast to compare with: {why}."
    if not naive[0].is_fair:
        return "Did the forecast beat copying the past? That depends on how far ahead it was made."
    return _verdict("the forecast", 0, naive)


def _verdict(subject: str, forecast: int, naive: list[Yardstick]) -> str:
    hardest = _hardest(naive, forecast)
    own, theirs = _scores(hardest, forecast)
    repeating = f"simply repeating {_repeats(hardest)}"
    if not theirs > 0 or np.isclose(own, theirs, 1e-9, 0):
        return f"{sentence_case(subject)} did no better than {repeating}."
    size, way = percent(100 * abs(1 - own / theirs)), "smaller" if own < theirs else "larger"
    return f"{sentence_case(subject)}’s misses were {size} {way} than from {repeating}."


def beaten_by_naive(best: int, naive: list[Yardstick]) -> str:
    """A sentence to follow a headline, where a fair yardstick beat the best forecast."""
    if not naive or not naive[0].is_fair:
        return ""
    hardest = _hardest(naive, best)
    own, theirs = _scores(hardest, best)
    return f" Simply repeating {_repeats(hardest)} came closer still." if theirs < own else ""


def how_far_ahead(analysis: Analysis) -> Remarks | None:
    """Asks what no lag says. It has no title, since it only offers a click."""
    source, ahead = analysis.rows.source, analysis.setup.history.ahead
    if source.lags is not None or analysis.series.problem:
        return None
    links = tuple(
        Link.to(Answer.of(text, "ahead", periods))
        for text, periods in usual_horizons(source.periods, len(source))
        if periods != ahead
    )
    subject = "were the forecasts" if len(source.names) > 1 else "was the forecast"
    text = f"For a fair test against a naive forecast: how far ahead {subject} made?"
    if ahead is not None:
        text = f"Taken as made {wording.length_of(source.periods, ahead)} ahead. Or was it:"
    return Remarks("", (Remark(text, links),)) if links else None


def yardstick_table(analysis: Analysis, best: int, naive: list[Yardstick]) -> Listing | None:
    if not naive:
        return None
    metric, name = ranking_metric(analysis), shortened(analysis.rows.names[best], 30)
    whose = f"{metric.key} of {name}" if len(analysis.rows.names) > 1 else f"Your {metric.key}"
    own, theirs = np.array([_scores(each, best) for each in naive]).T
    fields = [
        Field.of_texts("Yardstick", [each.name for each in naive]),
        Field.of_texts("Repeats", [_repeats(each) for each in naive]),
        Field.of_numbers("Rows", [len(each.analysis.rows) for each in naive], places=0),
        *(
            replace(
                metric_field(metric, mine, analysis),
                title=title,
                best=frozenset(np.flatnonzero(mine < other).tolist() if naive[0].is_fair else ()),
            )
            for title, mine, other in ((f"Its {metric.key}", theirs, own), (whose, own, theirs))
        ),
    ]
    caption = "A yardstick is compared on the rows that it covers."
    if not naive[0].is_fair:
        caption += " If your forecast was made further ahead, a yardstick knows more than it did."
    elif len(analysis.rows.names) > 1:  # or else it is the headline
        caption = f"{_verdict('the best forecast', best, naive)} {caption}"
    return listing_of("Against naive forecasts", fields, len(naive), caption)


def against_naive_chart(naive: list[Yardstick]) -> Chart | None:
    if not naive:
        return None
    hardest = _hardest(naive, 0) if naive[0].is_fair else naive[0]
    errors = [Errors.of(hardest.analysis, each, "absolute_error") for each in (0, 1)]
    if not all(len(each.known) for each in errors):
        return None
    return share_within(errors, [hardest.analysis.rows.names[0], sentence_case(_repeats(hardest))])


def _scores(yardstick: Yardstick, forecast: int) -> tuple[float, float]:
    """The forecast's and the yardstick's, on the rows that both cover."""
    analysis = yardstick.analysis
    metric = ranking_metric(analysis)
    return analysis.score(metric, forecast), analysis.score(metric, yardstick.place)


def _hardest(naive: list[Yardstick], forecast: int) -> Yardstick:
    """A yardstick that covers under half of the first one's rows is too thin for a verdict."""

    def ratio(yardstick: Yardstick) -> float:
        own, theirs = _scores(yardstick, forecast)
        return theirs / own if own else np.inf

    enough = len(naive[0].analysis.rows) / 2
    return min((each for each in naive if len(each.analysis.rows) >= enough), key=ratio)


def _repeats(yardstick: Yardstick) -> str:
    periods = yardstick.analysis.rows.periods
    if yardstick.periods_back is None:
        season = "of the same point in the season" if yardstick.season > 1 else ""
        return " ".join(filter(None, ["the latest actual", season, "when the forecast was made"]))
    is_own_season = yardstick.season > 1 and yardstick.analysis.setup.history.season == 1
    if is_own_season and periods and periods.grain == "day":  # five working days are a week
        return f"the actual {count(yardstick.periods_back // yardstick.season, 'week')} before"
    if yardstick.periods_back == 1:
        return f"the previous {wording.period_noun(periods)}’s actual"
    return f"the actual {wording.length_of(periods, yardstick.periods_back)} before"
