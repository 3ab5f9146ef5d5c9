"""gunicorn's threaded worker, changed so that no thread waits for a client to send or to close.

The stock worker reads a request in a pool thread with no timeout, and waits for a client to close
in its main loop. Here the main loop polls for both, under one deadline.
"""

import os
import re
import selectors
import signal
import socket
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, NoReturn

from gunicorn.http.errors import LimitRequestHeaders
from gunicorn.workers.gthread import TConn, ThreadWorker

from blackjack_site.server.limits import MAX_BODY_BYTES, MAX_HEADER_BYTES, REQUEST_TIMEOUT_SECONDS

_MAX_REQUEST_BYTES = 2 * MAX_HEADER_BYTES
_TLS_HANDSHAKE = b"\x16"  # from a browser that was given https:// by mistake
_CONTENT_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*0*(\d{1,9})", re.IGNORECASE)


def is_request_ready(data: bytes) -> bool:
    """Whether `data` holds a complete request, or enough of one to refuse it."""
    head, separator, body = data.partition(b"\r\n\r\n")
    if not separator:
        return len(data) > _MAX_REQUEST_BYTES or data.startswith(_TLS_HANDSHAKE)
    match = _CONTENT_LENGTH.search(head)
    return not (match and len(body) < int(match[1]) <= MAX_BODY_BYTES)


class BufferingWorker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._deadlines: dict[TConn, float] = {}  # of the polled connections, in ascending order

    def init_signals(self) -> None:
        super().init_signals()
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the arbiter decides whether to stop

    def handle_quit(self, signal_number: int, frame: object) -> None:
        # `sys.exit` would join the busy threads, until the arbiter reported a kill as an error.
        os._exit(0)

    def enqueue_req(self, conn: TConn) -> None:
        """Called for a new connection, and for a keep-alive connection that has data."""
        conn.init()
        conn.parser.unreader.chunk = _refuse_read
        self._receive_request(conn)

    def handle_request(self, req: Any, conn: TConn) -> bool:
        # The application reads neither kind of body, and a thread would wait to discard it.
        content_length = getattr(req.body.reader, "length", None)
        if content_length is None or content_length > MAX_BODY_BYTES:
            req.force_close()
        return bool(super().handle_request(req, conn))

    def finish_request(self, conn: TConn, future: Future[bool]) -> None:
        if future.exception() or future.result():
            super().finish_request(conn, future)
            return
        # Closing with unread data would reset the connection, which can discard the response.
        try:
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._start_polling(conn, self._discard_input)

    def murder_pending(self) -> None:
        """Called after each poll. Closes the expired connections, or all of them when stopping."""
        now = time.monotonic()
        while self._deadlines:
            conn, deadline = next(iter(self._deadlines.items()))
            if self.alive and deadline > now:
                break
            self._close(conn)

    def _receive_request(self, conn: TConn) -> None:
        chunk = _read_available(conn)
        data = conn.parser.unreader.take_buffered() + (chunk or b"")
        conn.parser.unreader.unread(data)
        if is_request_ready(data):
            self._stop_polling(conn)
            super().enqueue_req(conn)
        elif chunk == b"":
            self._close(conn)
        elif conn not in self._deadlines:
            self._start_polling(conn, self._receive_request)

    def _discard_input(self, conn: TConn) -> None:
        if _read_available(conn) == b"":
            self._close(conn)

    def _start_polling(self, conn: TConn, on_readable: Callable[[TConn], None]) -> None:
        self._deadlines[conn] = time.monotonic() + REQUEST_TIMEOUT_SECONDS
        self.poller.register(conn.sock, selectors.EVENT_READ, lambda _: on_readable(conn))

    def _stop_polling(self, conn: TConn) -> None:
        if self._deadlines.pop(conn, None):
            self.poller.unregister(conn.sock)

    def _close(self, conn: TConn) -> None:
        self._stop_polling(conn)
        self.nr_conns -= 1
        conn.close()


def _read_available(conn: TConn) -> bytes | None:
    """Returns None if no data is available, and an empty value if the client has closed."""
    try:
        return bytes(conn.sock.recv(_MAX_REQUEST_BYTES, socket.MSG_DONTWAIT))
    except BlockingIOError:
        return None
    except OSError:
        return b""


def _refuse_read(size_hint: int | None = None) -> NoReturn:
    """Replaces the parser's blocking read, which only an unterminated head can reach."""
    raise LimitRequestHeaders(f"the request head does not end within {_MAX_REQUEST_BYTES} bytes")
