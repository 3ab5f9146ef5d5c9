"""A throwaway PostgreSQL server on loopback.

`with run_postgresql() as server:` gives `server.url`, for BLACKJACK_DATABASE_URL.
"""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def find_pg_ctl():
    """Debian keeps PostgreSQL's server programs off PATH."""
    debian_paths = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), reverse=True)
    return shutil.which("pg_ctl") or next(iter(debian_paths), None)


class PostgresqlServer:
    def __init__(self, directory):
        self.directory = directory
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(directory, self.user)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        self.url = f"postgresql://blackjack@127.0.0.1:{self.port}/postgres"
        self.run_pg_ctl("init", "-o", "--username=blackjack --auth=trust --no-sync -E UTF8")

    def run_pg_ctl(self, *arguments):
        command = [find_pg_ctl(), "--silent", "--pgdata", self.directory / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.directory, check=True, timeout=120)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.directory} -c fsync=off"
        self.run_pg_ctl("start", "--log", self.directory / "log", "-o", options)

    def stop(self):
        if (self.directory / "data/postmaster.pid").exists():
            self.run_pg_ctl("stop", "--mode=fast")


@contextmanager
def run_postgresql():
    """Yields a started `PostgresqlServer`. Without PostgreSQL, skips the calling test."""
    if not find_pg_ctl():
        import pytest  # the load test imports this module, and has no pytest

        pytest.skip("PostgreSQL is not installed: pg_ctl was not found.")
    with tempfile.TemporaryDirectory(prefix="blackjack-postgresql-") as directory:
        server = PostgresqlServer(Path(directory))
        try:
            server.start()
            yield server
        finally:
            server.stop()
