"""One worker's resident size, after streams of new rules and shoes and after steps in each mode."""

import time

from gevent.pool import Pool

from tests.load.heavy import generate_rules_query, generate_shoe_query
from tests.load.servers import create_fast_client, run_site
from tests.load.visitors import MODES, Reader, create_visitor

MAX_MEGABYTES = 200
MAX_GROWTH = 0.03  # between the last two batches of steps
STREAM_SECONDS = 8
STREAMS = {
    "charts of new rules": lambda: f"/chart/?{generate_rules_query()}",
    "charts of new shoes": lambda: f"/chart/?{generate_shoe_query()}",
    "risk pages of new rules": lambda: f"/risk/?{generate_rules_query()}",
    "longest risk pages": lambda: f"/risk/?rounds=4999&{generate_rules_query()}",
    "index pages of new rules": lambda: f"/count/indices/?{generate_rules_query()}",
}
BATCH_COUNT = 3
VISIT_STEP_COUNT = 20


def check_memory(report):
    with run_site(worker_count=1) as site:
        (worker,) = site.workers

        def check_size(description):
            megabytes = worker.memory_info().rss / 1e6
            description = f"{description}, within {MAX_MEGABYTES} MB"
            report.record_check(description, megabytes <= MAX_MEGABYTES, f"{megabytes:.1f} MB")
            return megabytes

        def complete_visit(mode):
            visitor = create_visitor(mode, create_fast_client(site))
            for _ in range(VISIT_STEP_COUNT):
                visitor.take_step()
            visitor.client.client.close()

        check_size("A new worker")
        for name, generate_url in STREAMS.items():
            reader = Reader(create_fast_client(site), generate_url)
            deadline, request_count = time.monotonic() + STREAM_SECONDS, 0
            while time.monotonic() < deadline:
                reader.take_step()
                request_count += 1
            check_size(f"After {request_count:,} {name}")

        visits, sizes = [mode for mode, (weight, *_) in MODES.items() for _ in range(weight)], []
        for batch_number in range(1, BATCH_COUNT + 1):
            Pool(8).map(complete_visit, visits)
            sizes.append(
                check_size(f"After {batch_number * len(visits) * VISIT_STEP_COUNT:,} steps")
            )
        growth = sizes[-1] / sizes[-2] - 1
        description = f"The last batch adds at most {MAX_GROWTH:.0%}"
        report.record_check(description, growth <= MAX_GROWTH, f"{growth:+.1%}")
