"""A strategy in array form, and its exact house edge."""

import numpy as np

from game.rules import Rules
from trainer.solver.arrays import ArrayRecord, Bools, Floats, Ints, select_by_move
from trainer.solver.hands import ALL_CARDS, CARDS, SIZES, TOTALS, TWO_CARD_HANDS
from trainer.solver.rows import OPENING_ROWS, TOTAL_ROWS
from trainer.solver.splits import compute_split_values
from trainer.solver.values import (
    HIT,
    SPLIT,
    STAND,
    Returns,
    compute_legality,
    compute_move_values,
    get_shared_loss,
)

IS_BLACKJACK: Bools = (TOTALS[TWO_CARD_HANDS] == 21)[..., None]  # [card, card, 1]


class Policy(ArrayRecord, frozen=True):
    primary_moves: Ints  # [row, upcard]
    fallback_moves: Ints  # [row, upcard]: if the primary is illegal, and on three cards or more

    def get_hits(self, hands: Ints) -> Bools:
        """[len(hands), upcard]: whether each hand hits, if it has three cards or more."""
        return find_hits(self.fallback_moves == HIT, hands)

    def choose_first_moves(self, rules: Rules, hand_count: int) -> Ints:
        """[card, card, upcard]: the move on two cards. After a split, it is never a resplit."""
        is_legal = compute_legality(rules, hand_count)
        rows = OPENING_ROWS if hand_count == 1 else TOTAL_ROWS[TWO_CARD_HANDS]
        moves = np.full(is_legal.shape[1:], STAND)
        for candidates in (self.fallback_moves[rows], self.primary_moves[rows]):
            moves = np.where(select_by_move(is_legal, candidates), candidates, moves)
        return moves

    def choose_moves(self, rules: Rules, hands: Ints) -> Ints:
        """[len(hands), upcard]: the move of each unsplit hand. A hand under two cards draws."""
        moves = np.where(self.get_hits(np.arange(len(SIZES))) | (SIZES[:, None] < 2), HIT, STAND)
        moves[TWO_CARD_HANDS] = self.choose_first_moves(rules, 1)
        return moves[hands]


def find_hits(row_hits: Bools, hands: Ints) -> Bools:
    """Maps `row_hits[row, upcard]` to [len(hands), upcard]."""
    hits: Bools = row_hits[TOTAL_ROWS[hands]] & (TOTALS[hands, None] < 21)
    return hits


def compute_edge(rules: Rules, opening_returns: Returns[Floats], opening_values: Floats) -> float:
    """Sums `opening_values[card, card, upcard]` into the house's expected gain."""
    values = np.where(
        IS_BLACKJACK,
        float(rules.payout.ratio) * opening_returns.live_weight,
        opening_values - get_shared_loss(rules, opening_returns),
    )
    return -float(values.sum())


def compute_policy_edge(
    rules: Rules, policy: Policy, opening_returns: Returns[Floats], split_returns: Returns[Floats]
) -> float:
    """Both sets of returns must follow `policy` after a hit."""
    values = np.array(compute_move_values(rules, opening_returns))
    split_moves = policy.choose_first_moves(rules, 2)
    by_limit = compute_split_values(rules, ALL_CARDS, split_returns, split_moves)
    values[SPLIT, CARDS, CARDS] = by_limit[rules.max_hand_count - 2]
    played_values = select_by_move(values, policy.choose_first_moves(rules, 1))
    return compute_edge(rules, opening_returns, played_values)
