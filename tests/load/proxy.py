"""Behind nginx with TLS, at the root and under a prefix, configured by the public URL alone."""

import re
from html import unescape
from urllib.parse import urljoin

from tests.load.nginx import build_public_url, run_nginx
from tests.load.servers import find_free_port, run_site
from tests.load.visitors import PracticePlayer

PAGE_PATHS = [
    "/",
    "/quiz/",
    "/report/",
    "/learn/",
    "/table/",
    "/count/",
    "/risk/",
    "/chart/",
    "/hand/?hand=A,7&dealer=9",
    "/guide/basics/",
    "/classroom/",
    "/classroom/share/",
    "/classroom/worksheet/",
    "/classroom/simulation/?hand=8,8&dealer=6",
    "/r/",
]
STEP_COUNT = 20

_LINKED_PATH = re.compile(r'\b(?:href|src|action|hx-get|hx-post)="(/[^"]*)"')


def check_proxy(report):
    for prefix in ("", "/blackjack"):
        port = find_free_port()
        public_url = build_public_url(port, prefix)
        with (
            run_site(worker_count=1, BLACKJACK_PUBLIC_URL=f"{public_url}/") as site,
            run_nginx(port, prefix, [site]) as proxy,
        ):
            linked_paths = _check_pages(report, proxy)
            _check_static_files(
                report, proxy, {path for path in linked_paths if "/static/" in path}
            )
            _check_cookies(report, proxy)
            client = proxy.create_client()
            has_public_link = f"{public_url}/" in client.get(f"{proxy.url}/classroom/share/").text
            report.record_check(f"{prefix}/ shares links to the public URL", has_public_link)
            statuses = [
                client.get(proxy.url + path, headers={"Host": "other.example.org"}).status_code
                for path in ("/healthz", "/")
            ]
            description = f"{prefix}/ serves only /healthz to another Host"
            report.record_check(description, statuses == [200, 400], statuses)


def _check_pages(report, proxy):
    client, linked_paths, failures = proxy.create_client(), set(), []
    for path in PAGE_PATHS:
        response = client.get(proxy.url + path)
        linked_paths.update(map(unescape, _LINKED_PATH.findall(response.text)))
        if response.status_code != 200:
            failures.append(path)
    failures += [path for path in linked_paths if not path.startswith(f"{proxy.prefix}/")]
    location = client.get(f"{proxy.url}/chart", allow_redirects=False).headers.get("Location")
    if location != f"{proxy.prefix}/chart/":
        failures.append(location)
    figure = failures[:3] or f"{len(PAGE_PATHS)} pages, {len(linked_paths)} links"
    report.record_check(f"{proxy.prefix}/ serves pages that link within it", not failures, figure)
    return linked_paths


def _check_static_files(report, proxy, paths):
    client, failures = proxy.create_client(), []
    for path in paths:
        response = client.get(urljoin(proxy.url, path), headers={"Accept-Encoding": "br"})
        is_immutable = "immutable" in response.headers.get("Cache-Control", "")
        is_compressed = response.headers.get("Content-Encoding") == "br"
        if not (response.ok and is_immutable and (is_compressed or len(response.content) < 500)):
            failures.append(path)
    description = f"{proxy.prefix}/static/ is compressed and immutable"
    report.record_check(description, paths and not failures, failures[:3] or f"{len(paths)} files")


def _check_cookies(report, proxy):
    player = PracticePlayer(proxy.create_client(), lambda: f"{proxy.url}/")
    player.start_visit()
    for _ in range(STEP_COUNT):
        player.take_step()
    are_cookies_safe = len(player.client.cookies) == 2 and all(
        cookie.secure
        and cookie.path == f"{proxy.prefix}/"
        and cookie.expires is None
        and cookie.has_nonstandard_attr("HttpOnly")
        and cookie.get_nonstandard_attr("SameSite") == "Lax"
        for cookie in player.client.cookies
    )
    description = f"{proxy.prefix}/ plays, with Secure cookies on its path"
    report.record_check(description, are_cookies_safe, f"{player.page.turn} steps")
