from itertools import product

import pytest

from game.cards import RANKS, serialize_cards
from game.hand import Hand
from trainer.text.card_parsing import CardSyntaxError, parse_cards, parse_hand


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[(text, "A,7") for text in ["A,7", "a 7", "A-7", "A7", " a , 7 ", "A+7", "ace 7", "A/7"]],
        *[(text, "10,6") for text in ["T 6", "106", "t6", "10;6", "10 – 6", "\uff11\uff10 \uff16"]],
        *[(text, "A♠,7♥") for text in ["A♠ 7♥", "As 7h", "AS7H", "A♠\ufe0f 7♥\ufe0f", "A♤7♡"]],
        *[(text, "A♠,7♥") for text in ["A ♠ 7 ♥", "♠A ♥7", "♠ a, ♥ 7"]],
        *[(text, "A,7") for text in ["A−7", "A・7", "Ace-Seven", "ace and a seven", "['A', '7']"]],
        ("ace of spades, seven of hearts", "A♠,7♥"),
        ("two three five", "2,3,5"),
        ("two eight", "2,8"),
        ("10 and A", "10,A"),
        ("k,6", "K,6"),
        ("1010", "10,10"),
        ("AAd", "A,A♦"),
    ],
)
def test_typed_spellings_of_cards_are_parsed(typed, expected):
    assert serialize_cards(parse_cards(typed)) == expected
    assert serialize_cards(parse_hand(typed).cards) == expected


@pytest.mark.parametrize("token", ["1", "11", "0", "X", "7x", "♠", "16"])
def test_parse_cards_names_unknown_token(token):
    with pytest.raises(CardSyntaxError, match=f"“{token}” is not a card"):
        parse_cards(f"A,{token}")


def test_two_cards_are_never_read_as_a_total_or_a_pair():
    cards = [rank + suit for rank in [*RANKS, "t", "ten", "ace"] for suit in ["", "s", "h"]]
    for first, second, separator in product(cards, cards, ["", " "]):
        hand = parse_hand(text := first + separator + second)
        assert (hand.cards, hand.total_row) == (parse_cards(first) + parse_cards(second), None), (
            text
        )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *[
            (text, "8,8")
            for text in ["8s", "8's", "Eights", "pair of 8s", "a pair of eights", "p8"]
        ],
        *[(text, "A,A") for text in ["aces", "two aces", "pair A"]],
        ("sixes", "6,6"),
        ("twos", "2,2"),
        ("10s.", "10,10"),
        ("9,", "9"),
        ("3", "3"),
    ],
)
def test_pair_names_are_parsed(typed, expected):
    hand = parse_hand(typed)
    assert (serialize_cards(hand.cards), hand.total_row) == (expected, None)


@pytest.mark.parametrize(
    ("typed", "total", "is_soft"),
    [
        *[(str(total), total, False) for total in range(4, 22)],
        *[(f"soft {total}", total, True) for total in range(12, 22)],
        *[(text, 18, True) for text in ["S18", "18 soft", "soft eighteen"]],
        *[(text, 16, False) for text in ["Hard 16", "h16", "sixteen", "16."]],
        ("blackjack", 21, True),
    ],
)
def test_total_assumes_cards_with_that_total(typed, total, is_soft):
    typed_hand = parse_hand(typed)
    hand = Hand.from_cards(*typed_hand.cards)
    assert (hand.total, hand.is_soft, typed_hand.total_row.name) == (total, is_soft, str(total))


@pytest.mark.parametrize(
    ("typed", "hand", "upcard"),
    [
        *[(text, "A,7", "9") for text in ["A7 vs 9", "A7v9", "A,7 VS. 9", "soft 18 against a 9"]],
        ("five seven versus the dealer’s ace", "5,7", "A"),
        ("8s v A", "8,8", "A"),
        ("h11v10", "6,5", "10"),
    ],
)
def test_upcard_may_follow_the_hand(typed, hand, upcard):
    parsed = parse_hand(typed)
    assert (serialize_cards(parsed.cards), serialize_cards(parsed.upcards)) == (hand, upcard)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("1,6", "“1” is not a card"),
        ("soft 9", "A soft total is from 12 to 21, so not 9."),
        ("hard 25", "A hard total is from 4 to 21, so not 25."),
        ("A7 vs X", "“X” is not a card"),
    ],
)
def test_invalid_hand_names_the_cause(typed, message):
    with pytest.raises(CardSyntaxError, match=message):
        parse_hand(typed)
