"""Keeps long computations from delaying the other requests of a worker.

Python cannot give one thread priority for the GIL. So computations run one at a time, hand the GIL
over quickly, and pause between runs while visitors are playing.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from math import inf
from time import monotonic, sleep

from blackjack_site.responses import PageError

# A request holds a thread while it waits, so this is well below a worker's thread count.
MAX_WAITER_COUNT = 64
# A request thread waits this long for the GIL after each system call. The default is 0.005.
SWITCH_INTERVAL_SECONDS = 0.0005
# For ACTIVE_SECONDS after any step, computations beyond a burst get this fraction of the time.
DUTY_CYCLE = 1 / 3
ACTIVE_SECONDS = 5
BURST_SECONDS = 0.5
MAX_PAUSE_SECONDS = 1


class HeavyWorkLimiter:
    def __init__(self) -> None:
        self._waiter_slots = threading.Semaphore(MAX_WAITER_COUNT)
        self._lock = threading.Lock()
        self._owner_id: int | None = None
        self._last_step_time = self._resume_time = -inf

    def record_step(self) -> None:
        self._last_step_time = monotonic()

    @contextmanager
    def limit(self) -> Iterator[None]:
        if self._owner_id == threading.get_ident():
            yield
            return
        if not self._waiter_slots.acquire(blocking=False):
            message = "Many simulations and calculations are waiting. Try again in a moment."
            raise PageError(503, "The server is busy", message)
        with self._lock:
            self._waiter_slots.release()
            if monotonic() < self._last_step_time + ACTIVE_SECONDS:
                sleep(max(self._resume_time - monotonic(), 0))
            self._owner_id, start_time = threading.get_ident(), monotonic()
            previous_interval = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
            try:
                yield
            finally:
                sys.setswitchinterval(previous_interval)
                self._owner_id = None
                self._schedule_pause(start_time, monotonic())

    def _schedule_pause(self, start_time: float, end_time: float) -> None:
        """A token bucket: `_resume_time` lags behind the clock by the unused credit."""
        credit_time = max(self._resume_time, start_time - BURST_SECONDS / DUTY_CYCLE)
        cost = (end_time - start_time) / DUTY_CYCLE
        self._resume_time = min(credit_time + cost, end_time + MAX_PAUSE_SECONDS)


limiter = HeavyWorkLimiter()


def limit_heavy_work() -> AbstractContextManager[None]:
    """Waits for this worker's turn to compute. Calls may nest. Raises a 503 if too many wait."""
    return limiter.limit()
