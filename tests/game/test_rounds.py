from decimal import Decimal

import pytest

from game.bankroll import Bankroll
from game.cards import Card
from game.errors import BetError, IllegalMoveError, IllegalMoveReason, RulesError
from game.moves import Move, get_legal_moves
from game.round import Opening, deal_round
from game.rules import Rules
from game.settlement import compute_profit, settle_round
from game.shoe import Shoe
from tests.support.reference_data import ROUNDS
from tests.support.rounds import build_rules, play_round
from trainer.strategy.grading import grade_move
from trainer.text.card_parsing import parse_cards


@pytest.mark.parametrize("case", ROUNDS, ids=lambda case: case["why"])
def test_reference_round_matches_expectations(case):
    round_, verdict = play_round(case["cards"], bet=case["bet"], **case["rules"]), None
    expected_moves = [set(step) for step in case["steps"] if isinstance(step, list)]
    actual_moves = []
    for step in case["steps"]:
        if isinstance(step, list):
            actual_moves.append(set(get_legal_moves(round_.decision)))
        else:
            verdict = grade_move(round_.decision, Move(step)).verdict
            round_ = round_.play_move(Move(step))
    starting_chips = int(case["rules"].get("chips", 1000))
    assert expected_moves or "chips" in case or "verdict" in case
    assert actual_moves == expected_moves
    if "chips" in case:
        assert round_.is_over
        assert starting_chips + compute_profit(round_) == Decimal(str(case["chips"]))
    if "verdict" in case:
        assert verdict == case["verdict"]


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "dealer", "profit"),
    [
        ("A,9,K,7", "", {"payout": "6:5", "bet": 7}, "9,7", "8.4"),
        ("A,K,K,A", "", {}, "K,A", 0),
        ("10,6,6,10,K", "H", {}, "6,10", -10),
        ("10,6,6,5", "R", {"surrender": "on"}, "6,5", -5),
        ("10,6,7,A,10", "S", {"soft17": "hit"}, "6,A,10", 0),
        ("5,6,6,5,K,K", "H", {}, "6,5,K", 0),
        ("8,6,8,10,10,K,10,10", "PHS", {}, "6,10,10", 0),
        ("10,A,9,K", "I", {"bet": 5}, "A,K", 0),
        ("10,A,6,K,K", "IH", {"hole": "european"}, "A,K", 0),
        ("10,A,6,K,5", "IH", {"hole": "european"}, "A,5", -15),
        ("10,A,6,K", "NH", {"hole": "european"}, "A", -10),
        ("A,9,K", "", {"hole": "european"}, "9", 15),
        ("A,10,K,A", "", {"hole": "european"}, "10,A", 0),
        ("A,A,K,K", "N", {"hole": "european"}, "A,K", 0),
        ("8,10,8,3,9,10,A", "PDS", {"hole": "european"}, "10,A", -30),
    ],
)
def test_dealer_draws_only_if_a_bet_depends_on_it(cards, moves, rules, dealer, profit):
    round_ = play_round(cards, moves, **rules)
    assert round_.is_over
    assert (",".join(round_.dealer.ranks), compute_profit(round_)) == (dealer, Decimal(profit))


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "move", "reason"),
    [
        ("2,9,3,9,4", "H", {}, "double", IllegalMoveReason.DOUBLE_CARD_COUNT),
        ("5,9,4,9", "", {"double": "10-11"}, "double", IllegalMoveReason.DOUBLE_TOTAL),
        ("7,9,5,9", "", {"double": "9-11"}, "double", IllegalMoveReason.DOUBLE_TOTAL),
        ("8,9,8,9,3", "P", {"das": "off"}, "double", IllegalMoveReason.DOUBLE_AFTER_SPLIT),
        ("8,9,8,9,8", "P", {"hands": 2}, "split", IllegalMoveReason.HAND_LIMIT),
        ("8,9,8,9,3", "P", {"chips": 29}, "double", IllegalMoveReason.INSUFFICIENT_CHIPS),
        ("8,A,8,9", "I", {"chips": 24}, "split", IllegalMoveReason.INSUFFICIENT_CHIPS),
        ("K,9,Q,9", "", {}, "split", IllegalMoveReason.RANKS_DIFFER),
        ("K,9,9,9", "", {}, "split", IllegalMoveReason.NOT_A_PAIR),
        ("A,9,A,9,A", "P", {"rsa": "on"}, "hit", IllegalMoveReason.SPLIT_ACE_HIT),
        ("A,9,A,9,5", "P", {"hsa": "on"}, "double", IllegalMoveReason.SPLIT_ACE_DOUBLE),
        ("A,9,A,9,A", "P", {"hsa": "on"}, "split", IllegalMoveReason.SPLIT_ACE_RESPLIT),
        (
            "10,A,6",
            "N",
            {"hole": "obo", "surrender": "early10"},
            "surrender",
            IllegalMoveReason.SURRENDER_AGAINST_ACE,
        ),
        ("10,9,6,9", "", {}, "surrender", IllegalMoveReason.SURRENDER_NOT_OFFERED),
        ("10,9,2,9,4", "H", {"surrender": "on"}, "surrender", IllegalMoveReason.SURRENDER_TOO_LATE),
        ("10,A,6,9", "", {}, "hit", IllegalMoveReason.INSURANCE_PENDING),
        ("10,A,6,9", "", {"insurance": "off"}, "insure", IllegalMoveReason.INSURANCE_NOT_OFFERED),
        ("10,A,6,9", "", {"chips": 14}, "insure", IllegalMoveReason.INSURANCE_NOT_OFFERED),
        ("10,9,6,9", "S", {}, "hit", IllegalMoveReason.ROUND_OVER),
    ],
)
def test_illegal_move_raises_its_reason(cards, moves, rules, move, reason):
    with pytest.raises(IllegalMoveError) as error:
        play_round(cards, moves, **rules).play_move(Move(move))
    assert error.value.reason is reason


def test_exact_balance_covers_insurance_and_double():
    assert play_round("10,A,6,9", chips=15).decision.is_insurance
    assert Move.DOUBLE in get_legal_moves(play_round("6,9,5,9", chips=20).decision)


def test_insurance_is_settled_separately():
    hand, insurance = settle_round(play_round("10,A,9,K", "I", bet=5))
    assert (hand.stake, hand.profit, hand.returned_chips) == (5, -5, 0)
    assert (insurance.stake, insurance.profit, insurance.returned_chips) == (2.5, 5, 7.5)


@pytest.mark.parametrize("upcard", ["A", "K"])
def test_opening_excludes_dealer_blackjack(upcard):
    opening = Opening(parse_cards("9,7"), Card(upcard))
    for key in range(300):
        round_ = deal_round(Rules(), Shoe.from_key(1, str(key)), opening=opening)
        assert round_.decision == opening.build_decision(Rules())


@pytest.mark.parametrize(
    ("hole", "surrender"),
    [("european", "on"), ("obo", "on"), ("peek", "early"), ("peek", "early10")],
)
def test_rules_reject_surrender_that_conflicts_with_hole(hole, surrender):
    with pytest.raises(RulesError):
        build_rules(hole=hole, surrender=surrender)


def test_game_ends_after_last_round_or_below_one_chip():
    assert not Bankroll(Decimal(1), 1).is_game_over
    assert Bankroll(Decimal("0.5"), 5).is_game_over
    assert Bankroll(Decimal(100), 1).apply_round(play_round("10,9,10,9", "S")) == Bankroll(
        Decimal(110), 0
    )
    assert Bankroll(Decimal(110), 0).is_game_over


@pytest.mark.parametrize(("balance", "bet"), [("7.5", 8), ("10", 0), ("2000000", 1_000_001)])
def test_place_bet_rejects_bet_outside_limits(balance, bet):
    with pytest.raises(BetError):
        Bankroll(Decimal(balance), 1).place_bet(bet)
