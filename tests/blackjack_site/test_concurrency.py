"""A worker's threads share its compiled templates and its caches."""

import re
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.form_client import FormClient
from tests.support.server import ROOT

URLS = ["/table/", "/chart/?soft17=hit"]


@pytest.fixture
def frequent_thread_switches():
    previous_interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(previous_interval)


def list_tags(url):
    return [tag for tag, _ in FormClient().get_page(url).tags]


@pytest.mark.usefixtures("frequent_thread_switches")
@pytest.mark.parametrize("url", URLS)
def test_concurrent_requests_render_the_same_tags(url):
    expected = list_tags(url)
    assert "select" in expected
    with ThreadPoolExecutor(8) as executor:
        assert all(tags == expected for tags in executor.map(list_tags, [url] * 80))


def test_no_template_changes_autoescaping():
    """The tag changes an imported template's evaluation context, which every thread shares."""
    paths = list((ROOT / "templates").rglob("*.html"))
    assert paths
    assert [path for path in paths if re.search(r"{%-?\s*autoescape", path.read_text())] == []
