from collections import Counter
from itertools import pairwise

import pytest

from game.moves import Move, get_legal_moves
from tests.support.learners import RULES, answer_openings, record_moves
from tests.support.rounds import build_decision
from trainer.learning.focus import Focus
from trainer.learning.progress import CellStatus, Progress
from trainer.strategy.cells import CELL_INDICES, OPENING_CELLS
from trainer.strategy.chart import find_cell, get_advice
from trainer.strategy.grading import grade_move


def choose_worst_move(decision):
    return max(get_legal_moves(decision), key=lambda move: grade_move(decision, move).cost)


def list_slugs(decisions):
    return [find_cell(decision).slug for decision in decisions]


def test_every_opening_cell_is_asked_before_any_repeats():
    decisions, progress = answer_openings(330)
    assert Counter(map(find_cell, decisions)) == Counter(OPENING_CELLS)
    assert progress.find_cells(CellStatus.RIGHT) == list(range(330))
    assert (progress.streak, progress.correct_count) == (330, 330)


def test_fallback_cells_and_split_hands_follow_opening_cells():
    decisions, _ = answer_openings(480)
    shapes = [(each.is_soft, each.total, len(each.ranks)) for each in decisions[330:]]
    assert {(True, 18, 3), (False, 11, 3)} <= set(shapes)
    assert any(each.hand_count == 2 for each in decisions[330:])
    assert all(len(each.ranks) == 2 and each.hand_count == 1 for each in decisions[:330])


def test_order_depends_on_key_and_no_answer_dominates():
    runs = [answer_openings(60, key=key)[0] for key in "abcde"]
    assert len({tuple(decisions[:3]) for decisions in runs}) == 5
    assert max(Counter(get_advice(each) for run in runs for each in run).values()) < 150


@pytest.mark.parametrize("key", "abc")
def test_missed_cell_returns_in_other_cards_until_corrected(key):
    target, wrong_moves = find_cell(build_decision("9,5", "7")), [Move.STAND] * 3

    def choose_move(decision):
        is_wrong = find_cell(decision) == target and wrong_moves
        return wrong_moves.pop() if is_wrong else get_advice(decision)

    decisions, progress = answer_openings(80, choose_move, key, record_moves(("9,5", "7", "stand")))
    indices = [index for index, each in enumerate(decisions) if find_cell(each) == target]
    assert len(indices) == 4
    for earlier, later in pairwise(indices):
        assert 3 < later - earlier < 15
        assert set(decisions[earlier].ranks) != set(decisions[later].ranks)
    assert progress.records[CELL_INDICES[target]].status is CellStatus.CORRECTED


def test_frequent_and_costly_misses_are_asked_first():
    progress = record_moves(("10,9", "10", "hit"), ("A,2", "5", "hit"))
    for _ in range(4):
        progress = progress.start_hand()
    firsts = [answer_openings(1, key=str(key), progress=progress)[0][0] for key in range(60)]
    counts = Counter(list_slugs(firsts))
    assert counts["h19v10"] > 8 * counts["s13v5"] + 20


def test_seeded_order_ignores_answers_and_shuffle_key():
    right, _ = answer_openings(40, get_advice, "one server", seed="class")
    wrong, _ = answer_openings(40, choose_worst_move, "another", seed="class")
    assert right == wrong != answer_openings(40, seed="other")[0]


@pytest.mark.parametrize("focus", [Focus.HARD, Focus.SOFT, Focus.PAIRS])
def test_section_focus_asks_only_its_section(focus):
    assert {find_cell(each).row.section for each in answer_openings(250, focus=focus)[0]} == {focus}


def test_doubles_focus_mixes_answers():
    answers = Counter(map(get_advice, answer_openings(120, focus=Focus.DOUBLES)[0]))
    assert 40 < answers[Move.DOUBLE] < 60


def test_close_focus_asks_only_close_calls():
    slugs = set(list_slugs(answer_openings(40, focus=Focus.CLOSE)[0]))
    assert {"h16v10", "h12v4", "s13v5"} <= slugs
    assert not {"h11v6", "h19v6"} & slugs


@pytest.mark.parametrize(
    ("hand", "hand_count", "slug"),
    [("10,9", 1, "h19v5"), ("10,6,4", 1, "h20v5"), ("2,2", 4, "h4v5")],
)
def test_mistakes_focus_asks_the_missed_cell(hand, hand_count, slug):
    grade = grade_move(
        build_decision(hand, "5", hand_count), Move.DOUBLE if hand_count > 1 else Move.HIT
    )
    progress = Progress(RULES).record_grades(grade)
    decisions, _ = answer_openings(3, progress=progress, focus=Focus.MISTAKES)
    assert set(list_slugs(decisions)) == {slug}
