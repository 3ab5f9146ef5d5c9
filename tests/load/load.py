"""300 visitors in every mode, and then more until the server is slow."""

from tests.load.population import format_response_times, get_p95, run_population
from tests.load.servers import run_site
from tests.load.visitors import MODES, Reader

VISITOR_COUNT = 300
LARGER_VISITOR_COUNTS = (600, 900, 1200, 1800)
MAX_P95_MILLISECONDS = 100


def check_load(report):
    with run_site() as site, run_population(site) as population:
        population.measure_load(VISITOR_COUNT, seconds=3)  # includes each worker's first solves
        statistics, summary = population.measure_load(VISITOR_COUNT, seconds=25)
        description = f"{VISITOR_COUNT} visitors, p95 under {MAX_P95_MILLISECONDS} ms"
        report.record_check(description, get_p95(statistics.total) < MAX_P95_MILLISECONDS, summary)
        for mode, (_, visitor_class, _) in MODES.items():
            entry = statistics.get(mode, "GET" if visitor_class is Reader else "POST")
            figure = f"{entry.num_requests} requests, {format_response_times(entry)}"
            report.record_check(f"  {mode}", entry.num_requests, figure)
        description = "No error, and no lost or doubled step"
        report.record_check(description, not population.errors, population.format_errors())

        for visitor_count in LARGER_VISITOR_COUNTS:
            statistics, summary = population.measure_load(visitor_count, seconds=6)
            report.print_figure(f"{visitor_count:,} visitors", summary)
            if get_p95(statistics.total) > MAX_P95_MILLISECONDS:
                break
        description = "No wrong response at any size"
        is_correct = not population.has_wrong_response
        report.record_check(description, is_correct, population.format_errors())
