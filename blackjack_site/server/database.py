"""Configures, migrates and cleans up the database that holds live rooms."""

import atexit
import logging
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django import db
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from django.core.management import call_command
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
lazy from psycopg import conninfo, errors  # an optional extra

from blackjack_site.server.limits import MAX_DATABASE_WAITER_COUNT

_TIMEOUT_SECONDS = 3
_CLEANUP_INTERVAL_SECONDS = 60
_ADVISORY_LOCK_KEY = int.from_bytes(b"bjrooms")
_POOL_OPTIONS = {
    "min_size": 1,
    "max_size": 8,
    "timeout": _TIMEOUT_SECONDS,
    "max_waiting": MAX_DATABASE_WAITER_COUNT,
    "reconnect_timeout": _TIMEOUT_SECONDS,  # caps the backoff, which would delay recovery
}

_logger = logging.getLogger(__name__)
_is_migrated = threading.Event()


def create_sqlite_settings() -> dict[str, Any]:
    """Creates a private directory for the database, which this process removes when it exits."""
    directory, owner_pid = Path(tempfile.mkdtemp(prefix="blackjack-rooms-")), os.getpid()

    @atexit.register
    def remove_directory() -> None:
        if os.getpid() == owner_pid:  # a forked worker inherits this handler
            shutil.rmtree(directory, ignore_errors=True)

    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": directory / "rooms.sqlite3",
        "CONN_MAX_AGE": None,  # opening a connection costs more than a poll
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 10,
            # The file does not outlive the server, so it need not survive a power failure.
            "init_command": "PRAGMA synchronous = OFF; PRAGMA cache_size = -64",
        },
        "TEST": {"NAME": directory / "test.sqlite3"},  # in memory, `timeout` would have no effect
    }


def build_postgresql_settings(url: str) -> dict[str, Any]:
    try:
        options = conninfo.conninfo_to_dict(url)
        name = options.pop("dbname")
    except ImportError:
        raise ImproperlyConfigured(
            "BLACKJACK_DATABASE_URL needs the postgres extra: pip install '.[postgres]'."
        ) from None
    except errors.ProgrammingError, KeyError:  # libpq's message may quote the password
        raise ImproperlyConfigured(
            "BLACKJACK_DATABASE_URL must be a PostgreSQL URL, "
            "such as postgresql://user:password@db.example.org/blackjack."
        ) from None
    timeouts = {"connect_timeout": _TIMEOUT_SECONDS, "tcp_user_timeout": 10_000}
    return {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": name,
        "OPTIONS": {**timeouts, **options, "pool": _POOL_OPTIONS},
    }


def enable_automatic_migration() -> None:
    """Migrates on this process's first connection, so the database may start after the server."""
    connection_created.connect(_migrate_once)


def start_cleanup_thread(delete_rows: Callable[[], None]) -> None:
    """Calls `delete_rows` periodically. The first call migrates, without delaying any page."""

    def run_cleanup() -> None:
        while True:
            try:
                delete_rows()
            except db.Error as error:
                _logger.warning("Live rooms are unavailable until the database responds: %s", error)
            finally:
                db.connection.close()
            time.sleep(_CLEANUP_INTERVAL_SECONDS)

    threading.Thread(target=run_cleanup, name="database-cleanup", daemon=True).start()


def _migrate_once(connection: BaseDatabaseWrapper, **kwargs: Any) -> None:
    if _is_migrated.is_set():
        return
    try:
        with _lock_schema(connection):
            if not _is_migrated.is_set():
                call_command("migrate", verbosity=0)
    except db.Error:
        connection.close()  # so that the next query connects and migrates again
        raise
    _is_migrated.set()


@contextmanager
def _lock_schema(connection: BaseDatabaseWrapper) -> Iterator[None]:
    """Excludes every other thread, worker and replica."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK_KEY])
                yield
        else:
            with Path(f"{connection.settings_dict['NAME']}.lock").open("w") as lock_file:
                locks.lock(lock_file, locks.LOCK_EX)
                # The mode is stored in the file. Two concurrent changes fail without waiting.
                cursor.execute("PRAGMA journal_mode = WAL").fetchall()
                yield
