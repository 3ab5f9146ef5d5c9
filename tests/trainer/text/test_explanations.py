import re
from collections import defaultdict
from decimal import Decimal

import pytest

from game.cards import POINTS
from game.moves import Decision, Move, get_legal_moves
from game.rules import Rules
from tests.support.rounds import build_decision, build_rules
from trainer.strategy.cells import DRILL_CELLS, get_row_hands
from trainer.strategy.grading import grade_advice, grade_move
from trainer.strategy.reasons import ReasonCode, classify_reason
from trainer.text.explanations import explain_grade
from trainer.text.formatting import format_per_100, round_values

H, S, D, P, R = Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER
RULE_SETS = [
    {},
    {"soft17": "hit", "surrender": "on", "das": "off"},
    {"hole": "european", "hsa": "on"},
    {"hole": "obo", "surrender": "early", "rsa": "on"},
    {"decks": 1, "double": "10-11"},
    {"decks": 1, "soft17": "hit", "surrender": "on"},
]
WEAK_UPCARDS = ("2", "3", "4", "5", "6")

# What each phrase asserts about the decision `d`, its values `v` and the advice `a`.
CLAIMS = {
    "card cannot bust": lambda d, v, a: d.is_soft,
    "o card can bust": lambda d, v, a: d.total <= 11,
    "can only help": lambda d, v, a: a is H and v[H] > v[S],
    "a hit loses less": lambda d, v, a: v[S] < v[H] < 0,
    "lose a little less": lambda d, v, a: v[S] < v[H] < v[S] + 0.01,
    "tanding wins only": lambda d, v, a: d.total <= 17,
    "the favourite": lambda d, v, a: a is D and v[D] > 0,
    "stake more": lambda d, v, a: a is D and v[D] > 0,
    "lose less than it does": lambda d, v, a: max(v[H], v[S]) < v[P] < 0,
    "is a poor total": lambda d, v, a: v[P] > max(v[H], v[S]) and max(v[H], v[S]) < 0.05,
    "second losing hand": lambda d, v, a: v[P] < min(0, v[a]),
    "repay a second stake": lambda d, v, a: v[P] < v[a],
    "weak enough": lambda d, v, a: a is H and d.upcard in WEAK_UPCARDS,
    "they must draw": lambda d, v, a: a is S and d.total < 17 and d.upcard in WEAK_UPCARDS,
    "giving up half is cheaper": lambda d, v, a: v[R] == max(v.values()),
    "does better than that": lambda d, v, a: v[a] > -0.5,
    "more likely to lower": lambda d, v, a: a is S and (d.total >= 18 or H not in v),
    "try to improve": lambda d, v, a: v[S] < v[H],
    "is behind against": lambda d, v, a: v[S] < 0,
    "already ahead": lambda d, v, a: v[S] > 0,
    "may still make blackjack": lambda d, v, a: (
        not d.rules.has_peek and POINTS[d.upcard] in (1, 10)
    ),
    "would double": lambda d, v, a: D not in v,
    "would split": lambda d, v, a: P not in v,
    "would surrender": lambda d, v, a: R not in v,
}
# Each quoted percentage, and the probability that it must equal.
PERCENTAGES = {
    r"(?:dealer busts|and bust)(?: so often)? \(?(\d+)%": lambda e: e.dealer_outcomes["bust"],
    r"17 or more (\d+)%": lambda e: 1 - e.dealer_outcomes["bust"],
    r"busts? (?:you|it|hard \d+) (\d+)%": lambda e: e.bust_probability,
    r"often enough \((\d+)%": lambda e: 1 - e.bust_probability,
    r"make blackjack \((\d+)%": lambda e: e.blackjack_probability,
    r"above 18 (?:too often \(|only )(\d+)%": lambda e: sum(
        e.dealer_outcomes.get(name, 0) for name in ("19", "20", "21", "blackjack")
    ),
}


@pytest.fixture(scope="module")
def grades_by_text():
    grades = defaultdict(list)
    for rules in (build_rules(**names) for names in RULE_SETS):
        for cell in DRILL_CELLS:
            for ranks in get_row_hands(cell.row, 2 + cell.is_fallback)[:3]:
                hand_counts = [1] if cell.is_fallback or "A" in ranks else [1, rules.max_hand_count]
                for decision in (Decision(rules, ranks, cell.upcard, n) for n in hand_counts):
                    for grade in (grade_move(decision, move) for move in get_legal_moves(decision)):
                        grades[explain_grade(grade).text].append(grade)
    return grades


@pytest.mark.parametrize("phrase", CLAIMS)
def test_phrase_occurs_only_where_its_claim_holds(grades_by_text, phrase):
    grades = [grade for text in grades_by_text if phrase in text for grade in grades_by_text[text]]
    assert grades
    for grade in grades:
        assert CLAIMS[phrase](grade.decision, grade.evaluation.values, grade.advice), grade


@pytest.mark.parametrize("pattern", PERCENTAGES)
def test_quoted_percentage_equals_its_probability(grades_by_text, pattern):
    matches = {text: match for text in grades_by_text if (match := re.search(pattern, text))}
    assert matches
    for text, match in matches.items():
        expected = {
            round(100 * PERCENTAGES[pattern](each.evaluation)) for each in grades_by_text[text]
        }
        assert expected == {int(match[1])}, text


def test_reason_is_one_short_sentence_without_bar_figures(grades_by_text):
    for text in grades_by_text:
        assert re.fullmatch(r"[A-Z0-9][^.]*\.", text)
        assert len(text) <= 135
        assert "per 100" not in text


@pytest.mark.parametrize(
    ("decision", "code"),
    [
        (build_decision("5,3", "9"), ReasonCode.HIT_CANNOT_BUST),
        (build_decision("9,3", "2"), ReasonCode.HIT_TWELVE),
        (build_decision("9,4", "2"), ReasonCode.STAND_THIRTEEN),
        (build_decision("10,6", "10"), ReasonCode.HIT_STIFF_CLOSE),
        (build_decision("5,5", "6"), ReasonCode.DOUBLE_FIVES),
        (build_decision("6,5", "A"), ReasonCode.DOUBLE_NEEDS_MORE_CARDS),
        (build_decision("6,5", "10", hole="european"), ReasonCode.NO_HOLE_CARD),
        (build_decision("8,8", "10", hole="european"), ReasonCode.NO_HOLE_CARD),
        (build_decision("8,8", "10", hole="obo"), ReasonCode.SPLIT_EIGHTS_TO_DEFEND),
        (build_decision("A,2,5", "4"), ReasonCode.MOVE_UNAVAILABLE),
        (build_decision("8,8", "6", hand_count=4), ReasonCode.MOVE_UNAVAILABLE),
        (build_decision("10,6", "10", surrender="on"), ReasonCode.SURRENDER_LATE),
        (build_decision("3,2", "A", hole="obo", surrender="early"), ReasonCode.SURRENDER_EARLY),
        (build_decision("10,2", "4"), ReasonCode.EXCEPTION),
        (build_decision("7,7,7", "4"), ReasonCode.TWENTY_ONE),
        (build_decision("A,K", "A"), ReasonCode.BLACKJACK_AFTER_PEEK),
        (build_decision("A,K", "A", hole="european"), ReasonCode.BLACKJACK),
        (Decision(Rules(), ("10", "9"), "A", is_insurance=True), ReasonCode.INSURANCE_UNLIKELY),
    ],
)
def test_reason_code_distinguishes_cases(decision, code):
    assert classify_reason(grade_advice(decision)).code is code


@pytest.mark.parametrize(
    ("value", "text"), [(-0.084, "8.4"), (0.5409, "54"), (0.0006, "0.06"), (3e-7, "0.00003")]
)
def test_format_per_100_keeps_two_significant_digits(value, text):
    assert format_per_100(value) == text


def test_round_values_keeps_close_values_distinct():
    rounded = round_values({H: -0.540012, S: -0.540031, D: -1.08})
    assert rounded == {H: Decimal("-54.001"), S: Decimal("-54.003"), D: Decimal("-108.000")}
