"""A player's chips and remaining rounds, and the bets that they allow."""

from decimal import Decimal

from msgspec import Struct

from game.errors import BetError, BetViolation
from game.round import Round, Wager
from game.settlement import compute_profit

TABLE_LIMIT = 1_000_000
MAX_STARTING_CHIPS = 1_000_000
MAX_ROUND_COUNT = 200


class Bankroll(Struct, frozen=True):
    """The state of a game between two rounds."""

    balance: Decimal
    remaining_round_count: int

    @property
    def is_game_over(self) -> bool:
        return self.remaining_round_count == 0 or self.balance < 1

    @property
    def max_bet(self) -> int:
        return min(int(self.balance), TABLE_LIMIT)

    def place_bet(self, bet: int) -> Wager:
        if bet < 1:
            raise BetError(BetViolation.BELOW_MINIMUM, self.max_bet)
        if bet > self.balance:
            raise BetError(BetViolation.ABOVE_BALANCE, self.max_bet)
        if bet > TABLE_LIMIT:
            raise BetError(BetViolation.ABOVE_TABLE_LIMIT, self.max_bet)
        return Wager(bet, self.balance - bet)

    def apply_round(self, round_: Round) -> Bankroll:
        return Bankroll(self.balance + compute_profit(round_), self.remaining_round_count - 1)
