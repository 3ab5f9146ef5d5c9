"""Live rooms on a real PostgreSQL server."""

import os
import subprocess
import sys

import pytest

from tests.support.database import run_postgresql
from tests.support.room_client import RoomClient, join_room, open_room
from tests.support.server import COMMAND, ROOT, run_server, wait_until


@pytest.fixture(scope="module")
def postgresql():
    with run_postgresql() as server:
        yield server


def test_room_suite_passes_on_postgresql(postgresql):
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "tests/blackjack_site/rooms"],
        cwd=ROOT,
        env=os.environ | {"BLACKJACK_DATABASE_URL": postgresql.url},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout[-4000:]


def test_replicas_share_a_room_and_recover_from_a_database_outage(postgresql):
    command = [*COMMAND, "--workers", "1"]
    environment = {"BLACKJACK_DATABASE_URL": postgresql.url, "BLACKJACK_SECRET_KEY": "k3y-" * 20}
    with (
        run_server(command, **environment) as (_, first_url),
        run_server(command, **environment) as (_, second_url),
    ):
        urls = [first_url, second_url]
        teacher = open_room(urls)
        phones = [join_room([url], teacher) for url in urls]
        for phone in phones:
            phone.submit_action("hit")

        postgresql.stop()
        teacher.submit_action("next")
        assert "<h2>Stand.</h2>" in teacher.html
        assert "database is not responding" in teacher.html
        assert phones[0].load_page() == 503
        assert RoomClient(urls, "/chart/").load_page() == 200

        postgresql.start()
        for phone in phones:
            wait_until(lambda phone=phone: phone.load_page() == 200)
        wait_until(lambda: teacher.submit_action("sync_room") and teacher.find_data("tally"))
        assert teacher.find_data("tally") == "hit:2"
        wait_until(lambda: phones[1].poll() and phones[1].find_data("verdict") == "mistake")
