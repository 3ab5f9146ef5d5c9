"""The rules that differ between tables. Enum values are the public URL values."""

from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from game.cards import POINTS
from game.errors import RulesConflict, RulesError

MAX_DECK_COUNT = 8
MAX_HAND_COUNT = 4


class Soft17(StrEnum):
    STAND = "stand"
    HIT = "hit"


class Payout(StrEnum):
    THREE_TO_TWO = "3:2"
    SEVEN_TO_FIVE = "7:5"
    SIX_TO_FIVE = "6:5"
    EVEN_MONEY = "1:1"

    @property
    def ratio(self) -> Decimal:
        numerator, denominator = self.split(":")
        return Decimal(numerator) / Decimal(denominator)


class Doubling(StrEnum):
    ANY = "any"
    NINE_TO_ELEVEN = "9-11"
    TEN_OR_ELEVEN = "10-11"


class Pairing(StrEnum):
    RANK = "rank"
    VALUE = "value"


class Hole(StrEnum):
    PEEK = "peek"
    EUROPEAN = "european"
    ORIGINAL_BETS_ONLY = "obo"


class Surrender(StrEnum):
    OFF = "off"
    LATE = "on"
    EARLY = "early"
    EARLY_EXCEPT_ACE = "early10"


class Rules(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    deck_count: int = 6
    soft17: Soft17 = Soft17.STAND
    payout: Payout = Payout.THREE_TO_TWO
    doubling: Doubling = Doubling.ANY
    can_double_after_split: bool = True
    max_hand_count: int = MAX_HAND_COUNT
    can_resplit_aces: bool = False
    can_hit_split_aces: bool = False
    pairing: Pairing = Pairing.RANK
    hole: Hole = Hole.PEEK
    surrender: Surrender = Surrender.OFF
    has_insurance: bool = True

    def __post_init__(self) -> None:
        if self.surrender is Surrender.LATE and not self.has_peek:
            raise RulesError(RulesConflict.LATE_SURRENDER_WITHOUT_PEEK)
        if self.surrender in (Surrender.EARLY, Surrender.EARLY_EXCEPT_ACE) and self.has_peek:
            raise RulesError(RulesConflict.EARLY_SURRENDER_WITH_PEEK)

    @property
    def has_peek(self) -> bool:
        return self.hole is Hole.PEEK

    @property
    def has_surrender(self) -> bool:
        return self.surrender is not Surrender.OFF

    def must_dealer_draw(self, total: int, is_soft: bool) -> bool:
        return total < 17 or (total == 17 and is_soft and self.soft17 is Soft17.HIT)

    def can_double_on(self, total: int) -> bool:
        """A restriction admits hard totals only, because every soft total is at least 12."""
        if self.doubling is Doubling.ANY:
            return True
        min_total = 9 if self.doubling is Doubling.NINE_TO_ELEVEN else 10
        return min_total <= total <= 11

    def is_pair(self, first_rank: str, second_rank: str) -> bool:
        if self.pairing is Pairing.VALUE:
            return POINTS[first_rank] == POINTS[second_rank]
        return first_rank == second_rank


DEFAULT_RULES = Rules()
