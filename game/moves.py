"""Move legality. The buttons, the grader, the solver and the error messages all query it."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from game.cards import POINTS, Ranks
from game.errors import IllegalMoveError, IllegalMoveReason
from game.hand import compute_ranks_total
from game.rules import Rules, Surrender


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"

    @property
    def letter(self) -> str:
        """The move's code in charts, keyboard shortcuts and move histories."""
        return _LETTER_BY_MOVE[self]


_LETTER_BY_MOVE = frozendict(zip(Move, "HSDPRIN", strict=True))
MOVE_BY_LETTER = frozendict({letter: move for move, letter in _LETTER_BY_MOVE.items()})
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)


class Decision(Struct, frozen=True, array_like=True, tag=True):
    """What determines the legal moves. A split hand lists its split card first."""

    rules: Rules
    ranks: Ranks
    upcard: str
    hand_count: int = 1  # includes this hand
    is_funded: bool = True  # whether the balance covers one more stake
    is_insurance: bool = False

    @property
    def total(self) -> int:
        return compute_ranks_total(self.ranks)[0]

    @property
    def is_soft(self) -> bool:
        return compute_ranks_total(self.ranks)[1]

    @property
    def is_pair(self) -> bool:
        return len(self.ranks) == 2 and self.rules.is_pair(*self.ranks)

    @property
    def is_blackjack(self) -> bool:
        return self.hand_count == 1 and len(self.ranks) == 2 and self.total == 21

    @property
    def is_split_ace(self) -> bool:
        return self.hand_count > 1 and self.ranks[0] == "A"


@lru_cache(maxsize=4096)  # measured in docs/performance.md
def get_legal_moves(decision: Decision) -> tuple[Move, ...]:
    return tuple(move for move in Move if find_illegal_reason(decision, move) is None)


def find_illegal_reason(decision: Decision, move: Move) -> IllegalMoveReason | None:
    """Returns None if `move` is legal."""
    if decision.is_insurance:
        return None if move in INSURANCE_MOVES else IllegalMoveReason.INSURANCE_PENDING
    if move in INSURANCE_MOVES:
        return IllegalMoveReason.INSURANCE_NOT_OFFERED
    if move is Move.STAND:
        return None
    if decision.total == 21:
        return IllegalMoveReason.TWENTY_ONE
    return _CHECK_BY_MOVE[move](decision)


def validate_move(decision: Decision, move: Move) -> None:
    """Raises `IllegalMoveError` unless `move` is legal."""
    if reason := find_illegal_reason(decision, move):
        raise IllegalMoveError(reason)


def _check_hit(decision: Decision) -> IllegalMoveReason | None:
    if decision.is_split_ace and not decision.rules.can_hit_split_aces:
        return IllegalMoveReason.SPLIT_ACE_HIT
    return None


def _check_double(decision: Decision) -> IllegalMoveReason | None:
    if decision.is_split_ace:
        return IllegalMoveReason.SPLIT_ACE_DOUBLE
    if len(decision.ranks) > 2:
        return IllegalMoveReason.DOUBLE_CARD_COUNT
    if decision.hand_count > 1 and not decision.rules.can_double_after_split:
        return IllegalMoveReason.DOUBLE_AFTER_SPLIT
    if not decision.rules.can_double_on(decision.total):
        return IllegalMoveReason.DOUBLE_TOTAL
    return None if decision.is_funded else IllegalMoveReason.INSUFFICIENT_CHIPS


def _check_split(decision: Decision) -> IllegalMoveReason | None:
    if not decision.is_pair:
        is_two_tens = [POINTS[rank] for rank in decision.ranks] == [10, 10]
        return IllegalMoveReason.RANKS_DIFFER if is_two_tens else IllegalMoveReason.NOT_A_PAIR
    if decision.is_split_ace and not decision.rules.can_resplit_aces:
        return IllegalMoveReason.SPLIT_ACE_RESPLIT
    if decision.hand_count >= decision.rules.max_hand_count:
        return IllegalMoveReason.HAND_LIMIT
    return None if decision.is_funded else IllegalMoveReason.INSUFFICIENT_CHIPS


def _check_surrender(decision: Decision) -> IllegalMoveReason | None:
    if not decision.rules.has_surrender:
        return IllegalMoveReason.SURRENDER_NOT_OFFERED
    if decision.hand_count > 1 or len(decision.ranks) > 2:
        return IllegalMoveReason.SURRENDER_TOO_LATE
    if decision.rules.surrender is Surrender.EARLY_EXCEPT_ACE and decision.upcard == "A":
        return IllegalMoveReason.SURRENDER_AGAINST_ACE
    return None


_CHECK_BY_MOVE = frozendict(
    {
        Move.HIT: _check_hit,
        Move.DOUBLE: _check_double,
        Move.SPLIT: _check_split,
        Move.SURRENDER: _check_surrender,
    }
)
