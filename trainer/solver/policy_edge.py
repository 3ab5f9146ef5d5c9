"""The exact house edge of any total-dependent strategy."""

import threading
from copy import replace

import numpy as np

from game.rules import Rules
from trainer.solver.hands import ALL_CARDS, CARDS
from trainer.solver.policy import Policy, compute_policy_edge
from trainer.solver.rows import PAIR_ROW_OFFSET
from trainer.solver.shoe_analysis import compute_opening_returns
from trainer.solver.solution import solve_rules
from trainer.solver.split_hands import list_split_hands
from trainer.solver.splits import compute_split_returns, find_drawing_pairs
from trainer.solver.values import HIT, SPLIT

_evaluation_lock = threading.Lock()  # concurrent evaluations would add up their peak memory


def evaluate_policy(rules: Rules, policy: Policy) -> float:
    analysis = solve_rules(rules).analysis
    table, split_returns = analysis.table, analysis.chart_split_returns
    row_hits = policy.fallback_moves == HIT

    # Split hands are recomputed only where they occur and hit differently from the chart.
    is_changed = (row_hits != analysis.row_hits)[4:PAIR_ROW_OFFSET].any(axis=0)  # [upcard]
    is_split = policy.choose_first_moves(rules, 1)[CARDS, CARDS] == SPLIT  # [pair, upcard]
    is_stale = is_split & is_changed & np.array(find_drawing_pairs(rules))[:, None]
    (upcards,) = is_stale.any(axis=0).nonzero()
    if len(upcards):
        hits = policy.get_hits(list_split_hands(ALL_CARDS).graph.hands)[:, upcards]
        stale_table, is_stale = table.select_columns(upcards), is_stale[:, upcards]
        with _evaluation_lock:
            (returns,) = compute_split_returns(stale_table, ALL_CARDS, is_stale, [hits])
        hit = split_returns.hit.copy()
        hit[..., upcards] = np.where(is_stale[:, None, None], returns.hit, hit[..., upcards])
        split_returns = replace(split_returns, hit=hit)
    opening_returns = compute_opening_returns(table, row_hits)
    return compute_policy_edge(rules, policy, opening_returns, split_returns)
