import pytest

from game.moves import Move
from tests.support.rounds import build_decision
from trainer.strategy.grading import grade_advice, grade_move


@pytest.mark.parametrize(
    ("hand", "upcard", "settings", "advice"),
    [
        ("A,2,5", "3", {}, "stand"),
        ("A,2,4", "3", {}, "hit"),
        ("2,4,5", "6", {}, "hit"),
        ("A,7", "3", {"is_funded": False}, "stand"),
        ("8,3", "6", {"hand_count": 2, "das": "off"}, "hit"),
        ("8,8", "6", {"hand_count": 4}, "stand"),
        ("8,8", "10", {"hand_count": 4}, "hit"),
        ("2,2", "5", {"hand_count": 4}, "hit"),
        ("A,A", "6", {"is_funded": False}, "hit"),
        ("K,Q", "6", {}, "stand"),
        ("10,2,4", "10", {"surrender": "on"}, "hit"),
        ("10,3,4", "A", {"surrender": "on", "soft17": "hit"}, "stand"),
        ("8,8", "A", {"surrender": "on", "soft17": "hit"}, "surrender"),
        ("8,8", "A", {"surrender": "on", "soft17": "hit", "hand_count": 2}, "split"),
        ("8,8", "10", {"surrender": "on", "is_funded": False}, "surrender"),
        ("A,A", "6", {"hand_count": 2, "rsa": "on"}, "split"),
        ("A,A", "A", {"hand_count": 2, "rsa": "on", "hole": "european"}, "split"),
        ("A,5", "6", {"hand_count": 2, "hsa": "on"}, "hit"),
        ("A,7", "6", {"hand_count": 2, "hsa": "on"}, "stand"),
        ("10,6", "A", {"hole": "obo", "surrender": "early"}, "surrender"),
        ("10,6", "A", {"hole": "obo", "surrender": "early10"}, "hit"),
    ],
)
def test_advice_falls_back_to_legal_move(hand, upcard, settings, advice):
    assert grade_advice(build_decision(hand, upcard, **settings)).advice == advice


@pytest.mark.parametrize(
    ("hand", "move", "expected"),
    [
        ("10,2", Move.STAND, "correct"),
        ("10,2", Move.HIT, "exception"),
        ("10,2", Move.DOUBLE, "mistake"),
        ("7,5", Move.HIT, "mistake"),
    ],
)
def test_verdict_compares_move_with_advice_for_exact_cards(hand, move, expected):
    assert grade_move(build_decision(hand, "4"), move).verdict == expected


@pytest.mark.parametrize(("hand", "cost"), [("10,6", 0.0062), ("9,7", 0.0014)])
def test_small_loss_is_mistake(hand, cost):
    grade = grade_move(build_decision(hand, "10"), Move.STAND)
    assert (grade.verdict, grade.cost) == ("mistake", pytest.approx(cost, abs=1e-4))


def test_multi_card_soft_18_has_its_own_cell():
    assert grade_advice(build_decision("A,2,5", "9")).cell.slug == "s18v9x"
    assert grade_advice(build_decision("A,2,4", "9")).cell.slug == "s17v9"


def test_cost_is_measured_from_advice_not_best_move():
    grade = grade_move(build_decision("10,2", "4"), Move.DOUBLE)
    values = grade.evaluation.values
    assert grade.evaluation.best_move is Move.HIT
    assert grade.cost == values[Move.STAND] - values[Move.DOUBLE]


def test_composition_changes_values_but_not_advice():
    decision, no_fives = build_decision("10,6", "10"), (24, 24, 24, 24, 0, 24, 24, 24, 24, 96)
    grade = grade_advice(decision, no_fives)
    assert (grade.advice, grade.better_move) == (Move.HIT, Move.STAND)
    assert grade_move(decision, Move.STAND, no_fives).verdict == "exception"
    assert grade_move(decision, Move.STAND).verdict == "mistake"
