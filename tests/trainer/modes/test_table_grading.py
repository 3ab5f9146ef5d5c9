from fractions import Fraction

import pytest

from game.moves import Decision, Move
from game.rules import Rules
from tests.support.rounds import build_decision
from trainer.modes.ledger import Ledger, MistakeRecord
from trainer.modes.table_grading import Coach, grade_table_move
from trainer.modes.unseen_cards import UnseenCards
from trainer.text.table_coaching import describe_shoe_rule, explain_shoe_grade

# Two decks are unseen in each. The counts are of A, 2 to 9, and ten-value cards.
TRUE_COUNT_5 = UnseenCards((8, 7, 7, 7, 7, 7, 8, 8, 8, 37))
TRUE_COUNT_MINUS_HALF = UnseenCards((8, 9, 8, 8, 8, 8, 7, 8, 8, 32))
ACE_RICH_TRUE_COUNT_5 = UnseenCards((18, 8, 8, 8, 8, 8, 5, 5, 4, 32))


def test_true_count_divides_by_exact_unseen_decks():
    assert (TRUE_COUNT_5.running_count, TRUE_COUNT_5.true_count) == (10, 5)
    assert TRUE_COUNT_MINUS_HALF.true_count == Fraction(-1, 2)
    assert ACE_RICH_TRUE_COUNT_5.true_count == 5


@pytest.mark.parametrize("ranks", [("10", "6"), ("A", "7"), ("A", "A"), ("A", "K")])
def test_insurance_index_applies_to_every_hand(ranks):
    decision = Decision(Rules(), ranks, "A", is_insurance=True)
    verdicts = [
        grade_table_move(decision, move, TRUE_COUNT_5, Coach.COUNT).grade.verdict
        for move in (Move.INSURE, Move.DECLINE)
    ]
    assert verdicts == ["correct", "mistake"]


def test_true_count_of_minus_half_is_below_index_0():
    decision = build_decision("10,6", "10")
    graded = grade_table_move(decision, Move.HIT, TRUE_COUNT_MINUS_HALF, Coach.COUNT)
    assert graded.grade.advice is Move.HIT
    assert "True count −0.5, index 0." in describe_shoe_rule(graded.grade, graded.true_count)


def test_move_that_is_better_for_exact_shoe_is_no_mistake():
    decision = Decision(Rules(), ("10", "6"), "A", is_insurance=True)
    graded = grade_table_move(decision, Move.DECLINE, ACE_RICH_TRUE_COUNT_5, Coach.COUNT)
    assert (graded.grade.advice, graded.grade.verdict) == (Move.INSURE, "exception")
    assert "so this is no mistake" in explain_shoe_grade(graded.grade)
    assert Ledger().add_grade(graded, 100, 1).mistake_count == 0


def test_tens_of_different_ranks_name_the_rule_that_forbids_the_split():
    graded = grade_table_move(
        Decision(Rules(), ("K", "Q"), "6"), Move.STAND, TRUE_COUNT_5, Coach.COUNT
    )
    text = describe_shoe_rule(graded.grade, graded.true_count)
    assert "splits tens only of one rank, so stand" in text


def test_chart_coach_advises_chart_and_hides_count():
    graded = grade_table_move(build_decision("10,6", "10"), Move.HIT, TRUE_COUNT_5, Coach.CHART)
    assert (graded.grade.verdict, graded.grade.better_move) == ("correct", Move.STAND)
    text = describe_shoe_rule(graded.grade, graded.true_count) + explain_shoe_grade(graded.grade)
    assert "standing beats hitting" in text
    assert "count" not in text


@pytest.mark.parametrize("coach", Coach)
@pytest.mark.parametrize("move", [Move.HIT, Move.STAND, Move.DOUBLE])
def test_gain_minus_mistake_is_value_of_move_over_chart(coach, move):
    graded = grade_table_move(build_decision("10,6", "10"), move, TRUE_COUNT_5, coach)
    ledger, values = Ledger().add_grade(graded, 100, 1), graded.grade.evaluation.values
    expected = 100 * (values[move] - values[Move.HIT])
    assert ledger.play_gain - ledger.mistake_cost == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("decision", "move"),
    [
        (build_decision("8,3", "6", hand_count=2, is_funded=False), Move.STAND),
        (Decision(Rules(), ("A", "K"), "A", is_insurance=True), Move.DECLINE),
    ],
)
def test_mistake_record_restores_decision(decision, move):
    graded = grade_table_move(decision, move, TRUE_COUNT_5, Coach.COUNT)
    record = MistakeRecord.from_grade(graded, 10, 3)
    assert record.build_decision(Rules()) == decision
    assert (record.move, record.advice, record.true_count) == (move, graded.grade.advice, 5)
