"""The listening socket, which is bound before a server starts so that an error is one line."""

import socket

_LOOPBACK_BY_WILDCARD = frozendict({"0.0.0.0": "127.0.0.1", "::": "::1"})


class ListenError(Exception):
    """The host or port cannot be bound."""


def create_listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:  # a TypeError means that `host` cannot be encoded
        cause = str(error).partition(" (")[0]
        raise ListenError(
            f"cannot listen on {host} port {port}: {cause}. Choose another with --host or --port."
        ) from error
    # Connections inherit this. gunicorn sets it too late for one that arrives during start-up,
    # where each response would then wait 40 ms for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def format_local_origin(host: str, port: int) -> str:
    """Returns the origin at which this computer reaches a listener on `host`."""
    host = _LOOPBACK_BY_WILDCARD.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
