from decimal import Decimal

import pytest

from game.moves import Move, get_legal_moves
from game.rules import Hole, Rules, Surrender
from trainer.modes.counting import Attempt, add_response
from trainer.modes.counting_plays import ALL_MOVES, IndexPlayDrill
from trainer.strategy.indices import compute_index_plays, get_count_advice

RULE_SETS = [
    Rules(deck_count=1),
    Rules(deck_count=1, surrender=Surrender.LATE),
    Rules(deck_count=1, hole=Hole.EUROPEAN, surrender=Surrender.EARLY, has_insurance=False),
]


def run_drill(rules, play_count, seed, missed_indices=()):
    """Returns the questions that were asked."""
    drill = IndexPlayDrill(rules, compute_index_plays(rules), play_count)
    attempt, questions = Attempt(seed), []
    while not drill.is_finished(attempt):
        question = drill.build_question(attempt, len(questions))
        wrong_move = next(move for move in Move if move is not question.answer)
        move = wrong_move if len(questions) in missed_indices else question.answer
        attempt = add_response(
            attempt, (Decimal(question.item_index), Decimal(ALL_MOVES.index(move)))
        )
        questions.append(question)
    assert drill.find_misses(attempt) == list(missed_indices)
    return questions


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("seed", "abc")
def test_each_play_is_asked_on_both_sides_with_the_tables_answer(rules, seed):
    questions = run_drill(rules, 18, seed)
    assert {(each.play, each.true_count >= each.play.index) for each in questions} == {
        (play, is_above)
        for play in compute_index_plays(rules).plays[:18]
        for is_above in (False, True)
    }
    for question in questions:
        decision = question.round_.decision
        assert question.answer in get_legal_moves(decision)
        assert get_count_advice(decision, question.true_count).move is question.answer


@pytest.mark.parametrize("seed", "abcdef")
def test_miss_returns_after_other_questions(seed):
    items = [question.item_index for question in run_drill(RULE_SETS[0], 6, seed, [2])]
    assert items[2] in items[6:]
    assert items[2] not in items[3:6]


def test_every_drilled_play_has_a_question_on_both_sides():
    rules = Rules(hole=Hole.EUROPEAN, surrender=Surrender.EARLY)
    index_plays = compute_index_plays(rules)
    drill = IndexPlayDrill(rules, index_plays, len(index_plays.plays))
    assert 18 < len(drill.plays) < len(index_plays.plays)
    for item_index in range(drill.item_count):
        question = drill.build_question(add_response(Attempt("a"), (item_index, 0)), 0)
        assert (question.true_count >= question.play.index) == item_index % 2
