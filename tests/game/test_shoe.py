from collections import Counter

import pytest

from game.cards import serialize_cards
from game.errors import CardShortageError
from game.shoe import DECK, Shoe
from trainer.text.card_parsing import parse_cards


def draw_cards(shoe, count):
    cards = []
    for _ in range(count):
        card, shoe = shoe.draw_card()
        cards.append(card)
    return cards


def compute_chi_square(counts, category_count):
    expected = counts.total() / category_count
    assert len(counts) == category_count
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_key_determines_released_order():
    # Shared seeds depend on this order, on every server and in every release.
    assert serialize_cards(draw_cards(Shoe.from_key(6, "seed:class:1"), 5)) == "9♦,7♥,6♦,K♦,7♦"


def test_deck_holds_each_card_once():
    assert Counter(draw_cards(Shoe.from_key(1, "key"), 52)) == Counter(DECK)


def test_deck_without_faces_holds_sixteen_tens():
    ranks = Counter(card.rank for card in draw_cards(Shoe.from_key(1, "key", has_faces=False), 52))
    assert (ranks["10"], ranks["9"], ranks["K"]) == (16, 4, 0)


@pytest.mark.parametrize("index", [0, 3, 20])
def test_draw_is_uniform_at_each_index(index):
    counts = Counter(draw_cards(Shoe.from_key(1, str(key)), index + 1)[-1] for key in range(5200))
    assert compute_chi_square(counts, 52) < 88  # the 99.9th percentile


@pytest.mark.parametrize(("points", "eligible_count"), [(10, 36), (1, 48)])
def test_draw_card_except_is_uniform_and_conserves_cards(points, eligible_count):
    draws = [Shoe.from_key(1, str(key)).draw_card_except(points) for key in range(3600)]
    assert compute_chi_square(Counter(card for card, _ in draws), eligible_count) < 83
    card, rest = draws[0]
    assert rest.pool == bytes(index for index in range(52) if DECK[index] != card)


def test_take_cards_reserves_requested_suit():
    for key in "abcdefgh":
        taken, _ = Shoe.from_key(1, key).take_cards(parse_cards("A,A,A,As"))
        assert str(taken[3]) == "A♠"


@pytest.mark.parametrize(("cards", "counts"), [("A,A,A,A,A,A", (6, 4)), ("Ks,Ks", (2, 1))])
def test_take_cards_reports_requested_and_available_counts(cards, counts):
    with pytest.raises(CardShortageError) as error:
        Shoe.from_key(1, "key").take_cards(parse_cards(cards))
    assert (error.value.requested_count, error.value.available_count) == counts
