"""Server CPU for the counting drills (goal: 3x the baseline through htmx) and the index plays."""

from random import Random

from tests.benchmarks.lookups import draw_shoe_query
from tests.support.benchmarking import BenchmarkClient, build_get_cycle, run_comparison

NEW_DECK_COUNTS = (4, 5, 6, 7, 8)
rng = Random(1)


def build_drill_step(url):
    """Returns an operation that makes a random step, and restarts the drill with a new seed."""

    def play_step(client):
        if not client.page.buttons:
            client.get_page(f"{url}&seed={rng.randrange(10**6)}")
        actions = sorted(client.page.buttons)
        action = "turn" if "turn" in actions else rng.choice(actions)
        count = str(rng.randint(-5, 5))
        client.submit_action(action, running_count=count, true_count=count, decks_left="3")

    return play_step


def report_new_rule_sets(client):
    seconds = solve_seconds = 0
    for deck_count in NEW_DECK_COUNTS:
        index_url = f"/count/indices/?format=json&decks={deck_count}&soft17=hit"
        chart_urls = [f"/chart/?format=json&{draw_shoe_query()}" for _ in range(4)]
        seconds += client.measure_cpu(build_get_cycle([index_url]), 1)
        solve_seconds += client.measure_cpu(build_get_cycle(chart_urls), len(chart_urls))
    milliseconds, ratio = 1e3 * seconds / len(NEW_DECK_COUNTS), seconds / solve_seconds
    print(f"  index plays, a new rule set: {milliseconds:.0f} ms, {ratio:.1f} solves")


def run_benchmark():
    with run_comparison() as (server, report):
        client = BenchmarkClient(server)
        report_new_rule_sets(client)
        client.send_request("GET", "/count/indices/?format=json")
        client.get_page("/count/?solved=12")
        for url in ("/count/indices/?format=json", "/count/indices/", "/count/"):
            report(url, client, build_get_cycle([url]), 20, 4)
        for is_htmx, interface in [(True, "htmx"), (False, "plain form")]:
            for stage in ("why/?", "running/?", "true/?", "plays/?", "plays/?play_count=18"):
                client = BenchmarkClient(server, is_htmx)
                client.get_page(f"/count/{stage}&seed=a")
                report(f"{stage}, {interface}", client, build_drill_step(f"/count/{stage}"), 60, 4)
