"""The load test: the real server on loopback, behind a proxy, under load and through faults."""

import locust  # noqa: F401  # first, because it patches the standard library

# isort: split
import argparse
import logging
import resource
import signal
import subprocess
import sys
import time
import traceback

import gevent

from tests.load import faults, heavy, limits, load, memory, proxy
from tests.load.report import Report
from tests.load.servers import PYTHON, ROOT, build_environment

OPEN_FILE_LIMIT = 4096  # each visitor holds a connection


def check_rooms(report):
    """Calls `run_room_test` in the site's environment, because it needs real threads."""
    with subprocess.Popen(
        [PYTHON, "-m", "tests.load.rooms"], cwd=ROOT, env=build_environment()
    ) as process:
        try:
            report.record_check("Every room check passes", process.wait() == 0)
        finally:
            process.send_signal(signal.SIGINT)  # after a timeout, so that it stops its servers


# Each part's function, and its timeout in seconds.
PARTS = {
    "proxy": (proxy.check_proxy, 60),
    "load": (load.check_load, 150),
    "busy": (heavy.check_heavy_work, 120),
    "memory": (memory.check_memory, 180),
    "faults": (faults.check_faults, 60),
    "limits": (limits.check_limits, 60),
    "rooms": (check_rooms, 180),
}


def main():
    parser = argparse.ArgumentParser(prog="make trial", description=__doc__)
    parser.add_argument("parts", nargs="*", choices=PARTS, help="the parts to run (default: all)")
    part_names = parser.parse_args().parts or PARTS

    _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILE_LIMIT, hard_limit))
    logging.getLogger("locust").setLevel(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped

    report, start_time = Report(), time.monotonic()
    for name in part_names:
        check_part, timeout = PARTS[name]
        print(name, flush=True)
        try:
            with gevent.Timeout(timeout):
                check_part(report)
        except (Exception, gevent.Timeout) as error:
            traceback.print_exc()
            report.record_check("The part completes", False, repr(error))
    seconds = time.monotonic() - start_time
    print(f"{report.pass_count} checks passed and {report.fail_count} failed, in {seconds:.0f} s.")
    return 1 if report.fail_count else 0


if __name__ == "__main__":
    sys.exit(main())
