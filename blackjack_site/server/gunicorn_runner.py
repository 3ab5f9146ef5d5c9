"""Runs the site under gunicorn."""

import resource
import signal
import socket
import sys
from typing import Any

from gunicorn.app.base import BaseApplication
from gunicorn.util import import_app

from blackjack_site.server.limits import MAX_HEADER_BYTES, THREAD_COUNT

_MAX_CONNECTION_COUNT = 2000
_OPEN_FILE_LIMIT = 4096  # the connections, and two SQLite files for each thread


class _Application(BaseApplication):  # type: ignore[misc]
    def __init__(self, module_name: str, options: dict[str, Any]) -> None:
        self.module_name, self.options = module_name, options
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        # This runs in each worker, because a fork after NumPy has loaded is unsafe on macOS.
        return import_app(self.module_name)


def run_gunicorn(
    listener: socket.socket, worker_count: int, module_name: str = "blackjack_site.wsgi"
) -> None:
    _raise_open_file_limit()
    is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN

    def install_hangup_handler(arbiter: Any) -> None:
        # gunicorn reloads on SIGHUP, so it would outlive its terminal and keep the port.
        arbiter.handle_hup = (lambda: None) if is_nohup else arbiter.handle_term

    options = {
        "bind": f"fd://{listener.detach()}",
        "workers": worker_count,
        "worker_class": "blackjack_site.server.worker.BufferingWorker",
        "threads": THREAD_COUNT,
        "worker_connections": _MAX_CONNECTION_COUNT,
        "keepalive": 75,  # longer than a proxy's usual 60 seconds, so that the proxy closes first
        "graceful_timeout": 5,  # within the ten seconds that a container is given to stop
        "limit_request_line": 8190,  # the maximum; a long `cells` list exceeds the default
        "limit_request_field_size": MAX_HEADER_BYTES,
        "forwarder_headers": "",  # by default, a client on loopback may set SCRIPT_NAME
        "loglevel": "warning",
        "control_socket_disable": True,
        "worker_tmp_dir": "/dev/shm" if sys.platform == "linux" else None,
        "on_starting": install_hangup_handler,
    }
    _Application(module_name, options).run()


def _raise_open_file_limit() -> None:
    """A worker exits when `accept` finds no free descriptor, and macOS defaults to 256."""
    soft_limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft_limit != resource.RLIM_INFINITY and soft_limit < _OPEN_FILE_LIMIT:
        ceiling = _OPEN_FILE_LIMIT if hard_limit == resource.RLIM_INFINITY else hard_limit
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(_OPEN_FILE_LIMIT, ceiling), hard_limit))
