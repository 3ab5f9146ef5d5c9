import shutil

import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.server import collect_static_files, run_server

NO_CHROMIUM_MESSAGE = (
    "The browser tests need Chromium. Install it with your package manager (apt install chromium), "
    "or run: .venv/bin/playwright install chromium"
)


def find_executable(*names):
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="session")
def site():
    collect_static_files()
    with run_server() as (_, url):
        yield url


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    try:
        chromium = playwright.chromium.launch(
            executable_path=find_executable("chromium", "chromium-browser", "google-chrome"),
            ignore_default_args=["--disable-back-forward-cache"],
        )
    except Error as error:
        pytest.fail(f"{NO_CHROMIUM_MESSAGE}\n{error.message.splitlines()[0]}", pytrace=False)
    yield chromium
    chromium.close()


@pytest.fixture
def open_page(browser, site):
    """Opens a URL in a new profile. A script error or a third-party request fails the test."""
    contexts, errors = [], []

    def open_url(url, size=(1280, 720), **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(base_url=site, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Security" in line.text and errors.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(site) or errors.append(sent.url))
        page.goto(url)
        return page

    yield open_url
    for context in contexts:
        context.close()
    assert not errors
