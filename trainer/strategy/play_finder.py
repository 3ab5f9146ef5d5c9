"""Finds the true counts at which the best move of a cell changes."""

from collections.abc import Iterator
from copy import replace
from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from msgspec import Struct

from game.cards import TEN_VALUE_RANKS
from game.moves import INSURANCE_MOVES, Decision, Move, get_legal_moves
from game.rules import Pairing, Rules
from trainer.solver.arrays import Floats
from trainer.solver.values import MOVES, SPLIT, STAND
from trainer.strategy.cells import PAIR_BY_TOTAL_ROW, Cell, Row, Section, get_row_hands
from trainer.strategy.chart import SOFT_18, get_cell_moves
from trainer.strategy.count_curves import interpolate_values
from trainer.strategy.count_distribution import (
    BIN_BETS,
    BIN_COUNTS,
    MAX_INDEX,
    compute_bin_probabilities,
)
from trainer.strategy.shoe_samples import normalize_rules

type Moves = tuple[Move, ...]
# A printed cell, a longer soft 18's fallback cell, or None for insurance; and the legal moves.
type Choice = tuple[Cell | None, Moves]
type MoveValues = dict[Move, Floats]  # each [count]
type Crossing = tuple[Move, Move, int]  # (below, at_or_above, index)

_HIT_AND_STAND = (Move.HIT, Move.STAND)
_TENS_ROW = Row(Section.PAIRS, "10")


class IndexPlay(Struct, frozen=True):
    cell: Cell | None  # None for insurance; a fallback cell if no opening hand makes this play
    below: Move
    at_or_above: Move
    index: int
    departure: Move  # whichever of the two moves is further from basic strategy
    gain: float  # per round, in minimum bets, with the bets of `count_distribution`

    @property
    def slug(self) -> str:
        return self.cell.slug if self.cell else "insurance"

    def get_move(self, true_count: int | Fraction) -> Move:
        return self.at_or_above if true_count >= self.index else self.below


class PlayFinder:
    def __init__(self, rules: Rules) -> None:
        self.rules = normalize_rules(rules)
        self.curves = interpolate_values(rules, BIN_COUNTS)
        # The share of the two-card hands of ten-value cards that `rules` lets the player split.
        copy_count = 4 * rules.deck_count
        same_rank_share = (copy_count - 1) / (len(TEN_VALUE_RANKS) * copy_count - 1)
        self.ten_pair_share = same_rank_share if rules.pairing is Pairing.RANK else 1.0
        self.bet_weights = compute_bin_probabilities(rules.deck_count) * BIN_BETS  # [count]

    def find_insurance_plays(self) -> tuple[IndexPlay, ...]:
        values = {Move.INSURE: self.curves.insurance_values, Move.DECLINE: 0 * BIN_COUNTS}
        crossings = _find_crossings(values, INSURANCE_MOVES)
        return tuple(self._build_play(None, crossing, values) for crossing in crossings)

    def find_cell_plays(self, cell: Cell) -> dict[Choice, tuple[IndexPlay, ...]]:
        values = dict(zip(MOVES, self.curves.opening_values[..., *cell.array_index].T, strict=True))
        move_sets = _list_legal_move_sets(self.rules, cell)
        opening_moves = move_sets[0]
        is_pair_row = cell.row.section is Section.PAIRS
        has_opening = is_pair_row or Move.SPLIT not in opening_moves
        opening_crossings = _find_crossings(values, opening_moves) if has_opening else []

        # Hands that only ever hit or stand share one index, whatever their number of cards. The
        # exception is soft 18, whose longer hands have their own move in the chart too.
        is_pooled = cell.row != SOFT_18
        stand_gains = self.curves.multi_card_stand_gains[:, *cell.array_index]
        if (
            is_opening_pooled := is_pooled
            and has_opening
            and _is_hit_or_stand(values, opening_moves)
        ):
            stand_gains = stand_gains + values[Move.STAND] - values[Move.HIT]
        pooled_values = {Move.HIT: 0 * stand_gains, Move.STAND: stand_gains}
        fallback_cell = Cell(cell.row, cell.upcard, is_fallback=True)
        pooled_plays = tuple(
            self._build_play(cell if is_opening_pooled else fallback_cell, crossing, pooled_values)
            for crossing in _find_crossings(pooled_values, _HIT_AND_STAND)
        )

        def find_plays(moves: Moves) -> Iterator[IndexPlay]:
            if is_pooled and _is_hit_or_stand(values, moves) and stand_gains.any():
                yield from pooled_plays
                return
            for crossing in _find_crossings(values, moves):
                if crossing in opening_crossings:
                    yield self._build_play(cell, crossing, values)
                else:  # only after a split or without chips, which no frequency here covers
                    yield replace(self._build_play(fallback_cell, crossing, values), gain=0.0)

        plays_by_choice: dict[Choice, tuple[IndexPlay, ...]] = {
            (cell, moves): tuple(find_plays(moves))
            for moves in dict.fromkeys(move_sets)
            if (Move.SPLIT in moves) == is_pair_row
        }
        if not is_pooled:
            plays_by_choice[fallback_cell, _HIT_AND_STAND] = pooled_plays
        return plays_by_choice

    def compute_forgone_split_gains(self) -> Floats:
        """[count]: what splitting would gain per round on the tens that are not a pair."""
        values = self.curves.opening_values[:, :, _TENS_ROW.array_index]  # [count, move, upcard]
        gains: Floats = np.maximum(values[:, SPLIT] - values[:, STAND], 0).sum(axis=1)
        return (1 - self.ten_pair_share) * gains

    def _build_play(self, cell: Cell | None, crossing: Crossing, values: MoveValues) -> IndexPlay:
        below, above, index = crossing
        chart_move = get_cell_moves(self.rules, cell)[cell.is_fallback] if cell else Move.DECLINE
        is_upward = chart_move is below or (chart_move is not above and index > 0)
        gains = ((index < BIN_COUNTS) == is_upward) * np.abs(values[above] - values[below])
        departure = above if is_upward else below
        share = self.ten_pair_share if cell and cell.row == _TENS_ROW else 1
        gain = share * float(self.bet_weights @ gains)
        return IndexPlay(cell, below, above, index, departure, gain)


def _find_best_moves(values: MoveValues, moves: Moves) -> list[Move]:
    """Returns the best of `moves` at each of `BIN_COUNTS`."""
    return [moves[index] for index in np.array([values[move] for move in moves]).argmax(axis=0)]


def _is_hit_or_stand(values: MoveValues, moves: Moves) -> bool:
    return Move.HIT in moves and set(_find_best_moves(values, moves)) <= set(_HIT_AND_STAND)


def _find_crossings(values: MoveValues, moves: Moves) -> list[Crossing]:
    """The index is n if the best of `moves` differs between the true counts n - 0.5 and n + 0.5."""
    changes = enumerate(pairwise(_find_best_moves(values, moves)), start=-MAX_INDEX)
    return [(below, above, index) for index, (below, above) in changes if below is not above]


def _list_legal_move_sets(rules: Rules, cell: Cell) -> list[Moves]:
    """Returns those of an opening, then of a split, an unfunded and a longer hand."""
    hands = get_row_hands(cell.row, 2) or (PAIR_BY_TOTAL_ROW[cell.row],)
    ranks = hands[0][::-1]  # an ace first would make it a split ace
    return [
        *(
            get_legal_moves(Decision(rules, ranks, cell.upcard, hand_count, is_funded))
            for hand_count, is_funded in product((1, 2, rules.max_hand_count), (True, False))
        ),
        _HIT_AND_STAND,
    ]
