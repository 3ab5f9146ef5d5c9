"""Migration, cleanup and outages on real servers. Any room lookup queries the database."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.error import HTTPError

import psycopg
import pytest

from tests.support.database import run_postgresql
from tests.support.room_client import open_room
from tests.support.server import COMMAND, build_patched_command, open_url, run_server, wait_until

ROOM_PATH = "/r/BCDFG"
OTHER_PATHS = ["/healthz", "/", "/quiz/", "/table/", "/chart/", "/classroom/"]
SHORT_POOL_TIMEOUT_PATCH = (
    "from blackjack_site.server import database; database._POOL_OPTIONS['timeout'] = 0.3"
)


def get_status(url):
    try:
        return open_url(url, timeout=60).status
    except HTTPError as error:
        error.close()
        return error.code


@pytest.fixture
def database():
    with run_postgresql() as server:
        yield server


def test_workers_and_threads_migrate_one_sqlite_file_together():
    command = [*COMMAND, "--workers", "3"]
    with (
        run_server(command, stderr=subprocess.PIPE, BLACKJACK_DATABASE_URL="") as (process, url),
        ThreadPoolExecutor(30) as executor,
    ):
        assert set(executor.map(get_status, [url + ROOM_PATH] * 30)) == {404}
        process.terminate()
        assert [line for line in process.stderr if "Not Found" not in line] == []


def test_replicas_that_start_together_migrate_once(database):
    options = {"stderr": subprocess.PIPE, "BLACKJACK_DATABASE_URL": database.url}
    with ExitStack() as stack, psycopg.connect(database.url, autocommit=True) as connection:
        # Holding the migration's lock makes both replicas reach it before either proceeds.
        connection.execute("SELECT pg_advisory_lock(%s)", [int.from_bytes(b"bjrooms")])
        replicas = [
            stack.enter_context(run_server(build_patched_command(""), **options)) for _ in range(2)
        ]
        waiter_query = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
        wait_until(lambda: connection.execute(waiter_query).fetchone() == (2,), timeout=60)
        connection.execute("SELECT pg_advisory_unlock_all()")
        for process, url in replicas:
            assert get_status(url + ROOM_PATH) == 404
            process.terminate()
            assert [line for line in process.stderr if "Not Found" not in line] == []
        query = "SELECT count(*) FROM django_migrations WHERE app = 'rooms' AND name LIKE '0001%'"
        assert connection.execute(query).fetchone() == (1,)


def test_idle_server_deletes_an_expired_room_after_an_outage(database, tmp_path):
    patch = f"{SHORT_POOL_TIMEOUT_PATCH}; database._CLEANUP_INTERVAL_SECONDS = 0.1"
    command, log_path = build_patched_command(patch), tmp_path / "stderr"
    with (
        log_path.open("w") as log_file,
        run_server(command, stderr=log_file, BLACKJACK_DATABASE_URL=database.url) as (_, url),
    ):
        open_room([url])
        database.stop()
        wait_until(lambda: "Live rooms are unavailable" in log_path.read_text())
        database.start()
        with psycopg.connect(database.url, autocommit=True) as connection:
            assert connection.execute("UPDATE rooms_room SET active_at = 0").rowcount == 1
            wait_until(lambda: not connection.execute("SELECT 1 FROM rooms_room").fetchall())


def test_outage_at_start_or_later_affects_only_rooms_and_ends_by_itself(database):
    database.stop()
    command = build_patched_command(SHORT_POOL_TIMEOUT_PATCH)
    with run_server(command, BLACKJACK_DATABASE_URL=database.url) as (_, url):
        for _ in ("before the migration", "after the migration"):
            assert [get_status(url + path) for path in OTHER_PATHS] == [200] * len(OTHER_PATHS)
            assert get_status(url + ROOM_PATH) == 503
            database.start()
            wait_until(lambda: get_status(url + ROOM_PATH) == 404)
            database.stop()
