"""Runs the site under waitress, on Windows."""

import socket
from typing import Any, override

from waitress.channel import HTTPChannel
from waitress.server import create_server

from blackjack_site.server.limits import REQUEST_TIMEOUT_SECONDS, THREAD_COUNT
from blackjack_site.wsgi import application

_MAX_CONNECTION_COUNT = 500  # `select` takes 512 sockets on Windows
_EVICTION_THRESHOLD = 480


class _EvictingChannel(HTTPChannel):
    """Near the connection limit, each new connection closes the one that has been idle longest."""

    def __init__(self, server: Any, *args: Any, **kwargs: Any) -> None:
        channels = server.active_channels.values()
        if len(channels) >= _EVICTION_THRESHOLD:
            idle = [each for each in channels if not (each.requests or each.writable())]
            if idle:
                min(idle, key=lambda channel: channel.last_activity).will_close = True
        super().__init__(server, *args, **kwargs)

    @override
    def handle_read(self) -> None:
        idle_since = self.last_activity
        super().handle_read()
        if self.request is not None:  # an incomplete request must not extend the timeout
            self.last_activity = idle_since


def run_waitress(listener: socket.socket) -> None:
    server: Any = create_server(
        application,
        sockets=[listener],
        threads=THREAD_COUNT,
        connection_limit=_MAX_CONNECTION_COUNT,
        channel_timeout=REQUEST_TIMEOUT_SECONDS,
        cleanup_interval=1,
        max_request_body_size=2**16,
    )
    server.channel_class = _EvictingChannel
    server.run()
