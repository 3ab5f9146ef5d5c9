"""The solved shoes from which index plays and the effects of removal are derived."""

from copy import replace
from functools import lru_cache
from weakref import WeakValueDictionary

import numpy as np

from game.rules import Pairing, Payout, Rules
from trainer.solver.arrays import ArrayRecord, Floats, divide_or_zero
from trainer.solver.composition import COMPOSITION_RANKS, Composition, build_full_composition
from trainer.solver.evaluation import compute_insurance_value
from trainer.solver.graph import count_paths
from trainer.solver.hands import CARD_COUNTS, CARDS, SIZES, TOTALS, TWO_CARD_HANDS
from trainer.solver.rows import sum_hands_by_row
from trainer.solver.solution import solve_rules
from trainer.solver.splits import choose_resplitting
from trainer.solver.tables import HandTable
from trainer.solver.values import HIT, SPLIT, compute_move_values, select_returns
from trainer.strategy.hi_lo import TAGS

CARD_TAGS = np.array([TAGS[rank] for rank in COMPOSITION_RANKS])  # [card]
RUNNING_COUNT_PER_SHIFT = 10  # one shift swaps five low cards for five high ones
_TARGET_TRUE_COUNTS = (-12, -7, -3, 0, 3, 7, 12)


class MultiCardSample(ArrayRecord, frozen=True):
    """[row, upcard]: the hands of three cards or more that the full shoe's chart leads to."""

    frequencies: Floats  # per round
    running_counts: Floats  # the mean, over the hand and the upcard
    stand_gains: Floats  # the mean value of a stand minus that of a hit


class ShoeSample(ArrayRecord, frozen=True, weakref=True):
    """What is kept of one solve. The axes are the solver's."""

    deal_probabilities: Floats  # [card, card, upcard]
    insurance_values: Floats  # [card, card, upcard]: given the deal, and meaningful under an ace
    values: Floats  # [move, card, card, upcard]: given the deal, without the loss that moves share
    multi_card: MultiCardSample
    edge_at_3_to_2: float
    paid_blackjack_probability: float

    def compute_edge(self, payout: Payout) -> float:
        shortfall = float(Payout.THREE_TO_TWO.ratio - payout.ratio)
        return self.edge_at_3_to_2 + shortfall * self.paid_blackjack_probability


# Mirrors the keys of `_solve_sample`, because `lru_cache` cannot be queried without computing.
_cached_samples: WeakValueDictionary[tuple[Rules, Composition], ShoeSample] = WeakValueDictionary()


def normalize_rules(rules: Rules) -> Rules:
    """Resets the rules that change no move's value, so that their variants share samples."""
    return replace(rules, payout=Payout.THREE_TO_TWO, pairing=Pairing.VALUE, has_insurance=False)


def build_shifted_shoes(deck_count: int) -> dict[int, Composition]:
    """Maps each shift to a shoe with that many fewer of each low rank, and more of each high one.

    The shoe is half dealt, unless that leaves under two decks, where one shift is too coarse.
    """
    copy_count = max(2 * deck_count, min(4 * deck_count, 8))  # of each rank
    true_count_per_shift = 4 * RUNNING_COUNT_PER_SHIFT / copy_count
    shifts = sorted({round(count / true_count_per_shift) for count in _TARGET_TRUE_COUNTS})
    rank_counts = np.array(build_full_composition(1)) // 4  # [card]
    return {
        shift: tuple(((copy_count - shift * CARD_TAGS) * rank_counts).tolist()) for shift in shifts
    }


def is_sample_cached(rules: Rules, composition: Composition) -> bool:
    return (normalize_rules(rules), composition) in _cached_samples


def solve_sample(rules: Rules, composition: Composition) -> ShoeSample:
    """Solves `composition`, which must be able to deal every opening, and the full shoe."""
    return _solve_sample(normalize_rules(rules), composition)


@lru_cache(maxsize=72)  # four rule sets of 18 shoes; measured in docs/performance.md
def _solve_sample(rules: Rules, composition: Composition) -> ShoeSample:
    is_full_shoe = composition == build_full_composition(rules.deck_count)
    solution = solve_rules(rules, None if is_full_shoe else composition)
    openings = select_returns(solution.analysis.table.returns, TWO_CARD_HANDS)
    weights = openings.live_weight + openings.blackjack_weight
    values = np.array(compute_move_values(rules, openings))
    values[SPLIT, CARDS, CARDS] = choose_resplitting(solution.split_values, rules.max_hand_count)
    sample = _cached_samples[rules, composition] = ShoeSample(
        deal_probabilities=weights,
        insurance_values=np.vectorize(compute_insurance_value)(openings.blackjack_weight / weights),
        values=values / weights,
        multi_card=_sample_multi_card_hands(rules, solution.analysis.table),
        edge_at_3_to_2=solution.edge.chart,
        paid_blackjack_probability=float(openings.live_weight[TOTALS[TWO_CARD_HANDS] == 21].sum()),
    )
    return sample


def _sample_multi_card_hands(rules: Rules, table: HandTable) -> MultiCardSample:
    hands, returns = table.graph.hands, table.returns
    is_hit = solve_rules(rules).policy.choose_moves(rules, hands) == HIT
    path_counts = count_paths(table.graph, is_hit) * (SIZES[hands, None] > 2)
    weights = path_counts * (returns.live_weight + returns.blackjack_weight)
    running_counts = (CARD_COUNTS[hands] @ CARD_TAGS)[:, None] + CARD_TAGS
    frequencies = sum_hands_by_row(weights)
    return MultiCardSample(
        frequencies,
        divide_or_zero(sum_hands_by_row(weights * running_counts), frequencies),
        divide_or_zero(sum_hands_by_row(path_counts * (returns.stand - returns.hit)), frequencies),
    )
