"""Serving under the path of BLACKJACK_PUBLIC_URL."""

from urllib.request import Request

import pytest

from blackjack_site.server.wsgi_adapter import WsgiAdapter
from tests.support.form_client import Page
from tests.support.server import COMMAND, open_url, run_server


@pytest.mark.parametrize(
    ("prefix", "path", "expected"),
    [
        ("", "/quiz/", "/quiz/"),
        ("/cards", "/cards/quiz/", "/quiz/"),
        ("/cards", "/quiz/", "/quiz/"),
        ("/cards", "/cardshark/", "/cardshark/"),
        ("/quiz", "/quiz/", "/quiz/"),
        ("/quiz", "/quiz/quiz/", "/quiz/"),
        ("/quiz", "/", "/"),
        ("/guide", "/guide/basics/", "/guide/basics/"),
        ("/q", "/q/abc", "/q/abc"),
    ],
)
def test_prefix_is_removed_unless_the_path_is_a_route(prefix, path, expected):
    adapter = WsgiAdapter(lambda environ, _: environ["PATH_INFO"], prefix)
    assert adapter({"REQUEST_METHOD": "GET", "PATH_INFO": path}, None) == expected


@pytest.mark.parametrize(("prefix", "warning_count"), [("", 0), ("/cards", 0), ("/quiz", 1)])
def test_prefix_that_is_also_a_route_logs_a_warning(prefix, warning_count, caplog):
    WsgiAdapter(None, prefix)
    assert caplog.text.count("The proxy must remove it") == warning_count


def test_links_cookies_and_static_files_stay_under_the_prefix():
    command, public_url = [*COMMAND, "--workers", "1"], "https://example.org/cards/"
    with run_server(command, BLACKJACK_PUBLIC_URL=public_url) as (_, url):
        response = open_url(Request(f"{url}/", headers={"Host": "example.org"}), timeout=60)
        page = Page(response.read().decode())
        assert {link.split("/")[1] for link in page.links if link[0] != "#"} == {"cards"}
        assert {"Path=/cards/", "Secure"} <= set(response.headers["Set-Cookie"].split("; "))
        script_path = next(attributes["src"] for tag, attributes in page.tags if tag == "script")
        script_url = url.removesuffix("/cards") + script_path
        headers = open_url(Request(script_url, headers={"Accept-Encoding": "br"})).headers
        assert headers["Content-Encoding"] == "br"
        assert "immutable" in headers["Cache-Control"]
