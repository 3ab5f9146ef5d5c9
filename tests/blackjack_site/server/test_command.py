"""Starting and stopping the command."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil
import pytest

from tests.support.server import (
    COMMAND,
    ROOT,
    build_patched_command,
    open_connection,
    open_url,
    run_server,
)

ONE_WORKER_COMMAND = [*COMMAND, "--workers", "1"]


@pytest.fixture(autouse=True)
def default_hangup_action():
    """Under `nohup`, the server would inherit an ignored SIGHUP from pytest."""
    previous_handler = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, previous_handler)


@contextmanager
def run_foreground_job(command, tmp_path):
    """Yields the process, the URL, and a function that signals the job as a terminal does."""
    with run_server(command, stderr=subprocess.PIPE, TMPDIR=str(tmp_path)) as (process, url):
        assert open_url(f"{url}/healthz", timeout=60).status == 200

        def signal_job(signal_number):
            for member in [process, *psutil.Process(process.pid).children()]:
                os.kill(member.pid, signal_number)

        yield process, url, signal_job


@pytest.mark.parametrize("signal_number", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_signal_stops_the_server_quietly_and_removes_the_database(signal_number, tmp_path):
    with (
        run_foreground_job(ONE_WORKER_COMMAND, tmp_path) as (process, url, signal_job),
        open_connection(url),
        open_connection(url, b"GET / HTTP/1.1\r\n"),
    ):
        assert open_url(f"{url}/", timeout=30).status == 200
        (directory,) = tmp_path.iterdir()
        assert directory.stat().st_mode & 0o777 == 0o700
        signal_job(signal_number)
        assert (process.wait(timeout=30), process.stderr.read()) == (0, "")
    assert not directory.exists()
    socket.create_server(("127.0.0.1", urlsplit(url).port)).close()


def test_nohup_keeps_the_server_and_its_worker_running(tmp_path):
    with run_foreground_job(["nohup", *ONE_WORKER_COMMAND], tmp_path) as (process, url, signal_job):
        workers = psutil.Process(process.pid).children()
        signal_job(signal.SIGHUP)
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(timeout=0.5)
        assert open_url(f"{url}/healthz", timeout=30).status == 200
        assert psutil.Process(process.pid).children() == workers


@pytest.mark.parametrize(("host", "cause"), [("127.0.0.1", "already in use"), ("é..b", "hostname")])
def test_unusable_address_is_reported_in_one_line(host, cause):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [*COMMAND, "--host", host, "--port", str(listener.getsockname()[1])]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=30)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("patch", "url", "cause"),
    [
        ("", "mysql://user:hunter2@localhost/rooms", "must be a PostgreSQL URL"),
        ("", "postgresql://user:hunter2@localhost", "must be a PostgreSQL URL"),
        ("import sys; sys.modules['psycopg'] = None", "postgresql:///rooms", "postgres extra"),
    ],
)
def test_unusable_database_url_is_reported_without_its_password(patch, url, cause):
    result = subprocess.run(
        build_patched_command(patch),
        cwd=ROOT,
        env=os.environ | {"BLACKJACK_DATABASE_URL": url},
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
    assert "hunter2" not in result.stderr
