import pytest
from django.core.exceptions import ImproperlyConfigured

from blackjack_site.config import read_config


@pytest.mark.parametrize(
    ("url", "origin", "prefix"),
    [
        (" HTTPS://Example.org:443/cards/ ", "https://example.org", "/cards"),
        ("http://example.org:8080", "http://example.org:8080", ""),
    ],
)
def test_public_url_sets_origin_prefix_and_host(monkeypatch, url, origin, prefix):
    monkeypatch.setenv("BLACKJACK_PUBLIC_URL", url)
    config = read_config()
    assert (config.origin, config.prefix, config.hosts) == (origin, prefix, ("example.org",))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "example.org"),
        ("PUBLIC_URL", "http://example.org:99999"),
        ("DEBUG", "maybe"),
        ("ALLOWED_HOSTS", "https://example.org"),
    ],
)
def test_invalid_variable_is_named(monkeypatch, name, value):
    monkeypatch.setenv(f"BLACKJACK_{name}", value)
    with pytest.raises(ImproperlyConfigured, match=f"BLACKJACK_{name} must"):
        read_config()


def test_session_cookie_name_is_stable_and_differs_between_sites(monkeypatch):
    def read_cookie_name(secret_key, path):
        monkeypatch.setenv("BLACKJACK_SECRET_KEY", secret_key)
        monkeypatch.setenv("BLACKJACK_PUBLIC_URL", f"https://example.org{path}")
        return read_config().session_cookie_name

    sites = [(secret_key, path) for secret_key in ("", "first", "second") for path in ("/", "/a/")]
    names = [read_cookie_name(*site) for site in sites]
    assert len(set(names)) == len(sites)
    assert [read_cookie_name(*site) for site in sites] == names
