"""One learner's step time beside the requests that cost the server most."""

import random
import time
from statistics import median, quantiles
from urllib.parse import urlencode

import gevent

from tests.load.servers import create_fast_client, run_site
from tests.load.visitors import PracticePlayer, Reader

MAX_SLOWDOWN = 3  # of the median step
RULE_VALUES = {
    "decks": range(1, 9),
    "soft17": ["stand", "hit"],
    "das": ["on", "off"],
    "double": ["any", "9-11", "10-11"],
    "hands": [2, 3, 4],
    "hole": ["peek", "european", "obo"],
    "rsa": ["off", "on"],
    "hsa": ["off", "on"],
    "payout": ["3:2", "7:5", "6:5", "1:1"],
}


def generate_rules_query():
    return urlencode({name: random.choice(values) for name, values in RULE_VALUES.items()})


def generate_shoe_query():
    counts = [*(random.randint(12, 24) for _ in range(9)), random.randint(48, 96)]
    return f"shoe={','.join(map(str, counts))}"


# By workload: the number of concurrent clients, and the URL of a request.
WORKLOADS = {
    "20 simulations": (20, lambda: "/classroom/simulation/?hand=8,8&dealer=6&trials=1000000"),
    "charts of new shoes": (1, lambda: f"/chart/?{generate_shoe_query()}"),
    "hands on new shoes": (1, lambda: f"/hand/?hand=8,8&dealer=6&{generate_shoe_query()}"),
    "charts of new rules": (1, lambda: f"/chart/?{generate_rules_query()}"),
}


def check_heavy_work(report):
    for name, (client_count, generate_url) in WORKLOADS.items():
        # One worker, so that the learner is certain to share it with the workload.
        with run_site(worker_count=1) as site:
            player = PracticePlayer(create_fast_client(site), lambda: "/")
            idle_median = median(_time_steps(player, seconds=2))
            readers = [Reader(create_fast_client(site), generate_url) for _ in range(client_count)]
            greenlets = [gevent.spawn(_repeat_steps, reader) for reader in readers]
            try:
                durations = _time_steps(player, seconds=6)
                has_failed = any(greenlet.dead for greenlet in greenlets)
            finally:
                gevent.killall(greenlets)
        slowdown = median(durations) / idle_median
        figure = (
            f"{slowdown:.1f}x: median {median(durations):.1f} ms, idle {idle_median:.1f} ms, "
            f"p95 {quantiles(durations, n=20)[-1]:.0f} ms"
        )
        description = f"A step beside {name}, within {MAX_SLOWDOWN}x"
        report.record_check(description, slowdown <= MAX_SLOWDOWN and not has_failed, figure)


def _repeat_steps(visitor):
    while True:
        visitor.take_step()


def _time_steps(player, seconds):
    """Returns the duration of each step in milliseconds."""
    deadline, durations = time.monotonic() + seconds, []
    while (start_time := time.monotonic()) < deadline:
        player.take_step()
        durations.append(1000 * (time.monotonic() - start_time))
        time.sleep(random.uniform(0.01, 0.05))
    return durations
