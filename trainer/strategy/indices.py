"""Hi-Lo index plays for any rules. docs/counting.md has the method."""

from fractions import Fraction
from functools import lru_cache

import numpy as np
from msgspec import Struct

from game.moves import INSURANCE_MOVES, Decision, Move, get_legal_moves
from game.rules import MAX_DECK_COUNT, Rules
from trainer.solver.composition import Composition, build_full_composition
from trainer.strategy.cells import CELLS, Cell
from trainer.strategy.chart import SOFT_18, find_cell, get_advice
from trainer.strategy.count_curves import interpolate_edges
from trainer.strategy.count_distribution import (
    BIN_COUNTS,
    MAX_INDEX,
)
from trainer.strategy.play_finder import Choice, IndexPlay, PlayFinder
from trainer.strategy.shoe_samples import build_shifted_shoes


class IndexPlays(Struct, frozen=True):
    plays: tuple[IndexPlay, ...]  # by descending gain
    edge_by_true_count: frozendict[int, float]  # the house's, with every play, before the deal
    plays_by_choice: frozendict[Choice, tuple[IndexPlay, ...]]  # each by ascending index


class CountAdvice(Struct, frozen=True):
    move: Move  # always legal
    play: IndexPlay | None  # the nearest play that gives `move`; None if the count changes nothing


@lru_cache(maxsize=MAX_DECK_COUNT)  # measured in docs/performance.md
def list_index_shoes(deck_count: int) -> tuple[Composition, ...]:
    """Returns the shoes, at most eight, that `compute_index_plays` solves."""
    shoes = [build_full_composition(deck_count), *build_shifted_shoes(deck_count).values()]
    return tuple(dict.fromkeys(shoes))


def get_count_advice(decision: Decision, true_count: int | Fraction) -> CountAdvice:
    """`true_count` is unrounded, and includes the hand and the upcard."""
    cell = None if decision.is_insurance else _find_choice_cell(decision)
    plays_by_choice = compute_index_plays(decision.rules).plays_by_choice
    if not (plays := plays_by_choice.get((cell, get_legal_moves(decision)))):
        return CountAdvice(get_advice(decision), None)
    reached_count = sum(true_count >= play.index for play in plays)
    adjacent_plays = plays[max(reached_count - 1, 0) : reached_count + 1]
    play = min(adjacent_plays, key=lambda play: abs(float(true_count) - play.index))
    return CountAdvice(play.get_move(true_count), play)


def _find_choice_cell(decision: Decision) -> Cell:
    cell = find_cell(decision)
    return cell if cell.row == SOFT_18 and len(decision.ranks) > 2 else cell.printed_cell


@lru_cache(maxsize=32)  # measured in docs/performance.md
def compute_index_plays(rules: Rules) -> IndexPlays:
    """Solves each of `list_index_shoes` that is not cached. A view calls `load_index_plays`."""
    finder = PlayFinder(rules)
    plays_by_choice: dict[Choice, tuple[IndexPlay, ...]] = {}
    for cell in CELLS:
        if not cell.is_fallback:
            plays_by_choice |= finder.find_cell_plays(cell)
    true_counts = np.arange(-MAX_INDEX, MAX_INDEX + 1.0)
    edges = interpolate_edges(rules, true_counts)
    edges += np.interp(true_counts, BIN_COUNTS, finder.compute_forgone_split_gains())
    if rules.has_insurance:
        plays_by_choice[None, INSURANCE_MOVES] = finder.find_insurance_plays()
        edges -= np.maximum(np.interp(true_counts, BIN_COUNTS, finder.curves.insurance_values), 0)
    plays = dict.fromkeys(play for plays in plays_by_choice.values() for play in plays)
    return IndexPlays(
        tuple(sorted(plays, key=lambda play: -play.gain)),
        frozendict(zip(map(int, true_counts), edges.tolist(), strict=True)),
        frozendict({choice: plays for choice, plays in plays_by_choice.items() if plays}),
    )
