from collections import Counter
from copy import replace
from functools import cache
from itertools import product

import pytest

from game.errors import CardShortageError
from game.moves import Decision, Move
from game.rules import Rules
from tests.support.rounds import build_decision
from trainer.solver.composition import CertainBlackjackError, ShoePointsError
from trainer.solver.evaluation import evaluate_decision, evaluate_with_unseen_cards

NO_FIVES = (4, 4, 4, 4, 0, 4, 4, 4, 4, 16)


def evaluate_hand(hand, upcard, composition=None, **settings):
    return evaluate_decision(build_decision(hand, upcard, **settings), composition)


@cache
def enumerate_dealer_outcomes(points, counts):
    """Draws an H17 dealer's cards one at a time, sharing no code with the solver."""
    is_soft = 1 in points and sum(points) <= 11
    total = sum(points) + 10 * is_soft
    if total > 17 or (total == 17 and not is_soft):
        is_blackjack = total == 21 and len(points) == 2
        return {"blackjack" if is_blackjack else "bust" if total > 21 else str(total): 1}
    outcomes = Counter()
    for index, count in enumerate(counts):
        if count:
            remaining = (*counts[:index], count - 1, *counts[index + 1 :])
            next_points = tuple(sorted((*points, index + 1)))
            for outcome, probability in enumerate_dealer_outcomes(next_points, remaining).items():
                outcomes[outcome] += probability * count / sum(counts)
    return outcomes


@pytest.mark.parametrize(("upcard", "hole"), list(product([1, 2, 6, 10], ["peek", "european"])))
def test_dealer_outcomes_match_enumeration(upcard, hole):
    visible = [10, 3, 3, upcard]
    counts = tuple((16 if card == 10 else 4) - visible.count(card) for card in range(1, 11))
    expected = dict(enumerate_dealer_outcomes((upcard,), counts))
    if hole == "peek":
        live_probability = 1 - expected.pop("blackjack", 0)
        expected = {outcome: each / live_probability for outcome, each in expected.items()}
    rank = "A" if upcard == 1 else str(upcard)
    evaluation = evaluate_hand("10,3,3", rank, decks=1, soft17="hit", hole=hole)
    assert evaluation.dealer_outcomes == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(
    ("hand", "upcard", "hole", "expected"),
    [
        ("10,2", "5", "peek", 15 / 49),
        # After the peek the hole card is no ten, so all 15 tens are among the other 48 cards.
        ("10,2", "A", "peek", 15 / 48),
        ("10,2", "A", "european", 15 / 49),
        # The hole card is one of the 45 cards that are no ace, and 14 of those are tens.
        ("10,2", "10", "peek", (14 - 14 / 45) / 48),
        ("A,9", "5", "peek", 0),
    ],
)
def test_bust_probability_counts_unseen_cards(hand, upcard, hole, expected):
    evaluation = evaluate_hand(hand, upcard, decks=1, hole=hole)
    assert evaluation.bust_probability == pytest.approx(expected)


def test_insurance_is_valued_before_peek():
    evaluation = evaluate_decision(Decision(Rules(), ("10", "9"), "A", is_insurance=True))
    assert evaluation.values == pytest.approx({"insure": (2 * 95 - 214) / 309 / 2, "decline": 0})
    assert evaluation.dealer_outcomes["blackjack"] == pytest.approx(95 / 309)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, 1.5),
        ({"payout": "7:5"}, 1.4),
        ({"payout": "6:5"}, 1.2),
        ({"payout": "1:1"}, 1),
        ({"hole": "european"}, 1.5 * (1 - 23 / 309)),
        ({"hole": "obo"}, 1.5 * (1 - 23 / 309)),
    ],
)
def test_blackjack_is_worth_its_payout(settings, expected):
    assert evaluate_hand("A,K", "10", **settings).values == pytest.approx({"stand": expected})


@pytest.mark.parametrize(("hand", "hand_count"), [("7,7,7", 1), ("K,A", 2)])
def test_other_21_only_stands_and_may_push(hand, hand_count):
    values = evaluate_hand(hand, "10", hand_count=hand_count).values
    assert list(values) == [Move.STAND]
    assert 0.9 < values[Move.STAND] < 1


@pytest.mark.parametrize(("hole", "surrender"), [("peek", "on"), ("obo", "early")])
def test_surrender_is_worth_exactly_half(hole, surrender):
    assert evaluate_hand("10,6", "A", hole=hole, surrender=surrender).values["surrender"] == -0.5


@pytest.mark.parametrize("composition", [None, NO_FIVES])
def test_resplit_is_limited_to_remaining_hands(composition):
    def get_split_value(**settings):
        return evaluate_hand("8,8", "6", composition, **settings).values[Move.SPLIT]

    assert get_split_value(hand_count=3) == get_split_value(hands=2) < get_split_value()


def test_split_ace_is_valued_only_for_legal_moves():
    assert set(evaluate_hand("A,A", "6", hand_count=2, rsa="on").values) == {"stand", "split"}
    assert set(evaluate_hand("A,5", "6", hand_count=2, hsa="on").values) == {"stand", "hit"}


@pytest.mark.parametrize(
    ("hand", "upcard", "expected"),
    [("5,6", "9", ("5", 1, 0)), ("10,6", "5", ("5", 1, 0)), ("2,2,2,2", "2", ("2", 5, 4))],
)
def test_undealable_hand_raises_card_shortage(hand, upcard, expected):
    with pytest.raises(CardShortageError) as raised:
        evaluate_hand(hand, upcard, NO_FIVES)
    error = raised.value
    assert (error.card.rank, error.requested_count, error.available_count) == expected


@pytest.mark.parametrize("hole", ["peek", "european"])
def test_certain_dealer_blackjack_raises(hole):
    with pytest.raises(CertainBlackjackError) as raised:
        evaluate_hand("9,9", "A", (1, 0, 0, 0, 0, 0, 0, 0, 2, 20), hole=hole)
    assert raised.value.upcard == "A"


def test_unseen_cards_have_no_minimum():
    decision = build_decision("10,2", "10")
    with pytest.raises(ShoePointsError):
        evaluate_decision(decision, (0, 1, 0, 0, 0, 0, 0, 0, 1, 4))
    # The unseen cards are 9, 10 and 10. Only the 9 saves a hit, and then 21 beats 20.
    evaluation = evaluate_with_unseen_cards(decision, (0, 0, 0, 0, 0, 0, 0, 0, 1, 2))
    assert evaluation.values == pytest.approx({"stand": -1, "hit": -1 / 3, "double": -2 / 3})


def test_insurance_against_unseen_tens_is_certain_to_win():
    decision = replace(build_decision("A,6", "A"), is_insurance=True)
    assert evaluate_with_unseen_cards(decision, (0,) * 9 + (3,)).values[Move.INSURE] == 1
