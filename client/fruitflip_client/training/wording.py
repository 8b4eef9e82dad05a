"""A review in words and in JSON, for the window and the terminal alike."""

import json
from typing import Any

from fruitflip_client.printed_results import as_json, as_text
from fruitflip_client.training.review import Moment, MomentKind, Review
from fruitflip_client.wording import minutes_and_seconds
from fruitflip_shared.conclusions.figures import score_of, seconds_of
from fruitflip_shared.game.fruit import SPECIES
from fruitflip_shared.game.modes import MODES
from fruitflip_shared.game.settings import NO_HANDICAPS, SOLO, Settings
from fruitflip_shared.game.ticks import MS_PER_SECOND, TICKS_PER_SECOND
from fruitflip_shared.replay import Replay
from fruitflip_shared.text.bot_names import bot_name_in
from fruitflip_shared.text.catalogue import tr, window_language
from fruitflip_shared.text.notation import Figure

PRINTED_SAMPLES = 10
NO_FIGURE = "\N{EN DASH}"


def clock(played: int) -> str:
    """Give a play time in minutes and seconds."""
    return minutes_and_seconds(played // TICKS_PER_SECOND)


def describe_moment(moment: Moment, replay: Replay) -> tuple[str, str]:
    """Give a moment's title and its detail."""
    player = replay.players[moment.seat]
    name = bot_name_in(window_language(), player.name) if player.is_bot else player.name
    title = tr(f"moment.{moment.kind}", name=name)
    return title, _detail_of(moment, replay.log.settings)


def _detail_of(moment: Moment, settings: Settings) -> str:
    """Say more exactly what happened at a moment."""
    fruit, seconds = SPECIES[moment.fruit or 0].name, (moment.ms or 0) / MS_PER_SECOND
    if moment.kind is MomentKind.FASTEST_HIT:
        return tr(f"moment-fastest.{fruit}", seconds=Figure(f"{seconds:.2f}"))
    if moment.kind is MomentKind.CLOSE_LOSS:
        return tr(f"moment-close-loss.{fruit}", ms=moment.ms) if moment.ms else tr("field.tie")
    if moment.kind is MomentKind.LEAD and _leads_in_pairs(settings):
        return tr("moment-detail.lead-on-pairs")
    if moment.kind is MomentKind.MISSED_PAIR and not moment.ms:
        return tr("moment-detail.twin-face-up")
    return tr(f"moment-detail.{moment.kind}", seconds=Figure(f"{seconds:.1f}"))


def _leads_in_pairs(settings: Settings) -> bool:
    """Tell whether a lead is counted in pairs. With a handicap, even Turns counts it in points."""
    mode = MODES[settings.mode]
    return mode.scores_time or (mode.has_turns and settings.handicaps == NO_HANDICAPS)


def figures(review: Review, seat: int) -> dict[str, str]:
    """Give a seat's figures that suit the match's mode, by the key of each caption."""
    replay, found = review.replay, {}
    if replay.log.settings.cards:
        found["breakdown.mismatches"] = str(replay.outcome.scorecards[seat].mismatches)
        found["review.missed-pairs"] = str(review.number_of(MomentKind.MISSED_PAIR, seat))
    if review.has_fruit:
        found["review.reaction"] = _in_seconds(review.median_reaction_ms(seat))
        found["review.fastest"] = _in_seconds(min(review.reactions_ms(seat), default=None))
    if review.has_fruit and len(replay.players) > SOLO and replay.close_losses is not None:
        found["review.close-losses"] = str(review.number_of(MomentKind.CLOSE_LOSS, seat))
    return found


def _in_seconds(ms: int | None) -> str:
    """Give a time to a hundredth of a second."""
    return NO_FIGURE if ms is None else tr("settings.seconds", seconds=Figure(f"{ms / MS_PER_SECOND:.2f}"))


def review_as_text(review: Review) -> str:
    """Give a review as lines for a person."""
    replay = review.replay
    lines = [as_text(replay), "", "Figures"]
    for seat, player in enumerate(replay.players):
        parts = (f"{tr(key).lower()} {figure}" for key, figure in figures(review, seat).items())
        lines.append(f"  {player.label}: {', '.join(parts)}")
    lines += ["", "Scores"]
    stride = max(1, len(review.samples) // PRINTED_SAMPLES)
    for sample in (*review.samples[stride:-1:stride], review.samples[-1]):
        scores = (f"{score_of(scorecard.score, replay.log.settings):>8}" for scorecard in sample.scorecards)
        lines.append(f"  {clock(sample.played):>5}{''.join(scores)}")
    lines += ["", "Moments"] if review.moments else []
    for moment in review.moments:
        lines.append("  {:>5}  {}. {}.".format(clock(moment.played), *describe_moment(moment, replay)))
    return "\n".join(lines)


def review_as_json(review: Review) -> str:
    """Give a review as one line of JSON: the match's result, with the review's fields added."""
    result, settings = json.loads(as_json(review.replay)), review.replay.log.settings
    for seat, player in enumerate(result["players"]):
        player |= _seat_json(review, seat)
    result["scores"] = [
        {
            "seconds": seconds_of(sample.played),
            "scores": [score_of(scorecard.score, settings) for scorecard in sample.scorecards],
            "pairs": [scorecard.pairs for scorecard in sample.scorecards],
        }
        for sample in review.samples
    ]
    result["deciding"] = review.deciding and _moment_json(review.deciding)
    result["moments"] = [_moment_json(moment) for moment in review.others]
    return json.dumps(result)


def _seat_json(review: Review, seat: int) -> dict[str, Any]:
    """Give what a review adds to one player's part of a result."""
    has_losses = review.replay.close_losses is not None
    medians = {species.name: review.median_reaction_ms(seat, kind) for kind, species in enumerate(SPECIES)}
    return {
        "missed_pairs": review.number_of(MomentKind.MISSED_PAIR, seat),
        "close_losses": review.number_of(MomentKind.CLOSE_LOSS, seat) if has_losses else None,
        "reaction_ms": {"all": review.median_reaction_ms(seat), **medians},
    }


def _moment_json(moment: Moment) -> dict[str, Any]:
    """Give a moment, without the fields that its kind lacks."""
    fields = {
        "kind": moment.kind.value,
        "seconds": seconds_of(moment.played),
        "seat": moment.seat,
        "ms": moment.ms,
        "fruit": None if moment.fruit is None else SPECIES[moment.fruit].name,
        "twin": moment.twin,
    }
    return {name: value for name, value in fields.items() if value is not None}
