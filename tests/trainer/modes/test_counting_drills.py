from random import Random

import pytest

from game.rules import Rules
from trainer.modes.counting import Attempt, add_response
from trainer.modes.counting_drills import Grouping, RunningCountDrill, TagDrill, TrueCountDrill
from trainer.modes.counting_plays import IndexPlayDrill
from trainer.strategy.indices import compute_index_plays


@pytest.fixture(autouse=True)
def remove_unstable_draws(monkeypatch):
    """Python guarantees only the results of `Random.random` across versions."""
    for name in ("choice", "choices", "sample", "shuffle", "uniform", "randrange"):
        monkeypatch.delattr(Random, name)


@pytest.mark.parametrize(
    "drill", [TagDrill(), RunningCountDrill(6, 20, Grouping.BOTH), TrueCountDrill(6)]
)
def test_questions_use_only_stable_draws(drill):
    indices = range(drill.question_count)
    assert len({drill.build_question(Attempt("a"), index) for index in indices}) == len(indices)


def test_answered_index_play_uses_only_stable_draws():
    rules = Rules(deck_count=1)
    drill = IndexPlayDrill(rules, compute_index_plays(rules), 6)
    for item_index in range(drill.item_count):
        question = drill.build_question(add_response(Attempt("a"), (item_index, 0)), 0)
        assert question.item_index == item_index
