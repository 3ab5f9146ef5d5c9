"""Describes a shoe that has cards taken out, and what that changes for one hand."""

from trainer.solver.composition import COMPOSITION_RANKS, build_full_composition
from trainer.strategy.grading import Grade
from trainer.text.formatting import GERUNDS, format_rank, format_values

RANK_PLURALS = frozendict(
    {rank: f"{format_rank(rank)}s" for rank in COMPOSITION_RANKS} | {"10": "ten-value cards"}
)
_MAX_LISTED_RANK_COUNT = 3


def describe_shoe(counts: tuple[int, ...], deck_count: int) -> str:
    """Returns `288 cards, with no 5s`. It lists the ranks that differ only if there are few."""
    differences = [
        f"{RANK_PLURALS[rank]} at {count} instead of {full}"
        if count
        else f"no {RANK_PLURALS[rank]}"
        for rank, count, full in zip(
            COMPOSITION_RANKS, counts, build_full_composition(deck_count), strict=True
        )
        if count != full
    ]
    if 0 < len(differences) <= _MAX_LISTED_RANK_COUNT:
        return f"{sum(counts)} cards, with {' and '.join(differences)}"
    return f"{sum(counts)} cards (aces to tens: {', '.join(map(str, counts))})"


def explain_shoe_advice(grade: Grade) -> str:
    """Compares the chart's move with its best alternative, on the shoe that `grade` evaluated."""
    values, advice = grade.evaluation.values, grade.advice
    if len(values) == 1:
        return "No card can improve on 21, so it stands by itself."
    alternative = max((move for move in values if move is not advice), key=values.__getitem__)
    results = format_values(values)
    conclusion = (
        f"but with this shoe, {alternative}" if grade.better_move else "and that still holds"
    )
    return (
        f"The full shoe’s chart says to {advice}, {conclusion}: per 100 staked, "
        f"{GERUNDS[advice]} {results[advice]} and {GERUNDS[alternative]} {results[alternative]}."
    )
