"""A learner's step time beside idle connections, and the real request timeout."""

import socket
import time
from contextlib import ExitStack

from tests.load.servers import create_fast_client, run_site
from tests.load.visitors import PracticePlayer

CONNECTION_COUNT = 400  # of each kind; a worker has as many threads
MAX_VISIT_MILLISECONDS = 500
REQUEST_TIMEOUT_SECONDS = 10
_HEAD = "/healthz HTTP/1.1\r\nHost: localhost\r\n"
IDLE_DATA = {
    "answered but unclosed": f"GET {_HEAD}Connection: close\r\n\r\n",
    "silent": "",
    "incomplete body": f"POST {_HEAD}Content-Length: 9\r\n\r\naction",
    "incomplete head": f"GET {_HEAD}",
}


def check_limits(report):
    with run_site(worker_count=1) as site, ExitStack() as stack:
        for kind, data in IDLE_DATA.items():
            for _ in range(CONNECTION_COUNT):
                connection = socket.create_connection(("127.0.0.1", site.port), timeout=20)
                stack.enter_context(connection).sendall(data.encode())
            connect_time = time.monotonic()
            time.sleep(1)  # for the server to answer those that sent a request
            slowest = max(_time_visit(site) for _ in range(10))
            description = f"A page and a step beside {CONNECTION_COUNT} more, {kind}"
            report.record_check(description, slowest < MAX_VISIT_MILLISECONDS, f"{slowest:.0f} ms")

        is_closed, seconds = connection.recv(1) == b"", time.monotonic() - connect_time
        report.record_check(
            f"An incomplete request is closed after {REQUEST_TIMEOUT_SECONDS} s",
            is_closed and abs(seconds - REQUEST_TIMEOUT_SECONDS) < 2,
            f"{seconds:.1f} s",
        )


def _time_visit(site):
    """Returns the milliseconds for a new connection, a page and a step."""
    start_time, player = time.monotonic(), PracticePlayer(create_fast_client(site), lambda: "/")
    player.start_visit()
    player.take_step()
    return 1000 * (time.monotonic() - start_time)
