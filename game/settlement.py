"""The outcome and exact profit of each bet in a finished round."""

from decimal import Decimal
from enum import Enum, auto

from msgspec import Struct

from game.hand import Hand
from game.round import Round
from game.rules import Hole


class Outcome(Enum):
    BLACKJACK = auto()
    HIGHER = auto()
    DEALER_BUST = auto()
    PUSH = auto()
    LOWER = auto()
    BUST = auto()
    DEALER_BLACKJACK = auto()
    FIRST_STAKE_LOST = auto()  # original bets only: a dealer blackjack against the first hand
    STAKE_RETURNED = auto()  # original bets only: a dealer blackjack against a later hand
    SURRENDER = auto()
    INSURANCE_WON = auto()
    INSURANCE_LOST = auto()


_PROFIT_PER_UNIT = frozendict(
    {
        Outcome.HIGHER: Decimal(1),
        Outcome.DEALER_BUST: Decimal(1),
        Outcome.PUSH: Decimal(0),
        Outcome.LOWER: Decimal(-1),
        Outcome.BUST: Decimal(-1),
        Outcome.DEALER_BLACKJACK: Decimal(-1),
        Outcome.STAKE_RETURNED: Decimal(0),
        Outcome.SURRENDER: Decimal("-0.5"),
        Outcome.INSURANCE_WON: Decimal(2),
        Outcome.INSURANCE_LOST: Decimal(-1),
    }
)


class Settlement(Struct, frozen=True):
    outcome: Outcome
    stake: Decimal
    profit: Decimal

    @property
    def returned_chips(self) -> Decimal:
        return self.stake + self.profit


def settle_round(round_: Round) -> list[Settlement]:
    """Returns one settlement for each hand in order, then one for insurance if it was taken."""
    settlements = [_settle_hand(round_, index) for index in range(len(round_.hands))]
    if premium := round_.wager.insurance:
        outcome = Outcome.INSURANCE_WON if round_.dealer.is_blackjack else Outcome.INSURANCE_LOST
        settlements.append(Settlement(outcome, premium, premium * _PROFIT_PER_UNIT[outcome]))
    return settlements


def compute_stake(round_: Round, hand: Hand) -> Decimal:
    return Decimal(round_.wager.bet * (1 + hand.is_doubled))


def compute_profit(round_: Round) -> Decimal:
    return sum([settlement.profit for settlement in settle_round(round_)], Decimal(0))


def _settle_hand(round_: Round, index: int) -> Settlement:
    outcome, stake = _determine_outcome(round_, index), compute_stake(round_, round_.hands[index])
    if outcome is Outcome.BLACKJACK:
        return Settlement(outcome, stake, stake * round_.rules.payout.ratio)
    if outcome is Outcome.FIRST_STAKE_LOST:
        return Settlement(outcome, stake, Decimal(-round_.wager.bet))
    return Settlement(outcome, stake, stake * _PROFIT_PER_UNIT[outcome])


def _determine_outcome(round_: Round, index: int) -> Outcome:
    hand, dealer = round_.hands[index], round_.dealer
    if round_.is_surrendered:
        return Outcome.SURRENDER
    if hand.is_blackjack:
        return Outcome.PUSH if dealer.is_blackjack else Outcome.BLACKJACK
    if round_.rules.hole is Hole.ORIGINAL_BETS_ONLY and dealer.is_blackjack:
        if index > 0:
            return Outcome.STAKE_RETURNED
        if hand.is_doubled:
            return Outcome.FIRST_STAKE_LOST
    if hand.is_bust:
        return Outcome.BUST
    if dealer.is_blackjack:
        return Outcome.DEALER_BLACKJACK
    if dealer.is_bust:
        return Outcome.DEALER_BUST
    if hand.total == dealer.total:
        return Outcome.PUSH
    return Outcome.HIGHER if hand.total > dealer.total else Outcome.LOWER
