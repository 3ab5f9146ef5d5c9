"""Idle, incomplete and malformed requests, under gunicorn and under waitress."""

import json
import resource
import select
import socket
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from urllib.request import Request

import pytest

from blackjack_site.server.listener import create_listener
from blackjack_site.server.wsgi_adapter import WsgiAdapter
from tests.support.form_client import Page
from tests.support.server import build_patched_command, open_connection, open_url, run_server
from trainer.strategy.cells import CELLS

RUNNER_PATCHES = {
    "gunicorn": "",
    "waitress": (
        "import signal, sys; signal.signal(signal.SIGTERM, lambda *_: sys.exit())\n"
        "serve.run_gunicorn = lambda listener, _: serve.run_waitress(listener)"
    ),
}
HEALTH_HEAD = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n"
POST_HEAD = b"POST /healthz HTTP/1.1\r\nHost: localhost\r\n"
IDLE_DATA = {
    "silent": b"",
    "incomplete head": HEALTH_HEAD,
    "incomplete body": POST_HEAD + b"Content-Length: 9\r\n\r\naction",
    "incomplete chunked body": POST_HEAD + b"Transfer-Encoding: chunked\r\n\r\n9\r\naction",
    "keep-alive": HEALTH_HEAD + b"\r\n",
    "answered but unclosed": HEALTH_HEAD + b"Connection: close\r\n\r\n",
}


def run_with_timeout(runner, timeout):
    patch = f"from blackjack_site.server import limits; limits.REQUEST_TIMEOUT_SECONDS = {timeout}"
    return run_server(build_patched_command(f"{patch}\n{RUNNER_PATCHES[runner]}"))


def read_response(connection):
    response = HTTPResponse(connection)
    response.begin()
    response.read()
    return response


@pytest.fixture(scope="module", params=RUNNER_PATCHES)
def runner(request):
    return request.param


@pytest.fixture(scope="module")
def url(runner):
    """The timeout is long, so that no test can pass by waiting for it."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft_limit, 1024), hard_limit))
    with run_with_timeout(runner, 600) as (_, url):
        yield url


def test_runner_serves_the_site(runner, url):
    response = open_url(f"{url}/hand/?hand=A,7&dealer=9&format=json", timeout=60)
    assert (response.headers["Server"], json.load(response)["advice"]) == (runner, "hit")


def test_link_to_every_cell_is_served(url):
    cells = ".".join(cell.slug for cell in CELLS)
    assert open_url(f"{url}/?cells={cells}", timeout=60).status == 200


@pytest.mark.parametrize("kind", IDLE_DATA)
def test_more_idle_connections_than_threads_do_not_block_a_request(url, kind):
    with ExitStack() as stack:
        for _ in range(520):
            stack.enter_context(open_connection(url, IDLE_DATA[kind]))
        assert open_url(f"{url}/healthz", timeout=30).status == 200


def test_connection_without_a_complete_request_is_closed_at_the_timeout(runner):
    with run_with_timeout(runner, 0.5) as (_, url), ExitStack() as stack:
        open_url(f"{url}/healthz", timeout=60)
        silent, incomplete_body, trickling = (
            stack.enter_context(open_connection(url, IDLE_DATA[kind]))
            for kind in ("silent", "incomplete body", "incomplete head")
        )
        with pytest.raises(ConnectionError):
            for _ in range(300):
                trickling.sendall(b"X")
                select.select([trickling], [], [], 0.1)
        assert (silent.recv(1), incomplete_body.recv(1)) == (b"", b"")


def test_fragmented_request_and_its_successor_are_answered(url):
    with open_connection(url) as connection:
        for fragment in (POST_HEAD, b"content-LENGTH: 3\r\n\r", b"\na="):
            connection.sendall(fragment)
            assert select.select([connection], [], [], 0.05)[0] == []
        connection.sendall(b"b" + HEALTH_HEAD)
        assert read_response(connection).status == 200
        connection.sendall(b"\r\n")
        assert read_response(connection).status == 200


@pytest.mark.parametrize(
    ("data", "expected_status"),
    [
        (HEALTH_HEAD + b"Cookie: a=" + b"b" * 14_000 + b"\r\n\r\n", 200),
        (HEALTH_HEAD + b"Cookie: a=" + b"b" * 300_000, 431),
        (b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1000000\r\n\r\n", 413),
    ],
    ids=["four sessions", "unterminated head", "unsent body"],
)
def test_large_request_is_answered_without_waiting_for_its_end(url, data, expected_status):
    with open_connection(url) as connection:
        with suppress(ConnectionError):  # the server may close before all of `data` is sent
            connection.sendall(data)
        assert read_response(connection).status == expected_status


@pytest.mark.parametrize(
    "content_type",
    ["a/b; charset=hex", "a/b; charset=undefined", "a/b; x*=unknown''%41", "a/" + "b" * 12_000],
    ids=lambda content_type: content_type[:24],
)
def test_content_type_does_not_change_how_a_request_is_read(url, content_type):
    headers = {"Content-Type": content_type}
    request = Request(f"{url}/hand/?hand=A%2C7&dealer=9&format=json", headers=headers)
    assert json.load(open_url(request, timeout=30))["advice"] == "hit"


@pytest.mark.parametrize("header", ["SCRIPT_NAME", "PATH_INFO", "SCRIPT_URL", "X-Forwarded-Prefix"])
def test_request_header_does_not_change_links(url, header):
    expected = Page(open_url(f"{url}/guide/", timeout=30).read().decode()).links
    response = open_url(Request(f"{url}/guide/", headers={header: "/guide"}), timeout=30)
    assert "/guide/basics/" in expected
    assert Page(response.read().decode()).links == expected


def test_connection_made_before_the_server_starts_has_nagle_disabled():
    with (
        create_listener("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as connection,
    ):
        assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_multipart_boundary_reaches_application():
    content_type = "multipart/form-data; boundary=--a1"
    adapter = WsgiAdapter(lambda environ, _: environ["CONTENT_TYPE"], "")
    environ = {"PATH_INFO": "/", "REQUEST_METHOD": "GET"}
    assert adapter(environ | {"CONTENT_TYPE": f"{content_type}; charset=hex"}, None) == content_type
