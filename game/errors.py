"""The engine's errors. Each carries codes and values, which `trainer.text.errors` formats."""

from enum import Enum, auto

from game.cards import Card


class GameError(Exception):
    pass


class IllegalMoveReason(Enum):
    ROUND_OVER = auto()
    INSURANCE_PENDING = auto()
    INSURANCE_NOT_OFFERED = auto()
    TWENTY_ONE = auto()
    SPLIT_ACE_HIT = auto()
    SPLIT_ACE_DOUBLE = auto()
    SPLIT_ACE_RESPLIT = auto()
    DOUBLE_CARD_COUNT = auto()
    DOUBLE_TOTAL = auto()
    DOUBLE_AFTER_SPLIT = auto()
    NOT_A_PAIR = auto()
    RANKS_DIFFER = auto()
    HAND_LIMIT = auto()
    INSUFFICIENT_CHIPS = auto()
    SURRENDER_NOT_OFFERED = auto()
    SURRENDER_AGAINST_ACE = auto()
    SURRENDER_TOO_LATE = auto()


class IllegalMoveError(GameError):
    def __init__(self, reason: IllegalMoveReason) -> None:
        super().__init__(reason)
        self.reason = reason


class CardShortageError(GameError):
    """`requested_count` copies of `card` were requested from a shoe with `available_count`."""

    def __init__(self, card: Card, requested_count: int, available_count: int) -> None:
        super().__init__(card, requested_count, available_count)
        self.card = card
        self.requested_count = requested_count
        self.available_count = available_count


class BlackjackHoleCardError(GameError):
    """`card` was scripted as the hole card of an opening, and makes a dealer blackjack."""

    def __init__(self, card: Card) -> None:
        super().__init__(card)
        self.card = card


class RulesConflict(Enum):
    LATE_SURRENDER_WITHOUT_PEEK = auto()
    EARLY_SURRENDER_WITH_PEEK = auto()


class RulesError(GameError):
    def __init__(self, conflict: RulesConflict) -> None:
        super().__init__(conflict)
        self.conflict = conflict


class BetViolation(Enum):
    BELOW_MINIMUM = auto()
    ABOVE_BALANCE = auto()
    ABOVE_TABLE_LIMIT = auto()


class BetError(GameError):
    def __init__(self, violation: BetViolation, max_bet: int) -> None:
        super().__init__(violation, max_bet)
        self.violation = violation
        self.max_bet = max_bet
