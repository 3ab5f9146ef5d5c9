from copy import replace
from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from game.cards import RANKS
from game.moves import Decision, Move, get_legal_moves
from tests.support.rounds import build_decision
from tests.support.strategies import draw_rules
from trainer.solver.evaluation import evaluate_decision
from trainer.strategy.working import Position, TermKind, derive_value
from trainer.text.formatting import format_fixed
from trainer.text.rounding import apportion_total, round_total
from trainer.text.working import build_working


@st.composite
def draw_decisions(draw):
    ranks = st.sampled_from(RANKS)
    hand = tuple(draw(st.lists(ranks, min_size=2, max_size=3)))
    upcard = draw(st.sampled_from(["A", "10"]) | ranks)
    decision = Decision(draw(draw_rules([1, 6])), hand, upcard, draw(st.sampled_from([1, 1, 2])))
    assume(decision.total <= 21)
    return decision


def parse_figure(text):
    return Decimal(text.replace("−", "-").removesuffix("%"))


def assert_terms_sum_to_values(position):
    values = evaluate_decision(position.decision, position.composition).values
    for move in set(get_legal_moves(position.decision)) - {Move.SPLIT, Move.DECLINE}:
        derivation = derive_value(position, move)
        assert sum(term.probability for term in derivation.terms) == pytest.approx(1, abs=1e-9)
        assert derivation.term_sum == pytest.approx(values[move], abs=1e-9), move


@settings(max_examples=150, deadline=None, derandomize=True)
@given(draw_decisions())
def test_terms_sum_to_solver_value(decision):
    assert_terms_sum_to_values(Position(decision))


@settings(max_examples=150, deadline=None, derandomize=True)
@given(draw_decisions())
def test_printed_figures_add_up_or_have_a_rounding_note(decision):
    dealer_step, *move_steps = build_working(decision)
    assert sum(parse_figure(bar.probability) for bar in dealer_step.bars) == 100
    assert {step.move for step in move_steps} == set(get_legal_moves(decision))
    for step in move_steps:
        sum_errors = [
            sum(parse_figure(row.probability) for row in step.rows) - 100,
            sum(parse_figure(row.contribution) for row in step.rows) - parse_figure(step.total),
        ]
        assert step.has_rounding_error == any(sum_errors)
        assert step.is_strip or not sum_errors[0]
        assert max(map(abs, sum_errors)) <= Decimal("0.05")
        exact_total = 100 * derive_value(Position(decision), step.move).term_sum
        assert float(parse_figure(step.total)) == pytest.approx(exact_total, abs=0.02)
        for row in step.rows:
            product = parse_figure(row.probability) * parse_figure(row.worth) / 100
            assert abs(product - parse_figure(row.contribution)) < 0.06


@settings(max_examples=150, deadline=None, derandomize=True)
@given(draw_decisions())
def test_equal_chances_print_equal_and_total_rounds_to_result(decision):
    for step in build_working(decision)[1:]:
        if step.is_strip:
            terms = derive_value(Position(decision), step.move).terms
            expected = [f"{term.probability:.2%}" for term in terms]
            assert [row.probability for row in step.rows] == expected
        if step.move is not Move.SPLIT and step.result != "even":
            result = Decimal(step.result.split()[1])
            assert abs(parse_figure(step.total)).quantize(result, ROUND_HALF_UP) == result


@pytest.mark.parametrize("hole", ["peek", "european", "obo"])
@pytest.mark.parametrize(("hand", "upcard"), [("10,2", "A"), ("A,5", "K"), ("5,5", "6")])
@pytest.mark.parametrize(
    "composition", [(2, 1, 0, 3, 4, 2, 0, 1, 5, 9), (1, 1, 0, 0, 2, 1, 0, 0, 0, 20)]
)
def test_terms_sum_to_solver_value_for_depleted_shoe(hole, hand, upcard, composition):
    decision = build_decision(hand, upcard, hole=hole)
    assert_terms_sum_to_values(Position(decision, composition))
    _, step = build_working(decision, composition, [Move.HIT])
    assert "3" not in [row.label for row in step.rows]


def test_peek_conditions_next_card_probability():
    def get_ten_probability(**rules):
        terms = derive_value(Position(build_decision("2,3", "A", **rules)), Move.HIT).terms
        return terms[-1].probability

    assert get_ten_probability(hole="european") == pytest.approx(96 / 309)
    assert get_ten_probability() == pytest.approx(96 / 308)


def test_stand_rows_equal_sums_of_dealer_bars():
    dealer_step, stand_step = build_working(build_decision("10,8", "9"), moves=[Move.STAND])
    bars = {bar.outcome: parse_figure(bar.probability) for bar in dealer_step.bars}
    assert [(row.label, row.note, parse_figure(row.probability)) for row in stand_step.rows] == [
        ("Win", "dealer has 17 or busts", bars["17"] + bars["Bust"]),
        ("Push", "dealer has 18", bars["18"]),
        ("Lose", "dealer has 19 to 21", bars["19"] + bars["20"] + bars["21"]),
    ]


def test_busting_cards_share_one_row():
    _, step = build_working(build_decision("10,6", "10"), moves=[Move.HIT])
    assert [row.label for row in step.rows] == ["A", "2", "3", "4", "5", "6–10"]
    assert step.rows[-1].contribution == "−" + step.rows[-1].probability.removesuffix("%")
    assert step.conclusion == "So hitting loses 53.5 per 100 staked."


def test_blackjack_wins_payout_and_pushes_dealer_blackjack():
    position = Position(build_decision("A,K", "A", hole="european", payout="6:5"))
    terms = derive_value(position, Move.STAND).terms
    assert [(term.kind, term.worth) for term in terms] == [(TermKind.WIN, 1.2), (TermKind.PUSH, 0)]
    assert_terms_sum_to_values(position)


def test_insurance_is_one_step_that_counts_unseen_tens():
    decision = replace(build_decision("10,6", "A"), is_insurance=True)
    (step,) = build_working(decision)
    assert step.introduction.startswith("95 of the 309 unseen cards")
    assert step.total == "−3.88"
    assert step.conclusion.endswith("3.88 on the bet of 50. That is 7.76 per 100 of insurance.")
    assert_terms_sum_to_values(Position(decision))


@pytest.mark.parametrize(("hand", "upcard"), [("A,A", "6"), ("9,9", "8"), ("2,2", "10")])
def test_split_without_resplit_is_close_to_two_hands(hand, upcard):
    derivation = derive_value(Position(build_decision(hand, upcard, hands=2)), Move.SPLIT)
    assert 2 * derivation.term_sum == pytest.approx(derivation.value, abs=0.015)


def test_split_conclusion_reconciles_two_hands_with_value():
    _, step = build_working(build_decision("8,8", "6"), moves=[Move.SPLIT])
    assert step.total == "+16.52"
    assert step.conclusion == (
        "Two hands make +33.04. Resplits and the other hand’s card add +7.53. "
        "So splitting wins 40.6 per 100 staked."
    )


@pytest.mark.parametrize(
    ("values", "total", "expected"),
    [
        ([33.4, 33.3, 33.3], 100, [34, 33, 33]),
        ([-1.6, 2.7], 1, [-2, 3]),
        ([5.0, 0.5], 7, [5, 1]),
        ([5.0, 0.5], 4, [5, 0]),
    ],
)
def test_apportion_total_rounds_each_value_to_a_neighbour(values, total, expected):
    assert apportion_total(values, total) == expected


@pytest.mark.parametrize(
    ("value", "result", "expected"), [(-9.846, "-9.8", "-9.846"), (-9.854, "-9.9", "-9.85")]
)
def test_round_total_adds_a_decimal_only_to_avoid_double_rounding(value, result, expected):
    assert round_total(value, Decimal(result), Decimal("-9.85")) == Decimal(expected)


def test_format_fixed_omits_sign_of_zero():
    figures = [format_fixed(value, 1, is_signed=True) for value in (-0.04, 0.04, -1234.5, 2)]
    assert figures == ["0.0", "0.0", "−1,234.5", "+2.0"]
