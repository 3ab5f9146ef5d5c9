"""CPU time of the solver, in a warm process."""

from copy import replace
from random import Random
from time import process_time

from game.cards import RANKS, normalize_rank
from game.moves import Decision, Move
from game.rules import DEFAULT_RULES, Rules, Soft17
from trainer.solver.composition import build_full_composition
from trainer.solver.distribution import compute_policy_distribution
from trainer.solver.evaluation import evaluate_decision
from trainer.solver.shoe_analysis import analyze_shoe
from trainer.solver.solution import build_solution, solve_rules
from trainer.solver.splits import find_drawing_pairs
from trainer.solver.tables import compute_hand_table
from trainer.strategy.cells import CELLS
from trainer.strategy.valuation import compute_strategy_edge


def report_time(label, function, argument_lists):
    """Prints the mean time per call, in the fastest of seven passes over `argument_lists`."""
    durations = []
    for _ in range(7):
        start = process_time()
        for arguments in argument_lists:
            function(*arguments)
        durations.append(process_time() - start)
    print(f"  {label:56}{min(durations) / len(argument_lists) * 1e3:8.2f} ms", flush=True)


def solve_uncached(rules):
    table = compute_hand_table(build_full_composition(rules.deck_count), rules.soft17)
    return build_solution(rules, analyze_shoe(table, find_drawing_pairs(rules)))


def deal_decisions(count):
    rng = Random(0)
    deals = [list(map(normalize_rank, rng.choices(RANKS, k=3))) for _ in range(count)]
    return [Decision(DEFAULT_RULES, tuple(ranks), upcard) for *ranks, upcard in deals]


def run_benchmark():
    for deck_count in (1, 2, 6, 8):
        for soft17 in Soft17:
            label = f"full solve, decks={deck_count} soft17={soft17}"
            report_time(label, solve_uncached, [(Rules(deck_count, soft17),)])

    solution, composition = solve_rules(DEFAULT_RULES), build_full_composition(6)
    new_rules = replace(DEFAULT_RULES, max_hand_count=3)
    report_time("new rules on a solved shoe", build_solution, [(new_rules, solution.analysis)])

    decisions = deal_decisions(300)
    for label, selection, shoe in [
        ("dealt hand, solved shoe", decisions, None),
        ("dealt hand, new shoe", decisions, composition),
        ("pair, new shoe", [decision for decision in decisions if decision.is_pair], composition),
    ]:
        report_time(label, evaluate_decision, [(decision, shoe) for decision in selection])

    for label, slug, move in [
        ("strategy's edge, a double differs", "h11v10", Move.HIT),
        ("strategy's edge, a hit or stand differs", "h13v2", Move.HIT),
    ]:
        strategy = {cell: move for cell in CELLS if cell.slug == slug}
        report_time(label, compute_strategy_edge, [(DEFAULT_RULES, strategy)])
    arguments = (DEFAULT_RULES, solution.policy)
    report_time("round distribution", compute_policy_distribution, [arguments])
