"""Many visitors at once, in the mix of `MODES`, run by Locust."""

import random
import time
from contextlib import contextmanager

import psutil
from locust import FastHttpUser, between
from locust.env import Environment

from tests.load.servers import wait_until
from tests.load.visitors import MODES, WrongResponseError, create_visitor

MEAN_PAUSE_SECONDS = 3  # between one visitor's steps
SPAWN_RATE = 300  # visitors per second


class Population:
    def __init__(self, site):
        self.site, self.step_count, self.errors = site, 0, []
        user_classes = [self._build_user_class(mode) for mode in MODES]
        self.environment = Environment(user_classes=user_classes, host=site.url)
        self.runner = self.environment.create_local_runner()

    def measure_load(self, visitor_count, seconds):
        """Grows to `visitor_count`, then returns Locust's statistics and a one-line summary."""
        self.runner.start(visitor_count, SPAWN_RATE)
        wait_until(lambda: self.runner.user_count == visitor_count)
        time.sleep(MEAN_PAUSE_SECONDS)
        statistics = self.environment.stats
        statistics.reset_all()
        processes = [psutil.Process(), *self.site.workers]
        for process in processes:
            process.cpu_percent()
        time.sleep(seconds)
        locust_cores, *worker_cores = (process.cpu_percent() / 100 for process in processes)
        summary = (
            f"{statistics.total.num_requests / seconds:.0f} requests/s, "
            f"{format_response_times(statistics.total)}; "
            f"cores: site {sum(worker_cores):.2f}, Locust {locust_cores:.2f}"
        )
        return statistics, summary

    @property
    def has_wrong_response(self):
        return any(isinstance(error, WrongResponseError) for error in self.errors)

    def format_errors(self):
        first_error = f", the first {self.errors[0]!r}" if self.errors else ""
        return f"{self.step_count:,} steps, {len(self.errors)} errors{first_error}"

    def _build_user_class(self, mode):
        def start_user(user):
            user.visitor = create_visitor(mode, user.client)
            time.sleep(random.uniform(0, MEAN_PAUSE_SECONDS))

        def take_step(user):
            try:
                user.visitor.take_step()
                self.step_count += 1
            except Exception as error:  # Locust would only log it
                self.errors.append(error)

        attributes = {
            "weight": MODES[mode][0],
            "wait_time": between(MEAN_PAUSE_SECONDS - 1, MEAN_PAUSE_SECONDS + 1),
            "network_timeout": 15,  # the page's own timeout
            "on_start": start_user,
            "tasks": [take_step],
        }
        return type(mode, (FastHttpUser,), attributes)


def get_p95(entry):
    return entry.get_response_time_percentile(0.95)


def format_response_times(entry):
    median = entry.get_response_time_percentile(0.5)
    return f"median {median:.0f}, p95 {get_p95(entry):.0f}, max {entry.max_response_time:.0f} ms"


@contextmanager
def run_population(site):
    population = Population(site)
    try:
        yield population
    finally:
        population.runner.quit()
