"""Applies the rules to a hand's returns: which moves are legal, and what each is worth."""

from functools import lru_cache
from itertools import product

import numpy as np
from msgspec.structs import astuple

from game.moves import Decision, Move, get_legal_moves
from game.rules import Hole, Rules
from trainer.solver.arrays import ArrayRecord, Bools, Floats, Ints
from trainer.solver.composition import COMPOSITION_RANKS
from trainer.solver.dealer import BLACKJACK, PROFITS
from trainer.solver.hands import CARDS

MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(len(MOVES))

SURRENDER_VALUE = -0.5


class Returns[T: (float, Floats)](ArrayRecord, frozen=True):
    """A return is the weighted payout on one stake: 2 for a win, 1 for a push, otherwise 0."""

    live_weight: T  # the hand's weight times the probability of no dealer blackjack
    blackjack_weight: T  # the rest of its weight
    stand: T
    hit: T
    double: T  # of one card and then standing


def select_returns(returns: Returns[Floats], index: Ints | tuple[slice, Ints]) -> Returns[Floats]:
    return Returns(*[array[index] for array in astuple(returns)])


def compute_stand_returns(outcome_weights: Floats, totals: Ints) -> Floats:
    """Reduces `outcome_weights[outcome, node, ...]` to [node, ...], standing on `totals`."""
    returns: Floats = np.einsum("on...,no->n...", outcome_weights, PROFITS[totals] + 1.0)
    return returns


def separate_blackjack_weight(outcome_weights: Floats) -> tuple[Floats, Floats]:
    """Reduces [outcome, ...] to the live weight and the blackjack weight."""
    return outcome_weights[:BLACKJACK].sum(axis=0), outcome_weights[BLACKJACK]


def get_shared_loss[T: (float, Floats)](rules: Rules, returns: Returns[T]) -> T:
    """Returns the weighted loss to a dealer blackjack that is counted once for the whole round.

    That is the first stake, unless the dealer takes every stake: then each move counts its own.
    """
    return returns.blackjack_weight * (rules.hole is not Hole.EUROPEAN)


def compute_move_values[T: (float, Floats)](rules: Rules, returns: Returns[T]) -> list[T]:
    """Returns the weighted value of each of `MOVES`, before the shared loss. A split's is zero."""
    shared_loss = get_shared_loss(rules, returns)
    stake = returns.live_weight + (returns.blackjack_weight - shared_loss)
    if rules.has_peek:
        surrender = SURRENDER_VALUE * returns.live_weight
    else:
        surrender = SURRENDER_VALUE * (returns.live_weight + returns.blackjack_weight) + shared_loss
    double = 2 * (returns.double - stake)
    return [returns.stand - stake, returns.hit - stake, double, 0 * stake, surrender]


def get_decision_terms[T: (float, Floats)](rules: Rules, returns: Returns[T]) -> tuple[T, T]:
    """Returns (loss, weight), such that `(value - loss) / weight` is a move's value to a player.

    A player who decides after the peek knows that there is no dealer blackjack.
    """
    if rules.has_peek:
        return 0 * returns.live_weight, returns.live_weight
    return get_shared_loss(rules, returns), returns.live_weight + returns.blackjack_weight


@lru_cache(maxsize=128)  # measured in docs/performance.md
def compute_legality(rules: Rules, hand_count: int) -> Bools:
    """[move, first card, second card, upcard]: the legal moves with `hand_count` hands in play."""
    # The only upcard that changes legality is the ace, so one other upcard represents the rest.
    is_legal = np.zeros((len(MOVES), 10, 10, 2), dtype=bool)
    for cards in product(range(10), range(10), range(2)):
        first, second, upcard = (COMPOSITION_RANKS[card] for card in cards)
        for move in get_legal_moves(Decision(rules, (first, second), upcard, hand_count)):
            is_legal[MOVES.index(move), *cards] = True
    by_upcard = is_legal.take(np.minimum(CARDS, 1), axis=3)
    by_upcard.setflags(write=False)
    return by_upcard
