"""For "Everyone plays it": deals each voter a separate round, and pools the results by move."""

from collections import defaultdict
from decimal import Decimal

from msgspec import Struct

from game.dealing import RoundSource
from game.moves import Decision, Move
from game.round import Round
from game.settlement import compute_profit, settle_round
from trainer.learning.openings import build_opening
from trainer.modes.slides import build_insurance_source
from trainer.solver.evaluation import evaluate_decision
from trainer.strategy.chart import get_advice


class PooledMove(Struct, frozen=True):
    move: Move
    win_count: int
    push_count: int
    loss_count: int
    mean_profit: float
    exact_value: float


def deal_position(decision: Decision, shuffle_key: str) -> Round:
    """Returns a round that is at `decision`, which must not follow a split."""
    opening = build_opening(decision.ranks, decision.upcard)
    if decision.is_insurance:
        return build_insurance_source(decision.rules, shuffle_key, opening).deal_round(1)
    return RoundSource(decision.rules, shuffle_key).deal_round(1, opening=opening)


def play_voter_round(decision: Decision, move: Move, shuffle_key: str, voter_id: str) -> Round:
    """Plays `move`, and then the chart."""
    round_ = deal_position(decision, f"{shuffle_key}:{voter_id}").play_move(move)
    while round_.decision:
        round_ = round_.play_move(get_advice(round_.decision))
    return round_


def compute_result(decision: Decision, round_: Round) -> Decimal:
    """Returns the profit that `decision` is valued by: for insurance, the side bet's alone."""
    if not decision.is_insurance:
        return compute_profit(round_)
    return settle_round(round_)[-1].profit if round_.wager.insurance else Decimal(0)


def pool_results(
    decision: Decision, choice_by_voter: dict[str, str], shuffle_key: str
) -> list[PooledMove]:
    """Returns each move that has a vote, with the highest exact value first."""
    profits_by_move = defaultdict(list)
    for voter_id, choice in choice_by_voter.items():
        round_ = play_voter_round(decision, Move(choice), shuffle_key, voter_id)
        profits_by_move[Move(choice)].append(float(compute_result(decision, round_)))
    values = evaluate_decision(decision).values
    pooled_moves = [
        PooledMove(
            move,
            sum(profit > 0 for profit in profits),
            profits.count(0),
            sum(profit < 0 for profit in profits),
            sum(profits) / len(profits),
            values[move],
        )
        for move, profits in profits_by_move.items()
    ]
    return sorted(pooled_moves, key=lambda pooled: -pooled.exact_value)


def choose_compared_moves(pooled_moves: list[PooledMove]) -> list[Move]:
    """Returns the best move of `pooled_moves`, and the other move that the results favour most."""
    alternatives = sorted(pooled_moves[1:], key=lambda pooled: -pooled.mean_profit)
    return [pooled.move for pooled in (*pooled_moves[:1], *alternatives[:1])]
