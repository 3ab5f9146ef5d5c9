from itertools import count

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings

from tests.visitor import Visitor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def static_files():
    call_command("collectstatic", interactive=False, verbosity=0)


@pytest.fixture(autouse=True)
def repeatable_shuffles(settings, monkeypatch):
    settings.SECRET_KEY, nonces = "for tests", count()
    monkeypatch.setattr("secrets.token_urlsafe", lambda size: f"{next(nonces):012}")


@pytest.fixture
def visitor():
    return Visitor()
