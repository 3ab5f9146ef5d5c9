from itertools import count

import pytest

from tests.support.form_client import FormClient
from tests.support.server import collect_static_files


@pytest.fixture(scope="session", autouse=True)
def static_files():
    collect_static_files()


@pytest.fixture(autouse=True)
def deterministic_shuffles(settings, monkeypatch):
    settings.SECRET_KEY, nonces = "for tests", count()
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: f"{next(nonces):08}")


@pytest.fixture
def client():
    return FormClient()
