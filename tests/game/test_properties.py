from collections import Counter
from copy import replace
from decimal import Decimal
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.cards import POINTS, RANKS, Card
from game.errors import IllegalMoveError
from game.hand import Hand
from game.moves import Move, get_legal_moves
from game.round import Wager, deal_round
from game.rules import Hole, Rules
from game.settlement import compute_profit, settle_round
from game.shoe import DECK, Shoe
from tests.support.strategies import draw_rules
from trainer.text.card_parsing import parse_cards


def count_all_cards(round_):
    dealt_cards = [card for hand in (*round_.hands, round_.dealer) for card in hand.cards]
    return Counter(
        [*dealt_cards, *round_.shoe.scripted_cards, *(DECK[index] for index in round_.shoe.pool)]
    )


def play_randomly(round_, data):
    while round_.decision:
        # Reversed, so that examples shrink toward splits and doubles.
        legal_moves = get_legal_moves(round_.decision)[::-1]
        round_ = round_.play_move(data.draw(st.sampled_from(legal_moves)))
    return round_


@settings(max_examples=400)
@given(
    rules=draw_rules(),
    key=st.integers(),
    first_cards=st.sampled_from(
        ["", "8,6,8,8,8", "2,A,2,2,2", "K,5,Q,J,10", "A,A,A", "A,9,A,A", "8,K,8"]
    ),
    bet=st.integers(1, 50),
    half_chip_count=st.integers(0, 400),
    data=st.data(),
)
def test_round_conserves_cards_and_chips(rules, key, first_cards, bet, half_chip_count, data):
    shoe = Shoe.from_key(rules.deck_count, str(key))
    wager = Wager(bet, Decimal(half_chip_count) / 2)
    round_ = deal_round(rules, shoe, wager, cards=parse_cards(first_cards))
    for _ in range(80):
        assert count_all_cards(round_) == Counter(DECK * rules.deck_count)
        legal_moves = get_legal_moves(round_.decision) if round_.decision else ()
        for move in set(Move) - set(legal_moves):
            with pytest.raises(IllegalMoveError):
                round_.play_move(move)
        if round_.is_over:
            break
        round_ = round_.play_move(data.draw(st.sampled_from(legal_moves[::-1])))

    assert round_.is_over
    assert len(round_.hands) <= rules.max_hand_count
    assert round_.wager.unstaked_chips >= 0
    returned_chips = sum(settlement.returned_chips for settlement in settle_round(round_))
    expected_balance = bet + wager.unstaked_chips + compute_profit(round_)
    assert round_.wager.unstaked_chips + returned_chips == expected_balance


@settings(max_examples=200)
@given(rules=draw_rules(), key=st.integers(), upcard=st.sampled_from("A6K"), data=st.data())
def test_split_aces_follow_their_rules(rules, key, upcard, data):
    hole_card = ",7" * rules.has_peek
    cards = parse_cards(f"A,{upcard},A{hole_card},A")
    rules = replace(rules, has_insurance=False)
    round_ = deal_round(rules, Shoe.from_key(rules.deck_count, str(key)), cards=cards)
    round_ = play_randomly(round_.play_move(Move.SPLIT), data)

    assert len(round_.hands) <= (rules.max_hand_count if rules.can_resplit_aces else 2)
    assert not any(hand.is_doubled or hand.is_blackjack for hand in round_.hands)
    assert rules.can_hit_split_aces or {len(hand.cards) for hand in round_.hands} == {2}


@settings(max_examples=200)
@given(
    rules=draw_rules(),
    key=st.integers(),
    opening=st.sampled_from(["8,A,8", "5,K,6", "2,A,2", "A,K,A"]),
    data=st.data(),
)
def test_dealer_blackjack_takes_stakes_that_hole_rule_allows(rules, key, opening, data):
    rules = replace(rules, has_insurance=False)
    shoe = Shoe.from_key(rules.deck_count, str(key))
    round_ = play_randomly(deal_round(rules, shoe, cards=parse_cards(opening)), data)
    round_ = replace(round_, dealer=Hand.from_cards(*parse_cards("A,K")))

    stake_count = sum(1 + hand.is_doubled for hand in round_.hands)
    expected_loss = 1 if rules.hole is Hole.ORIGINAL_BETS_ONLY else stake_count
    assert -compute_profit(round_) == (0.5 if round_.is_surrendered else expected_loss)


@settings(max_examples=200)
@given(rules=draw_rules(), counts=st.tuples(*[st.integers(0, 8)] * 10), data=st.data())
def test_minimum_shoe_finishes_round_in_any_order(rules, counts, data):
    ranks = [rank for rank, count in zip(RANKS, counts, strict=False) for _ in range(count)]
    ranks = data.draw(st.permutations(ranks + ["10"] * 15))
    points = accumulate(POINTS[rank] for rank in ranks)
    card_count = 1 + sum(total < 150 for total in points)
    cards = tuple(map(Card, ranks[:card_count]))
    round_ = play_randomly(deal_round(rules, Shoe(b"", 0, cards)), data)
    assert count_all_cards(round_) == Counter(cards)


def test_longest_round_does_not_exhaust_one_deck():
    # Four hands and the dealer use up the smallest cards first.
    low_cards = "2,3,2,3,2,2,A,A,A,A,3,3,4,4,4,4,5,5,5,5,6,6,6,6,7,7,7,7"
    round_ = deal_round(Rules(deck_count=1), Shoe.from_key(1, "key"), cards=parse_cards(low_cards))
    while round_.decision:
        legal_moves = get_legal_moves(round_.decision)
        round_ = round_.play_move(Move.SPLIT if Move.SPLIT in legal_moves else Move.HIT)
    assert len(round_.hands) == 4
    assert len(round_.shoe.pool) > 20
