"""Explains a grade in a dealt-down shoe, and how a game's bets followed the count."""

from fractions import Fraction

from game.errors import IllegalMoveReason
from game.moves import Decision, Move, find_illegal_reason
from trainer.strategy.grading import Grade, Verdict
from trainer.strategy.hi_lo import DECK_SIZE, TAGS, compute_running_count, compute_true_count
from trainer.strategy.indices import get_count_advice
from trainer.text.counts import format_count, format_play_rule
from trainer.text.explanations import describe_rule
from trainer.text.formatting import GERUNDS, round_values

_FLAT_BET_TOLERANCE = 0.1  # mean bets within this fraction of each other count as equal


def describe_count_answer(answer: int, running_count: int) -> str:
    if answer == running_count:
        return f"Right: the count is {format_count(running_count)}."
    return f"The count is {format_count(running_count)}, not {format_count(answer)}."


def describe_round_count(ranks: list[str], running_count: int) -> str:
    """`running_count` includes `ranks`, the round's cards."""
    change = compute_running_count(ranks)
    tags = ", ".join(f"{rank} ({format_count(TAGS[rank])})" for rank in ranks)
    return (
        f"It was {format_count(running_count - change)} before this round, "
        f"whose cards add {format_count(change)}: {tags}."
    )


def describe_true_count(running_count: int, unseen_card_count: int) -> str:
    true_count = format_count(compute_true_count(running_count, unseen_card_count))
    return (
        f"A running count of {format_count(running_count)}, over {unseen_card_count} unseen cards "
        f"({unseen_card_count / DECK_SIZE:.2f} decks), is a true count of {true_count}."
    )


def describe_index(decision: Decision, true_count: Fraction) -> str:
    """Gives `true_count`, and the index play that decides `decision` at it."""
    advice, count = get_count_advice(decision, true_count), format_count(true_count)
    if find_illegal_reason(decision, Move.SPLIT) is IllegalMoveReason.RANKS_DIFFER:
        return f"True count {count}. This table splits tens only of one rank, so {advice.move}."
    if (play := advice.play) is None:
        return f"True count {count}. This hand has no index, so {advice.move} as the chart says."
    return f"True count {count}, index {format_count(play.index)}. {format_play_rule(play)}"


def describe_shoe_rule(grade: Grade, true_count: Fraction | None) -> str:
    """Gives the index play, or the chart's rule of thumb if `true_count` is None."""
    return (
        describe_rule(grade) if true_count is None else describe_index(grade.decision, true_count)
    )


def explain_shoe_grade(grade: Grade) -> str:
    """Compares two moves by the values of `grade`, which are for the unseen cards."""
    values = grade.evaluation.values
    others = [move for move in values if move is not grade.advice]
    other = max(others, key=values.__getitem__) if grade.verdict is Verdict.CORRECT else grade.move
    better, worse = sorted((grade.advice, other), key=values.__getitem__, reverse=True)
    rounded = round_values(values)  # as the bars show them
    margin = rounded[better] - rounded[worse]
    comparison = f"{GERUNDS[better]} beats {GERUNDS[worse]} by {margin:f} per 100 staked"
    if better is grade.advice:
        return f"With the cards that were left, {comparison}."
    if grade.verdict is Verdict.EXCEPTION:
        return f"But with the cards that were left, {comparison}, so this is no mistake."
    return f"That is the right habit, though with exactly the cards that were left, {comparison}."


def describe_bet_spread(mean_bets: tuple[float, float] | None, high_true_count: int) -> str:
    """`mean_bets` is the mean at `high_true_count` or above, and the mean below it."""
    threshold = format_count(high_true_count)
    if mean_bets is None:
        return (
            f"No round began at a true count of {threshold} or more, "
            "so your bets had no reason to rise with the count."
        )
    high, low = mean_bets
    if abs(high - low) <= _FLAT_BET_TOLERANCE * low:
        trend = "did not rise with the count"
    else:
        trend = "rose with the count" if high > low else "fell as the count rose"
    return (
        f"Your bets {trend}: they averaged {high:,.1f} at a true count of {threshold} or more, "
        f"and {low:,.1f} below it."
    )
