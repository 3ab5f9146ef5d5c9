"""Server CPU for the chart and the calculator (goal: 5x the baseline for a new shoe's hand)."""

from random import Random

from game.cards import RANKS
from tests.support.benchmarking import BenchmarkClient, run_comparison

rng = Random(1)


def draw_hand_query():
    first, second, upcard = rng.choices(RANKS, k=3)
    return f"hand={first},{second}&dealer={upcard}"


def draw_shoe_query():
    """Six decks with up to half of each rank gone, so that no two requests share a shoe."""
    counts = [*(rng.randint(12, 24) for _ in range(9)), rng.randint(48, 96)]
    return f"shoe={','.join(map(str, counts))}"


# Each has a label, a function that returns the next URL, and the number of requests in a batch.
CASES = [
    ("hand, full shoe", lambda: f"/hand/?{draw_hand_query()}", 60),
    ("hand, new shoe", lambda: f"/hand/?{draw_hand_query()}&{draw_shoe_query()}", 60),
    ("chart, full shoe", lambda: f"/chart/?soft17={rng.choice(['hit', 'stand'])}", 40),
    ("chart, new shoe", lambda: f"/chart/?{draw_shoe_query()}", 2),
]


def run_benchmark():
    with run_comparison() as (server, report):
        client = BenchmarkClient(server)
        client.get_page("/chart/?soft17=hit")

        def report_gets(label, draw_url, suffix, request_count, is_htmx=False):
            def send_request(client):
                client.send_request("GET", draw_url() + suffix, is_htmx=is_htmx)

            report(label, client, send_request, request_count)

        for label, draw_url, request_count in CASES:
            report_gets(f"{label}, HTML", draw_url, "", request_count)
            report_gets(f"{label}, htmx", draw_url, "", request_count, is_htmx=True)
            report_gets(f"{label}, JSON", draw_url, "&format=json", request_count)
            if label.startswith("chart"):
                report_gets(f"{label}, CSV", draw_url, "&format=csv", request_count)
            else:
                report_gets(f"{label}, with the working", draw_url, "&working=on", 10)
