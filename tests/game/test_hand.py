import pytest

from game.hand import Hand
from trainer.text.card_parsing import parse_cards


@pytest.mark.parametrize(
    ("cards", "total", "is_soft"),
    [("A,6", 17, True), ("A,6,10", 17, False), ("A,6,5", 12, False), ("A,A,9", 21, True)],
)
def test_total_counts_one_ace_as_eleven_if_possible(cards, total, is_soft):
    *earlier_cards, last_card = parse_cards(cards)
    hand = Hand.from_cards(*earlier_cards, last_card)
    assert (hand.total, hand.is_soft) == (total, is_soft)
    assert Hand.from_cards(*earlier_cards).add_card(last_card) == hand
