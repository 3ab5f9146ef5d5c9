import gzip
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import resolve

from blackjack_site.presentation.rule_options import RULE_OPTION_BY_NAME
from tests.support.form_client import Page
from tests.support.pages import PAGE_URLS

EXPECTED_STATUSES = {"/rules/?hole=european&surrender=on": 400, "/nowhere/": 404}


def classify_link(url):
    """Links that differ only in their rules, seed or values are endless, and share one class."""
    parts = urlsplit(url)
    path = "/q/" if parts.path.startswith("/q/") else parts.path
    return path, frozenset(parse_qs(parts.query)).difference(RULE_OPTION_BY_NAME)


def test_every_link_leads_to_page_with_one_heading(client):
    pending_urls, seen_classes = ["/"], set()
    while pending_urls:
        response = client.client.get(url := pending_urls.pop(0), follow=True)
        assert response.status_code == 200, url
        if "html" not in response["Content-Type"]:
            continue
        page = Page(response.content.decode())
        assert [tag for tag, _ in page.tags].count("h1") == 1, url
        for link in (link.removeprefix("http://localhost") for link in page.links):
            assert link.startswith(("/", "#")), link
            if link.startswith("/") and classify_link(link) not in seen_classes:
                seen_classes.add(classify_link(link))
                pending_urls.append(link)
    routes = {resolve(path).url_name for path, _ in seen_classes if path != "/q/"}
    assert {"course", "lesson", "risk", "indices", "join_room", "chapter"} <= routes


def test_every_page_has_site_menu(client):
    for url in PAGE_URLS:
        links = client.get_page(url).links
        assert any(link.startswith("/learn/") for link in links), url


@pytest.mark.parametrize("is_key_changed", [False, True])
def test_get_and_head_never_write_session(client, settings, is_key_changed):
    client.get_page("/")
    client.submit_actions("stand")
    settings.SECRET_KEY += "restarted" * is_key_changed
    for url in PAGE_URLS:
        for send_request in (client.client.get, client.client.head):
            response = send_request(url, follow=True)
            assert response.status_code == EXPECTED_STATUSES.get(url, 200), url
            assert client.session_cookie.key not in response.cookies, url


def test_first_page_weighs_at_most_40_kb(client, settings):
    response = client.client.get("/", headers={"Accept-Encoding": "gzip, br"})
    page = Page(gzip.decompress(response.content).decode())
    urls = [
        attrs.get("src") or attrs["href"] for tag, attrs in page.tags if tag in ("script", "link")
    ]
    files = [Path(f"{settings.STATIC_ROOT / url.removeprefix('/static/')}.br") for url in urls]
    byte_count = len(response.content) + sum(file.stat().st_size for file in files)
    assert 20_000 < byte_count + 600 * (1 + len(files)) <= 40_000  # 600 bytes of headers each
