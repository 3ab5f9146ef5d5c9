"""Measures a worker's CPU time per request, as a ratio to a bare Django view."""

import gzip
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from itertools import cycle
from urllib.parse import urlencode

import psutil

from tests.support.form_client import Page
from tests.support.server import COMMAND, run_server


class BenchmarkClient:
    """Uses one keep-alive connection. A redirect and its target count as one request."""

    def __init__(self, server, is_htmx=True):
        self.process, url = server
        self.connection = HTTPConnection(url.removeprefix("http://"), timeout=60)
        self.cookies, self.is_htmx, self.page = SimpleCookie(), is_htmx, None
        self.request_count = self.byte_count = 0

    def get_page(self, url):
        self.page = Page(self.send_request("GET", url).decode())
        return self.page

    def submit_action(self, action, **fields):
        url, body = self.page.build_submission(action, **fields)
        self.page = Page(self.send_request("POST", url, urlencode(body), self.is_htmx).decode())
        assert "nothing changed" not in self.page.html
        assert "changed nothing" not in self.page.html
        return self.page

    def send_request(self, method, url, body=None, is_htmx=False):
        headers = {
            "Accept-Encoding": "gzip, br",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            **({"HX-Request": "true"} if is_htmx else {}),
        }
        self.connection.request(method, url, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        self.byte_count += len(content) + len(str(response.headers))
        for header in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(header)
        if response.status in (302, 303):
            return self.send_request("GET", response.headers["Location"], is_htmx=is_htmx)
        assert response.status in (200, 204), (url, response.status)
        self.request_count += 1
        is_gzip = response.headers["Content-Encoding"] == "gzip"
        return gzip.decompress(content) if is_gzip else content

    def measure_cpu(self, operation, request_count):
        """Returns the worker's CPU seconds per request, repeating `operation(self)`."""
        (worker,) = psutil.Process(self.process.pid).children()
        self.connection.close()  # the server may have closed it while it was idle
        first_count, start = self.request_count, sum(worker.cpu_times()[:2])
        while self.request_count < first_count + request_count:
            operation(self)
        return (sum(worker.cpu_times()[:2]) - start) / (self.request_count - first_count)


@contextmanager
def run_comparison():
    """Yields a one-worker server, and `report(label, client, operation)`, which prints a ratio."""
    with (
        run_server([*COMMAND, "--workers", "1"]) as server,
        run_server([sys.executable, "-m", "tests.support.baseline_server"]) as baseline_server,
    ):
        baseline = BenchmarkClient(baseline_server)
        baseline.get_page("/")

        def report(label, client, operation, request_count=60, batch_count=8):
            # The batches alternate, so that a change in the machine's speed affects both sides.
            batches = [
                (
                    client.measure_cpu(operation, request_count),
                    baseline.measure_cpu(lambda client: client.submit_action("hit"), 100),
                )
                for _ in range(batch_count)
            ]
            seconds, baseline_seconds = map(sum, zip(*batches, strict=True))
            milliseconds, ratio = seconds / batch_count * 1e3, seconds / baseline_seconds
            print(f"  {label:56}{milliseconds:8.2f} ms{ratio:7.1f}x", flush=True)

        yield server, report


def build_repeated_step(client, action):
    """Returns an operation that submits `action` from the client's current page and cookies."""
    page, cookies = client.page, {name: each.value for name, each in client.cookies.items()}

    def repeat_step(client):
        client.page, client.cookies = page, SimpleCookie(cookies)
        client.submit_action(action)

    return repeat_step


def build_get_cycle(urls, is_htmx=False):
    """Returns an operation that requests the next of `urls`."""
    urls = cycle(urls)
    return lambda client: client.send_request("GET", next(urls), is_htmx=is_htmx)
