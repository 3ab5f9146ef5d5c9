"""Server CPU for a step of practice or the quiz (goal: 3x the baseline through htmx)."""

from random import Random

from tests.support.benchmarking import BenchmarkClient, build_repeated_step, run_comparison

FOUR_HANDS_URL = "/?cards=8,6,8,10,8,8,2,3,10,9,10,10"
rng = Random(1)


def play_random_step(client):
    """Moves are random, so that few grades come from a cache."""
    client.submit_action(rng.choice(sorted(client.page.moves) or ["next"]))


def answer_quiz_question(client):
    if not client.page.moves:
        client.get_page("/quiz/?length=100")
    play_random_step(client)


def run_benchmark():
    with run_comparison() as (server, report):
        for is_htmx, interface in [(True, "htmx"), (False, "plain form")]:
            client = BenchmarkClient(server, is_htmx)
            client.get_page("/?hand=9,3&dealer=7")
            step = build_repeated_step(client, "stand")
            report(f"practice, first hand, {interface}", client, step)
            client.get_page(FOUR_HANDS_URL)
            for move in ["split"] * 3 + ["double", "stand", "stand"]:
                client.submit_action(move)
            step = build_repeated_step(client, "stand")
            report(f"practice, four split hands, {interface}", client, step)
            client.get_page("/")
            report(f"practice, random play, {interface}", client, play_random_step)
            client.get_page("/?play=opening")
            for _ in range(2000):
                play_random_step(client)
            report(f"openings only, after 2,000 steps, {interface}", client, play_random_step)
            client.get_page("/quiz/?length=100")
            report(f"quiz, random play, {interface}", client, answer_quiz_question)
            for length in (20, 100):
                client.get_page(f"/quiz/?length={length}")
                for _ in range(length - 1):
                    play_random_step(client)
                step = build_repeated_step(client, "stand")
                report(f"last step of a quiz of {length}, {interface}", client, step, 15)
