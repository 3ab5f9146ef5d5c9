"""The first page's weight, the start-up time, and each page's first and later requests."""

from statistics import median
from time import perf_counter

from tests.support.benchmarking import BenchmarkClient, build_get_cycle, run_comparison
from tests.support.pages import PAGE_URLS
from tests.support.server import open_url, run_server

MAX_FIRST_VISIT_COUNT = 5


def measure_start_seconds():
    start = perf_counter()
    with run_server() as (_, url):
        open_url(url, timeout=60).read()
        return perf_counter() - start


def run_benchmark():
    print(f"  command to first page: {median(measure_start_seconds() for _ in range(3)):.2f} s")
    with run_comparison() as (server, report):
        client = BenchmarkClient(server)
        for tag, attrs in client.get_page("/").tags:
            if tag in ("script", "link"):
                client.send_request("GET", attrs.get("src") or attrs["href"])
        print(f"  first page, with headers: {client.byte_count / 1000:.1f} kB")
        urls = [url for url in PAGE_URLS if not url.startswith(("/nowhere", "/rules"))]
        first_visits = {url: client.measure_cpu(build_get_cycle([url]), 1) for url in urls}
        for url in sorted(urls, key=first_visits.get, reverse=True)[:MAX_FIRST_VISIT_COUNT]:
            print(f"  first visit to {url}: {1e3 * first_visits[url]:.0f} ms")
        client.get_page("/")
        for _ in range(300):
            client.submit_action(min(client.page.moves, default="next"))
        for url in [
            "/",
            "/quiz/?seed=a",
            "/report/",
            "/table/",
            "/classroom/",
            "/guide/settlement/",
            "/guide/variants/",
        ]:
            report(url, client, build_get_cycle([url]), 25)
