import itertools
from collections import Counter, defaultdict

import pytest

from game.cards import POINTS, RANKS
from game.dealing import RoundSource
from game.discards import MIN_SHOE_POINTS, Discards, compute_penetration_cap
from game.moves import Move, get_legal_moves
from game.round import UNIT_WAGER
from game.rules import Rules
from game.shoe import DECK


def deal_shoe(key, deck_count, penetration):
    """Returns one shoe's cards in dealing order. The player always stands, which draws nothing."""
    source = RoundSource(Rules(deck_count, has_insurance=False), key, has_faces=True)
    discards, cards, round_number = Discards(), [], 0
    while not discards.needs_shuffle(deck_count, penetration):
        round_number += 1
        round_ = source.deal_from_remainder(round_number, UNIT_WAGER, discards)
        round_ = round_ if round_.is_over else round_.play_move(Move.STAND)
        (first, second), (upcard, *dealer_cards) = round_.hands[0].cards, round_.dealer.cards
        cards += [first, upcard, second, *dealer_cards]
        discards = discards.add_cards(round_.face_up_cards)
    return cards


def compute_chi_square(counts):
    expected = counts.total() / len(RANKS)
    return sum((counts[rank] - expected) ** 2 / expected for rank in RANKS)


@pytest.mark.parametrize(("deck_count", "shoe_count"), [(1, 650), (8, 130)])
def test_rank_is_uniform_at_every_shoe_index(deck_count, shoe_count):
    shoes = [deal_shoe(f"uniform:{index}", deck_count, 90) for index in range(shoe_count)]
    # Only the indices that every shoe reaches, because a shoe's length depends on its cards.
    columns = list(zip(*shoes, strict=False))
    statistics = [compute_chi_square(Counter(card.rank for card in column)) for column in columns]
    assert len(columns) >= {1: 18, 8: 370}[deck_count]
    assert max(statistics) < 42  # the 99.997th percentile for 12 degrees of freedom
    assert sum(statistics) / len(statistics) == pytest.approx(12, abs=15 / len(statistics) ** 0.5)


def test_order_stays_random_after_one_entropy_value_would_be_exhausted():
    # 1,024 bits last for about 130 draws, after which a carried `Shoe` deals in sorted order.
    cards = deal_shoe("entropy", 8, 90)[200:]
    ascents = [DECK.index(a) <= DECK.index(b) for a, b in itertools.pairwise(cards)]
    assert sum(ascents) / len(ascents) == pytest.approx(0.5, abs=0.08)


@pytest.mark.parametrize("deck_count", [1, 2, 6])
def test_shoe_never_deals_more_copies_than_it_holds(deck_count):
    copy_counts = [Counter(deal_shoe(str(key), deck_count, 90)) for key in range(20)]
    assert max(max(counts.values()) for counts in copy_counts) == deck_count


@pytest.mark.parametrize(("card_count", "expected"), [(77, False), (78, True), (83, True)])
def test_cut_card_is_reached_at_penetration(card_count, expected):
    discards = Discards().add_cards((DECK * 2)[:card_count])
    assert discards.needs_shuffle(6, 25) is expected
    assert discards.shuffle_if_needed(6, 25) == (Discards(2) if expected else discards)


def test_shoe_is_shuffled_below_minimum_points():
    at_minimum = Discards().add_cards([*DECK[-16:], *DECK[32:35], DECK[8]])
    assert sum(POINTS[card.rank] for card in DECK) - 160 - 27 - 3 == MIN_SHOE_POINTS
    assert not at_minimum.needs_shuffle(1, 90)
    assert at_minimum.add_cards(DECK[:1]).needs_shuffle(1, 90)


def test_longest_rounds_never_exhaust_shoe():
    rules = Rules(1, can_resplit_aces=True, can_hit_split_aces=True, has_insurance=False)
    source, discards = RoundSource(rules, "long", has_faces=True), Discards()
    cards_by_shoe = defaultdict(list)
    for round_number in range(1, 1000):
        discards = discards.shuffle_if_needed(1, 90)
        round_ = source.deal_from_remainder(round_number, UNIT_WAGER, discards)
        while round_.decision:
            moves = get_legal_moves(round_.decision)
            round_ = round_.play_move(Move.SPLIT if Move.SPLIT in moves else Move.HIT)
        cards_by_shoe[discards.shoe_number] += round_.face_up_cards
        discards = discards.add_cards(round_.face_up_cards)
    assert len(cards_by_shoe) > 100
    assert all(len(set(cards)) == len(cards) for cards in cards_by_shoe.values())


def test_count_remaining_groups_ten_values():
    discards = Discards().add_cards([DECK[0], DECK[1], DECK[16], DECK[36], DECK[51]])
    assert discards.count_remaining(1) == (2, 4, 4, 4, 3, 4, 4, 4, 4, 14)


def test_penetration_cap_follows_minimum_points():
    assert [compute_penetration_cap(count) for count in (1, 2, 6)] == [56, 78, 90]
