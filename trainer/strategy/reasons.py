"""Classifies why the chart's move is right. `trainer.text.explanations` words each code."""

from copy import replace
from enum import Enum, auto

from msgspec import Struct

from game.cards import POINTS, normalize_rank
from game.errors import IllegalMoveReason
from game.moves import Move, find_illegal_reason
from game.rules import Hole, Surrender
from trainer.strategy.cells import Cell, Row, Section
from trainer.strategy.chart import get_cell_moves
from trainer.strategy.grading import Grade

_WEAK_UPCARD_POINTS = range(2, 7)
_CLOSE_CALL_MARGIN = 0.01  # per unit staked


class ReasonCode(Enum):
    INSURANCE_UNLIKELY = auto()
    INSURANCE_LIKELY = auto()
    BLACKJACK_AFTER_PEEK = auto()
    BLACKJACK = auto()
    TWENTY_ONE = auto()
    EXCEPTION = auto()
    MOVE_UNAVAILABLE = auto()
    NO_HOLE_CARD = auto()
    SURRENDER_LATE = auto()
    SURRENDER_EARLY = auto()
    SURRENDER_BY_TOTAL = auto()
    PLAY_ON = auto()
    SPLIT_ACES = auto()
    SPLIT_EIGHTS = auto()
    SPLIT_EIGHTS_TO_DEFEND = auto()
    SPLIT_NINES_BEHIND = auto()
    SPLIT_TO_ATTACK = auto()
    SPLIT_TO_DEFEND = auto()
    KEEP_TWENTY = auto()
    KEEP_EIGHTEEN_AHEAD = auto()
    DOUBLE_FIVES = auto()
    SPLIT_MAKES_STIFF_HANDS = auto()
    SPLIT_AGAINST_STRONG_UPCARD = auto()
    SPLIT_NOT_WORTH_STAKE = auto()
    DOUBLE_STRONG_TOTAL = auto()
    DOUBLE_WEAK_UPCARD = auto()
    DOUBLE_SOFT = auto()
    DOUBLE_NEEDS_MORE_CARDS = auto()
    DOUBLE_UPCARD_TOO_STRONG = auto()
    DOUBLE_CAN_BUST = auto()
    HIT_CANNOT_BUST = auto()
    HIT_SOFT = auto()
    HIT_SOFT_BEHIND = auto()
    HIT_TWELVE = auto()
    HIT_STIFF = auto()
    HIT_STIFF_CLOSE = auto()
    STAND_SOFT = auto()
    STAND_TWELVE = auto()
    STAND_THIRTEEN = auto()
    STAND_WEAK_UPCARD = auto()
    STAND_BEHIND = auto()
    STAND_AHEAD = auto()


class Reason(Struct, frozen=True):
    code: ReasonCode
    alternative_move: Move | None = None  # the move, other than the advice, that the code is about
    illegal_reason: IllegalMoveReason | None = None  # why `alternative_move` is unavailable


def classify_reason(grade: Grade) -> Reason:
    """Addresses the learner's own move if that was a double, a split or a surrender."""
    decision, evaluation = grade.decision, grade.evaluation
    if decision.is_insurance:
        is_likely = evaluation.insurance_value > 0
        return Reason(ReasonCode.INSURANCE_LIKELY if is_likely else ReasonCode.INSURANCE_UNLIKELY)
    if decision.is_blackjack:
        has_peeked = decision.rules.has_peek and evaluation.blackjack_probability > 0
        return Reason(ReasonCode.BLACKJACK_AFTER_PEEK if has_peeked else ReasonCode.BLACKJACK)
    if decision.total == 21:
        return Reason(ReasonCode.TWENTY_ONE)
    if grade.better_move:
        return Reason(ReasonCode.EXCEPTION, grade.better_move)
    if grade.move is Move.SURRENDER and grade.is_mistake:
        return Reason(ReasonCode.PLAY_ON)
    return _find_blocked_move(grade) or Reason(_classify_advice(grade))


def _find_blocked_move(grade: Grade) -> Reason | None:
    """Finds a move that the hand would make if it were legal, or if the dealer had peeked."""
    decision, rules = grade.decision, grade.decision.rules
    if grade.cell is None or grade.advice is Move.SURRENDER:
        return None
    cell = grade.cell
    if decision.is_pair:
        pair_cell = Cell(Row(Section.PAIRS, normalize_rank(decision.ranks[0])), cell.upcard)
        cell = pair_cell if get_cell_moves(rules, pair_cell)[0] is Move.SPLIT else cell
    primary_move, _ = get_cell_moves(rules, cell)
    if illegal_reason := find_illegal_reason(decision, primary_move):
        return Reason(ReasonCode.MOVE_UNAVAILABLE, primary_move, illegal_reason)
    if rules.hole is Hole.EUROPEAN and grade.evaluation.blackjack_probability > 0:
        peek_move, _ = get_cell_moves(replace(rules, hole=Hole.PEEK, surrender=Surrender.OFF), cell)
        adds_stake = peek_move in (Move.DOUBLE, Move.SPLIT) and peek_move in grade.evaluation.values
        if adds_stake and peek_move is not grade.advice:
            return Reason(ReasonCode.NO_HOLE_CARD, peek_move)
    return None


def _classify_advice(grade: Grade) -> ReasonCode:
    if grade.advice is Move.SURRENDER:
        if grade.evaluation.best_move is not Move.SURRENDER:
            return ReasonCode.SURRENDER_BY_TOTAL
        is_early = not grade.decision.rules.has_peek and grade.evaluation.blackjack_probability > 0
        return ReasonCode.SURRENDER_EARLY if is_early else ReasonCode.SURRENDER_LATE
    if grade.advice is Move.SPLIT:
        return _classify_split(grade)
    if Move.SPLIT in grade.evaluation.values and grade.move in (grade.advice, Move.SPLIT):
        return _classify_unsplit_pair(grade)
    if grade.advice is Move.DOUBLE:
        if grade.decision.is_soft:
            return ReasonCode.DOUBLE_SOFT
        is_strong = grade.decision.total >= 10
        return ReasonCode.DOUBLE_STRONG_TOTAL if is_strong else ReasonCode.DOUBLE_WEAK_UPCARD
    return _classify_hit(grade) if grade.advice is Move.HIT else _classify_stand(grade)


def _has_weak_upcard(grade: Grade) -> bool:
    return POINTS[grade.decision.upcard] in _WEAK_UPCARD_POINTS


def _classify_split(grade: Grade) -> ReasonCode:
    rank, values = grade.decision.ranks[0], grade.evaluation.values
    if rank == "A":
        return ReasonCode.SPLIT_ACES
    if rank == "8":
        is_losing = values[Move.SPLIT] < 0
        return ReasonCode.SPLIT_EIGHTS_TO_DEFEND if is_losing else ReasonCode.SPLIT_EIGHTS
    if rank == "9" and not _has_weak_upcard(grade):
        return ReasonCode.SPLIT_NINES_BEHIND
    is_offensive_split = values[Move.SPLIT] > 0 and _has_weak_upcard(grade)
    return ReasonCode.SPLIT_TO_ATTACK if is_offensive_split else ReasonCode.SPLIT_TO_DEFEND


def _classify_unsplit_pair(grade: Grade) -> ReasonCode:
    points, values = POINTS[grade.decision.ranks[0]], grade.evaluation.values
    if points == 10:
        return ReasonCode.KEEP_TWENTY
    if points == 9 and grade.decision.upcard == "7":
        return ReasonCode.KEEP_EIGHTEEN_AHEAD
    if points == 5 and grade.advice is Move.DOUBLE:
        return ReasonCode.DOUBLE_FIVES
    if points in (4, 5):
        return ReasonCode.SPLIT_MAKES_STIFF_HANDS
    if values[Move.SPLIT] < 0 and not _has_weak_upcard(grade):
        return ReasonCode.SPLIT_AGAINST_STRONG_UPCARD
    return ReasonCode.SPLIT_NOT_WORTH_STAKE


def _classify_hit(grade: Grade) -> ReasonCode:
    decision, values = grade.decision, grade.evaluation.values
    is_doubling_hand = _has_weak_upcard(grade) if decision.is_soft else 9 <= decision.total <= 11
    is_double_candidate = grade.move is Move.HIT and Move.DOUBLE in values and is_doubling_hand
    if grade.move is Move.DOUBLE or is_double_candidate:
        if not decision.is_soft and decision.total > 11:
            return ReasonCode.DOUBLE_CAN_BUST
        if _has_weak_upcard(grade) and is_doubling_hand:
            return ReasonCode.DOUBLE_UPCARD_TOO_STRONG
        return ReasonCode.DOUBLE_NEEDS_MORE_CARDS
    if decision.is_soft:
        return ReasonCode.HIT_SOFT if decision.total < 18 else ReasonCode.HIT_SOFT_BEHIND
    if decision.total <= 11:
        return ReasonCode.HIT_CANNOT_BUST
    if decision.total == 12 and _has_weak_upcard(grade):
        return ReasonCode.HIT_TWELVE
    is_close = values[Move.HIT] - values[Move.STAND] < _CLOSE_CALL_MARGIN
    return ReasonCode.HIT_STIFF_CLOSE if is_close else ReasonCode.HIT_STIFF


def _classify_stand(grade: Grade) -> ReasonCode:
    decision = grade.decision
    if decision.is_soft:
        return ReasonCode.STAND_SOFT
    if decision.total < 17 and _has_weak_upcard(grade):
        if decision.total == 12:
            return ReasonCode.STAND_TWELVE
        is_boundary = decision.total == 13 and decision.upcard in ("2", "3")
        return ReasonCode.STAND_THIRTEEN if is_boundary else ReasonCode.STAND_WEAK_UPCARD
    is_ahead = grade.evaluation.values[Move.STAND] > 0
    return ReasonCode.STAND_AHEAD if is_ahead else ReasonCode.STAND_BEHIND
