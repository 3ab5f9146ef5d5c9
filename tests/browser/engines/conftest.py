"""Firefox and WebKitGTK, through WebDriver. Playwright drives only its own builds of them."""

import os
import shutil
from glob import glob

import pytest
from selenium import webdriver

from tests.support.webdriver_page import WebDriverPage


def start_firefox():
    binary, driver = (
        shutil.which("firefox-esr") or shutil.which("firefox"),
        shutil.which("geckodriver"),
    )
    if not (binary and driver):
        pytest.skip("The Firefox tests need firefox-esr and geckodriver on PATH.")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def start_webkit():
    options = webdriver.WebKitGTKOptions()
    (options.binary_location,) = glob("/usr/lib/*/webkit2gtk-4.1/MiniBrowser")  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


@pytest.fixture(scope="module")
def driver():
    """BROWSER_ENGINE=webkit selects WebKitGTK, which needs a display."""
    with (
        start_webkit()
        if os.environ.get("BROWSER_ENGINE") == "webkit"
        else start_firefox() as driver
    ):
        yield driver


@pytest.fixture
def page(driver, site):
    page = WebDriverPage(driver, site)
    page.open_url("/healthz")
    driver.delete_all_cookies()
    driver.set_window_rect(width=1280, height=860)
    return page
