"""Server CPU for a step at the table (goals through htmx: 3x the baseline, or 6x with a count)."""

from random import Random

from tests.support.benchmarking import BenchmarkClient, build_repeated_step, run_comparison

QUERIES = {
    "fresh shoe": "",
    "penetration": "&penetration=75",
    "coach=count": "&penetration=75&coach=count",
}
rng = Random(1)


def start_game(client, query):
    client.get_page(f"/table/?chips=100000&rounds=200{query}")
    client.submit_action("start")


def build_random_step(query):
    """Moves are random, so that few grades come from a cache. A game's review is included."""

    def play_step(client):
        if not (client.page.moves or "deal" in client.page.buttons):
            start_game(client, query)
        client.submit_action(rng.choice(sorted(client.page.moves) or ["deal"]))

    return play_step


def run_benchmark():
    with run_comparison() as (server, report):
        for is_htmx, interface in [(True, "htmx"), (False, "plain form")]:
            client = BenchmarkClient(server, is_htmx)
            for label, query in QUERIES.items():
                start_game(client, query)
                report(f"table, {label}, {interface}", client, build_random_step(query))
            start_game(client, "")
            report(f"table, a chip, {interface}", client, build_repeated_step(client, "chip:25"))
