"""Starts the site on a free loopback port, and creates its clients."""

import os
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
from locust.contrib.fasthttp import FastHttpSession
from locust.event import EventHook

ROOT = Path(__file__).resolve().parents[2]
PYTHON = ROOT / ".venv/bin/python"  # the site's environment; Locust has its own


@dataclass(frozen=True)
class Site:
    port: int
    arbiter: psutil.Process

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def workers(self):
        return self.arbiter.children()

    def kill(self):
        os.killpg(self.arbiter.pid, signal.SIGKILL)


def create_fast_client(site):
    return FastHttpSession(site.url, request_event=EventHook(), user=None, network_timeout=30)


def find_free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def build_environment(**variables):
    """Omits the caller's BLACKJACK_ variables, which could name a real database."""
    return {name: os.environ[name] for name in os.environ if "BLACKJACK_" not in name} | variables


def wait_until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition is still false after timeout={timeout} seconds.")
        time.sleep(0.05)


@contextmanager
def run_site(worker_count=2, **variables):
    port = find_free_port()
    command = [PYTHON, "-m", "blackjack_site.serve", f"--port={port}", f"--workers={worker_count}"]
    # A killed server cannot remove its SQLite directory.
    with (
        tempfile.TemporaryDirectory() as directory,
        run_process(command, port, TMPDIR=directory, **variables) as arbiter,
    ):
        site = Site(port, arbiter)
        create_fast_client(site).get("/healthz").raise_for_status()
        # One worker has answered. The others are ready when they are idle.
        wait_until(lambda: all(worker.cpu_percent(0.2) < 10 for worker in site.workers))
        yield site


@contextmanager
def run_process(command, port, **variables):
    """Runs a server in its own process group, and prints the end of its log after an exception."""
    environment = build_environment(**variables)
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=log, stderr=log, start_new_session=True
        ) as process,
    ):
        try:
            wait_until(lambda: _is_listening(port))
            yield psutil.Process(process.pid)
        except Exception:
            log.seek(0)
            print(log.read()[-2000:])
            raise
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
