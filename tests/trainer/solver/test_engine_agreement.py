"""Plays every possible round of a small shoe through the engine, so agreement is exact."""

from copy import replace
from functools import cache

import pytest
from msgspec import Struct

from game.cards import Card
from game.moves import Move, get_legal_moves
from game.round import deal_round
from game.settlement import compute_profit
from tests.support.rounds import build_rules
from trainer.solver.composition import COMPOSITION_RANKS
from trainer.solver.evaluation import evaluate_decision
from trainer.solver.solution import solve_rules
from trainer.strategy.cells import Cell, Row, Section


class ScriptExhaustedError(Exception):
    pass


class ScriptedShoe(Struct, frozen=True):
    ranks: tuple[str, ...]

    def draw_card(self):
        if not self.ranks:
            raise ScriptExhaustedError
        return Card(self.ranks[0]), ScriptedShoe(self.ranks[1:])

    def take_cards(self, requested):
        return (), self


def compute_mean_profit(step, counts, choose_move, ranks=()):
    """Averages over every draw from `counts`. `step(shoe)` returns the round at its next stop."""
    try:
        round_ = step(ScriptedShoe(ranks))
    except ScriptExhaustedError:
        return sum(
            count
            * compute_mean_profit(step, counts | {rank: count - 1}, choose_move, (*ranks, rank))
            for rank, count in counts.items()
            if count
        ) / sum(counts.values())
    if round_.is_over:
        return float(compute_profit(round_))
    move = choose_move(round_.decision)
    return compute_mean_profit(
        lambda shoe: replace(round_, shoe=shoe).play_move(move), counts, choose_move
    )


def compute_engine_edge(rules, counts, choose_move):
    return -compute_mean_profit(lambda shoe: deal_round(rules, shoe), counts, cache(choose_move))


def build_composition(counts):
    return tuple(counts.get(rank, 0) for rank in COMPOSITION_RANKS)


ACES_AND_SIXES = {"A": 5, "6": 3, "10": 13}
EIGHTS = {"A": 2, "8": 5, "10": 11}
ELEVENS = {"A": 1, "5": 2, "6": 2, "9": 15}
CASES = [
    (ACES_AND_SIXES, {"hands": 3, "rsa": "on", "payout": "7:5"}),
    (ACES_AND_SIXES, {"hands": 3, "hsa": "on", "soft17": "hit", "hole": "obo"}),
    (EIGHTS, {"surrender": "on", "payout": "1:1"}),
    (EIGHTS, {"hands": 3, "hole": "european", "surrender": "early10", "rsa": "on", "hsa": "on"}),
    (EIGHTS, {"hole": "obo", "surrender": "early", "das": "off"}),
    (ELEVENS, {"hands": 2, "hole": "european", "double": "10-11"}),
]


@pytest.mark.parametrize(("counts", "url_values"), CASES)
def test_chart_edge_equals_engine_mean(counts, url_values):
    rules = build_rules(insurance="off", **url_values)
    solution = solve_rules(rules, build_composition(counts))

    def choose_chart_move(decision):
        legal_moves = get_legal_moves(decision)
        total_row = Row(Section.SOFT if decision.is_soft else Section.HARD, str(decision.total))
        row = Row(Section.PAIRS, decision.ranks[0]) if Move.SPLIT in legal_moves else total_row
        moves = (*solution.get_moves(Cell(row, decision.upcard).array_index), Move.STAND)
        return next(move for move in moves if move in legal_moves)

    expected = compute_engine_edge(rules, counts, choose_chart_move)
    assert solution.edge.chart == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize(("counts", "url_values"), CASES)
def test_best_move_edge_equals_engine_mean(counts, url_values):
    rules = build_rules(insurance="off", **url_values | {"hands": 2})
    composition = build_composition(counts)
    expected = compute_engine_edge(
        rules, counts, lambda decision: evaluate_decision(decision, composition).best_move
    )
    assert solve_rules(rules, composition).edge.perfect == pytest.approx(expected, abs=1e-12)
