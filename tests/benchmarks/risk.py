"""The risk page (goals: 10x the baseline, two solves at worst), simulation and worksheet."""

from random import Random
from time import process_time

from game.cards import Card
from game.moves import Move
from game.round import Opening
from game.rules import DEFAULT_RULES
from tests.support.benchmarking import BenchmarkClient, build_get_cycle, run_comparison
from trainer.modes.simulation import Experiment, Sample, simulate_batch
from trainer.text.card_parsing import parse_cards

COSTLIEST_URL = "/risk/?chips=1000000&bet=1&rounds=4999&payout=6:5"
SIMULATED_ROUND_COUNT = 10_000


def report_risk_page(server, report):
    client, rng = BenchmarkClient(server), Random(1)
    # More sessions than any cache holds.
    urls = [f"/risk/?chips={rng.randint(100, 1000)}&bet={rng.randint(1, 25)}" for _ in range(600)]
    client.get_page(urls[0])
    report("200 rounds, whole page", client, build_get_cycle(urls), 30)
    report("200 rounds, htmx", client, build_get_cycle(urls, is_htmx=True), 30)
    report("200 rounds, JSON", client, build_get_cycle([f"{url}&format=json" for url in urls]), 30)
    varied_urls = [f"{url}&rounds={rng.randint(150, 250)}" for url in urls]
    report("150 to 250 rounds, htmx", client, build_get_cycle(varied_urls, is_htmx=True), 30)
    finest_urls = [f"{url}&payout=6:5&surrender=on" for url in urls]
    client.get_page(finest_urls[0])
    report("200 rounds, 6:5 with surrender", client, build_get_cycle(finest_urls), 30)

    def measure_mean(urls):
        return client.measure_cpu(build_get_cycle(urls), len(urls))

    solve_seconds = measure_mean([f"/chart/?format=json&decks={count}" for count in (4, 5, 7)])
    for label, (query, deck_counts) in {
        "6:5, solved rules": ("", (4, 5, 7)),
        "6:5, unsolved rules": ("", (2, 3, 8)),
        "6:5 with surrender, unsolved rules": ("&surrender=on&soft17=hit", (4, 5, 7)),
    }.items():
        seconds = measure_mean([f"{COSTLIEST_URL}{query}&decks={count}" for count in deck_counts])
        ratio = seconds / solve_seconds
        print(f"  4,999 rounds, {label}: {seconds * 1e3:.0f} ms, {ratio:.2f} solves")


def report_simulation_rate():
    for hand, upcard, move in [("10,6", "10", "stand"), ("A,2", "7", "hit"), ("8,8", "6", "split")]:
        opening = Opening(parse_cards(hand), Card(upcard))
        experiment = Experiment(DEFAULT_RULES, opening, Move(move), "benchmark")
        sample = simulate_batch(experiment, Sample(), 100)
        first_count, start = sample.round_count, process_time()
        while sample.round_count < SIMULATED_ROUND_COUNT:
            sample = simulate_batch(experiment, sample, SIMULATED_ROUND_COUNT)
        rate = (sample.round_count - first_count) / (process_time() - start)
        print(f"  simulated rounds a second, {move} {hand} against {upcard}: {rate:,.0f}")


def run_benchmark():
    with run_comparison() as (server, report):
        report_risk_page(server, report)
        client = BenchmarkClient(server)
        urls = ["/classroom/simulation/?hand=10,6&dealer=10&trials=1"]
        client.get_page(urls[0])
        report("simulation, one round, htmx", client, build_get_cycle(urls, is_htmx=True), 30)
        urls = ["/classroom/worksheet/?calculations=3"]
        report("worksheet, 20 hands and 3 calculations", client, build_get_cycle(urls), 10)
    report_simulation_rate()
