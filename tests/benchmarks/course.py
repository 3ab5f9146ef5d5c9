"""Simulated learners in the course, and its steps (goals: a median of 250 decisions; 3x)."""

from random import Random
from statistics import median, quantiles

from game.rules import Pairing, Rules
from tests.support.benchmarking import BenchmarkClient, build_get_cycle, run_comparison
from tests.support.course_learners import Learner, draw_errors, take_course
from tests.support.rounds import build_decision
from trainer.strategy.chart import get_advice
from trainer.strategy.valuation import compute_strategy_edge

RULES = Rules(pairing=Pairing.VALUE, has_insurance=False)
LEARNER_COUNT = 200
OPTIONS_BY_LABEL = {
    "a third of the rules wrong, learns from 40%": {},
    "  and echoes a correction for 4 decisions": {"echo_length": 4},
    "  and guesses throughout those rules": {"is_guessing": True},
    "  and slips on 3% of all answers": {"slip_probability": 0.03},
}


def report_learners(label, options):
    counts, excess_edges, chart_edge = [], [], compute_strategy_edge(RULES, {})
    for seed in range(LEARNER_COUNT):
        rng = Random(seed)
        learner = Learner(draw_errors(RULES, rng), rng, learning_probability=0.4, **options)
        state, history = take_course(RULES, learner)
        counts.append(len(history))
        if state.position.is_complete(state.plan):
            moves = {
                cell: move for error in learner.errors.values() for cell, move in error.items()
            }
            excess_edges.append(compute_strategy_edge(RULES, moves) - chart_edge if moves else 0)
    print(
        f"  {label:46}{median(counts):7.0f}{quantiles(counts, n=10)[-1]:7.0f}"
        f"{len(excess_edges):10}{sum(map(bool, excess_edges)):14}{max(excess_edges) * 100:14.3f}",
        flush=True,
    )


def take_step(client):
    """Answers by the chart, and starts the course again at its end."""
    if "course" in client.page.data:
        client.get_page("/learn/")
    if client.page.moves:
        client.submit_action(get_advice(build_decision(*client.page.position, split="value")))
    else:
        client.submit_action("next" if "next" in client.page.buttons else "start")


def run_benchmark():
    print(f"  knows the chart: {len(take_course(RULES, Learner())[1])} decisions")
    print(
        f"  {LEARNER_COUNT} learners each".ljust(48),
        "median   90th  finished  a rule wrong  worst points",
    )
    for label, options in OPTIONS_BY_LABEL.items():
        report_learners(label, options)
    with run_comparison() as (server, report):
        for is_htmx, interface in [(True, "htmx"), (False, "plain form")]:
            client = BenchmarkClient(server, is_htmx)
            client.get_page("/learn/")
            report(f"a step of the course, {interface}", client, take_step, 90)
        for url in ("/learn/", "/learn/doubling/", "/learn/card/", "/learn/?format=json"):
            report(f"GET {url}", client, build_get_cycle([url]), 15)
