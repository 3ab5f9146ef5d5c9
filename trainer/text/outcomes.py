"""Describes how a round ended, and what its rules did without a move by the player."""

from game.errors import IllegalMoveReason
from game.hand import Hand
from game.moves import Move
from game.round import Round
from game.settlement import Outcome
from trainer.text.formatting import format_quantity, format_total

_OUTCOME_TEMPLATES = frozendict(
    {
        Outcome.BLACKJACK: ("Won", "blackjack pays {payout}"),
        Outcome.HIGHER: ("Won", "{total} beats {dealer}"),
        Outcome.DEALER_BUST: ("Won", "the dealer busts"),
        Outcome.PUSH: ("Push", "{total} ties {dealer}"),
        Outcome.LOWER: ("Lost", "{dealer} beats {total}"),
        Outcome.BUST: ("Lost", "you bust"),
        Outcome.DEALER_BLACKJACK: ("Lost", "dealer blackjack"),
        Outcome.FIRST_STAKE_LOST: ("Lost", "dealer blackjack takes only the first stake"),
        Outcome.STAKE_RETURNED: ("Returned", "dealer blackjack takes only the first stake"),
        Outcome.SURRENDER: ("Surrendered", "half comes back"),
        Outcome.INSURANCE_WON: ("Won", "dealer blackjack pays 2:1"),
        Outcome.INSURANCE_LOST: ("Lost", "no dealer blackjack"),
    }
)


def describe_outcome(round_: Round, hand: Hand, outcome: Outcome) -> tuple[str, str]:
    """Returns a one-word label and the cause."""
    label, cause = _OUTCOME_TEMPLATES[outcome]
    payout = round_.rules.payout
    return label, cause.format(total=hand.total, dealer=round_.dealer.total, payout=payout)


def describe_dealer_play(round_: Round) -> str:
    dealer = round_.dealer
    if dealer.is_blackjack:
        return "Dealer has blackjack."
    if len(dealer.cards) > 2:
        previous_total = _format_dealer_total(Hand.from_cards(*dealer.cards[:-1]))
        verb = "busts with" if dealer.is_bust else "makes"
        return f"Dealer must draw on {previous_total}, and {verb} {dealer.total}."
    if round_.is_surrendered:
        return "You surrender, so the dealer need not play on."
    if round_.hands[0].is_blackjack:
        return "You have blackjack, so the dealer need not play on."
    if all(hand.is_bust for hand in round_.hands):
        return "You bust, so the dealer need not play on."
    return f"Dealer must stand on {_format_dealer_total(dealer)}."


def list_round_notes(round_: Round) -> list[str]:
    """Explains each event that the cards alone do not. It reveals no face-down card."""
    notes = (_describe_insurance(round_), _describe_split_aces(round_), _describe_limit(round_))
    return [note for note in notes if note]


def _describe_insurance(round_: Round) -> str:
    if round_.wager.insurance and not round_.is_over:
        if round_.rules.has_peek:
            return "The dealer peeked and has no blackjack, so your insurance is lost."
        return "Your insurance is settled when the dealer takes a second card."
    if round_.wager.is_insurance_unaffordable:
        premium = format_quantity(round_.wager.premium, "chip")
        return f"No insurance was offered: it costs {premium}, which you did not have."
    return ""


def _describe_split_aces(round_: Round) -> str:
    hands, rules = round_.hands, round_.rules
    if len(hands) == 1 or hands[0].ranks[0] != "A" or rules.can_hit_split_aces:
        return ""
    if not any(hand.ranks == ("A", "A") for hand in hands):
        return "Split aces get one card each, and then stop."
    if not rules.can_resplit_aces:
        return "Split aces get one card each, and these rules do not allow splitting them again."
    return (
        "Split aces get one card each. Another ace may be split again, "
        f"up to {rules.max_hand_count} hands, if you have the chips."
    )


def _describe_limit(round_: Round) -> str:
    reasons = [round_.find_illegal_reason(move) for move in (Move.DOUBLE, Move.SPLIT)]
    if round_.decision and IllegalMoveReason.RANKS_DIFFER in reasons:
        ranks = " and ".join(round_.decision.ranks)
        return f"{ranks} cannot be split: at this table a pair is two cards of the same rank."
    if IllegalMoveReason.INSUFFICIENT_CHIPS in reasons:
        return "You do not have the chips for the second stake that a double or a split needs."
    return ""


def _format_dealer_total(hand: Hand) -> str:
    return format_total(hand) if hand.is_soft else str(hand.total)
