"""Runs the real command on a free loopback port."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from django.core.management import call_command

ROOT = Path(__file__).parent.parent.parent
COMMAND = [sys.executable, "-m", "blackjack_site.serve", "--port", "0"]

open_url = build_opener(ProxyHandler({})).open


@cache
def collect_static_files():
    call_command("collectstatic", interactive=False, verbosity=0)


def build_patched_command(patch, *arguments):
    """Returns a one-worker command that executes `patch`, with `serve` imported, before `main`."""
    script = f"from blackjack_site import serve\n{patch}\nserve.main()"
    return [sys.executable, "-c", script, "--port", "0", "--workers", "1", *arguments]


@contextmanager
def run_server(command=COMMAND, *, cwd=ROOT, stderr=None, **environment):
    """Yields the process, and the URL that it printed without the trailing slash."""
    with subprocess.Popen(
        command,
        cwd=cwd,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
    ) as process:
        try:
            yield process, process.stdout.readline().split()[-1].rstrip("/")
        finally:
            process.terminate()


def open_connection(url, data=b""):
    """Returns a socket that is connected to the server at `url` and has sent `data`."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=30)
    connection.sendall(data)
    return connection


def wait_until(condition, timeout=30):
    deadline = time.monotonic() + timeout
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition is still false after timeout={timeout} seconds.")
        time.sleep(0.05)
