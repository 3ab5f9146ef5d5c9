"""The visible part of a round. Templates receive this, and never a hidden card."""

from decimal import Decimal

from msgspec import Struct

from game.cards import Card
from game.hand import Hand
from game.moves import INSURANCE_MOVES, Decision, Move
from game.round import Round
from game.settlement import Settlement, compute_stake, settle_round
from trainer.text.errors import format_illegal_reason
from trainer.text.formatting import format_rank_with_article, format_total
from trainer.text.outcomes import describe_dealer_play, describe_outcome

_STANDARD_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT)


class HandDisplay(Struct, frozen=True):
    cards: tuple[Card, ...]
    new_card_index: int  # the cards from this index on were dealt by the latest step
    total: str
    is_active: bool = False
    stake: Decimal = Decimal(0)


class BetDisplay(Struct, frozen=True):
    name: str
    label: str
    cause: str
    settlement: Settlement


class RoundDisplay(Struct, frozen=True):
    dealer: HandDisplay
    has_hole_card: bool  # face down
    hands: tuple[HandDisplay, ...]
    decision: Decision | None
    buttons: frozendict[Move, str]  # maps each move to why it is illegal, or to an empty string
    dealer_summary: str  # empty until the round is settled
    bets: tuple[BetDisplay, ...]  # empty until the round is settled
    insurance: Decimal

    @property
    def total_stake(self) -> Decimal:
        return sum((hand.stake for hand in self.hands), self.insurance)

    @property
    def profit(self) -> Decimal:
        return sum((bet.settlement.profit for bet in self.bets), Decimal(0))


def build_round_display(
    round_: Round, previous: Round | None = None, dealer_card_count: int | None = None
) -> RoundDisplay:
    """`previous` is the round as last shown. `dealer_card_count` limits the face-up cards."""
    dealer = Hand.from_cards(*round_.dealer.cards[: dealer_card_count if round_.is_over else 1])
    is_settled = round_.is_over and dealer.cards == round_.dealer.cards
    seen_count = 0 if previous is None else len(previous.dealer.cards) if previous.is_over else 1
    has_one_card = len(dealer.cards) == 1
    dealer_total = (
        format_rank_with_article(dealer.ranks[0]) if has_one_card else format_total(dealer)
    )
    return RoundDisplay(
        dealer=HandDisplay(dealer.cards, seen_count, dealer_total),
        has_hole_card=round_.rules.has_peek and has_one_card,
        hands=tuple(
            _build_hand_display(round_, previous, index) for index in range(len(round_.hands))
        ),
        decision=round_.decision,
        buttons=_build_buttons(round_),
        dealer_summary=describe_dealer_play(round_) if is_settled else "",
        bets=_build_bet_displays(round_) if is_settled else (),
        insurance=round_.wager.insurance,
    )


def _build_hand_display(round_: Round, previous: Round | None, index: int) -> HandDisplay:
    hand = round_.hands[index]
    seen_cards = previous.hands[index].cards if previous and index < len(previous.hands) else ()
    seen_count = len(seen_cards) if hand.cards[: len(seen_cards)] == seen_cards else 1
    total = format_total(hand) if len(hand.cards) > 1 else "waiting"
    if len(round_.hands) == 1 and round_.decision and round_.decision.is_pair:
        total += ", a pair"
    is_active = not round_.is_over and index == round_.active_index
    return HandDisplay(hand.cards, seen_count, total, is_active, compute_stake(round_, hand))


def _build_buttons(round_: Round) -> frozendict[Move, str]:
    moves: tuple[Move, ...] = _STANDARD_MOVES + (Move.SURRENDER,) * round_.rules.has_surrender
    if round_.decision and round_.decision.is_insurance:
        moves = INSURANCE_MOVES
    reasons = {move: round_.find_illegal_reason(move) for move in moves}
    return frozendict(
        {move: format_illegal_reason(reason) if reason else "" for move, reason in reasons.items()}
    )


def _build_bet_displays(round_: Round) -> tuple[BetDisplay, ...]:
    hand_count = len(round_.hands)
    names = (
        [f"Hand {index + 1}" for index in range(hand_count)] if hand_count > 1 else ["Your hand"]
    )
    bets = zip(
        [*names, "Insurance"], (*round_.hands, round_.hands[0]), settle_round(round_), strict=False
    )
    return tuple(
        BetDisplay(name, *describe_outcome(round_, hand, settlement.outcome), settlement)
        for name, hand, settlement in bets
    )
