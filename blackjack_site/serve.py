"""The `blackjack-trainer` command."""

import argparse
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from blackjack_site.server.lan import list_lan_addresses
from blackjack_site.server.listener import ListenError, create_listener, format_local_origin

# Only one of the two servers is installed.
lazy from blackjack_site.server.gunicorn_runner import run_gunicorn
lazy from blackjack_site.server.waitress_runner import run_waitress

MAX_WORKER_COUNT = 64


def main() -> None:
    arguments = _build_parser().parse_args()
    host = arguments.host or ("0.0.0.0" if arguments.lan else "127.0.0.1")
    os.environ["DJANGO_SETTINGS_MODULE"] = "blackjack_site.settings"
    try:
        # The settings load before the fork, so the workers share one key and one SQLite file.
        prefix = settings.FORCE_SCRIPT_NAME
        listener = create_listener(host, arguments.port)
    except (ImproperlyConfigured, ListenError) as error:
        sys.exit(f"blackjack-trainer: {error}")

    port = listener.getsockname()[1]
    print(f"Blackjack Trainer is at {format_local_origin(host, port)}{prefix}/", flush=True)
    if arguments.lan:
        _publish_lan_origins([f"http://{address}:{port}" for address in list_lan_addresses(host)])
    if sys.platform == "win32":
        run_waitress(listener)
    else:
        run_gunicorn(listener, arguments.workers)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="blackjack-trainer", description="Serve the trainer.")
    parser.add_argument("--host", metavar="H", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        metavar="P",
        type=lambda text: _parse_integer(text, "--port (or PORT)", 0, 65535),
        default=os.environ.get("PORT") or "8000",
        help="port to listen on (default: PORT, or else 8000)",
    )
    parser.add_argument(
        "--workers",
        metavar="N",
        type=lambda text: _parse_integer(text, "--workers", 1, MAX_WORKER_COUNT),
        default=2,
        help="worker processes (default: 2)",
    )
    parser.add_argument("--lan", action="store_true", help="open the site to the local network")
    return parser


def _parse_integer(text: str, name: str, minimum: int, maximum: int) -> int:
    if not (text.strip().isdecimal() and minimum <= int(text) <= maximum):
        sys.exit(f"blackjack-trainer: {name} must be an integer from {minimum} to {maximum}.")
    return int(text)


def _publish_lan_origins(origins: list[str]) -> None:
    """Prints `origins`, and selects the first for shared links and QR codes."""
    if not origins:
        print("No network address was found, so the room cannot reach it.", flush=True)
        return
    settings.LAN_ORIGIN = origins[0]
    for origin in origins:
        print(f"In the room, open {origin}{settings.FORCE_SCRIPT_NAME}/", flush=True)


if __name__ == "__main__":
    main()
