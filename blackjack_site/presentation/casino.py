"""Removes from a round's display what a real table does not print."""

from copy import replace

from blackjack_site.presentation.round_display import RoundDisplay
from trainer.text.formatting import format_quantity


def hide_totals(display: RoundDisplay) -> RoundDisplay:
    """Labels each hand with its card count. A finished round keeps its totals."""
    if display.decision is None:
        return display
    hands = [
        replace(hand, total=format_quantity(len(hand.cards), "card")) for hand in display.hands
    ]
    return replace(display, hands=tuple(hands))
