"""300 phones in one room: on SQLite with two workers, and on PostgreSQL with two replicas.

Run it alone with `python -m tests.load.rooms`.
"""

import secrets
import signal
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import psutil

from tests.support.database import find_pg_ctl, run_postgresql
from tests.support.room_client import join_room, open_room
from tests.support.server import COMMAND, run_server, wait_until

PHONE_COUNT = 300
QUESTION_COUNT = 4  # a worker is killed during the last
POLL_INTERVAL_SECONDS = 1  # as in templates/room/page.html
THINKING_SECONDS = (1, 4)
MAX_DELIVERY_SECONDS = 1.5
VOTING_TIMEOUT_SECONDS = 20
MOVES = ("hit", "stand")  # legal in every opening


class Student:
    """Polls as the page does, and votes once for each question, or twice to change the vote."""

    def __init__(self, phone, seed):
        self.phone, self.rng = phone, Random(seed)
        self.arrival_times, self.confirmed_moves = [], []  # by question
        self.error_count = 0

    def run(self, is_stopped):
        question_id, next_poll_time, vote_time = self.phone.fields["question"], 0, None
        is_stopped.wait(self.rng.random() * POLL_INTERVAL_SECONDS)
        while not is_stopped.is_set():
            if vote_time and vote_time <= time.monotonic():
                self.vote()
                vote_time = None
            if next_poll_time <= time.monotonic():
                next_poll_time = time.monotonic() + POLL_INTERVAL_SECONDS
                status = self.phone.poll()
                self.error_count += status not in (200, 204)
                if status == 200 and self.phone.fields.get("question", question_id) != question_id:
                    question_id = self.phone.fields["question"]
                    self.arrival_times.append(time.monotonic())
                    vote_time = time.monotonic() + self.rng.uniform(*THINKING_SECONDS)
            is_stopped.wait(
                max(min(next_poll_time, vote_time or next_poll_time) - time.monotonic(), 0)
            )
        self.phone.close()

    def vote(self):
        for move in self.rng.choices(MOVES, k=self.rng.choice([1, 1, 1, 2])):
            self.phone.submit_action(move)
        self.error_count += f"You chose <b>{move}</b>" not in self.phone.html
        self.confirmed_moves.append(move)


def ask_question(teacher, students, index, killed_process):
    """Returns each phone's delay in seconds, and whether the tally equals the confirmed votes."""

    def count_voters():
        return sum(len(student.confirmed_moves) > index for student in students)

    start_time = time.monotonic()
    teacher.submit_action("skip")
    if killed_process:
        wait_until(lambda: count_voters() > len(students) / 3, VOTING_TIMEOUT_SECONDS)
        psutil.Process(killed_process.pid).children()[0].kill()
    wait_until(lambda: count_voters() == len(students), VOTING_TIMEOUT_SECONDS)
    teacher.submit_action("next")
    counts = Counter(student.confirmed_moves[index] for student in students)
    expected_tally = ",".join(f"{move}:{counts[move]}" for move in MOVES if counts[move])
    is_exact = teacher.find_data("tally") == expected_tally
    time.sleep(2 * POLL_INTERVAL_SECONDS)  # the class reads its verdicts
    return [student.arrival_times[index] - start_time for student in students], is_exact


def run_class(label, servers):
    """Prints each check, and returns whether all passed."""
    urls = [url for _, url in servers]
    teacher, is_stopped = open_room(urls, "/classroom/?seed=load"), threading.Event()
    with ThreadPoolExecutor(PHONE_COUNT) as executor:
        phones = executor.map(lambda _: join_room(urls, teacher), range(PHONE_COUNT))
        students = [Student(phone, seed) for seed, phone in enumerate(phones)]
        futures = [executor.submit(student.run, is_stopped) for student in students]
        try:
            time.sleep(2 * POLL_INTERVAL_SECONDS)
            results = [
                ask_question(
                    teacher, students, index, index == QUESTION_COUNT - 1 and servers[0][0]
                )
                for index in range(QUESTION_COUNT)
            ]
        finally:
            is_stopped.set()
        for future in futures:
            future.result()
    delays = sorted(delay for question_delays, _ in results[:-1] for delay in question_delays)
    percentile = delays[int(0.95 * len(delays))]
    retry_count = sum(student.phone.retry_count for student in students)
    error_count = sum(student.error_count for student in students)
    checks = {
        f"95% of phones get a question within {percentile:.2f} s": percentile
        <= MAX_DELIVERY_SECONDS,
        "Each tally equals the confirmed votes": all(is_exact for _, is_exact in results[:-1]),
        f"Also with a worker killed ({retry_count} requests repeated)": results[-1][1],
        f"{error_count} polls or votes were refused": not error_count,
    }
    for description, has_passed in checks.items():
        print(f"  {'ok' if has_passed else 'FAIL':<5}{label}: {description}", flush=True)
    return all(checks.values())


def run_room_test():
    """Returns whether every check passed. Without PostgreSQL, that half is skipped."""
    with run_server([*COMMAND, "--workers", "2"], BLACKJACK_DATABASE_URL="") as server:
        has_passed = run_class("SQLite, two workers", [server])
    if not find_pg_ctl():
        print("  skip PostgreSQL, two replicas: pg_ctl was not found")
        return has_passed
    command, secret_key = [*COMMAND, "--workers", "1"], secrets.token_urlsafe(50)
    with run_postgresql() as database:
        environment = {"BLACKJACK_DATABASE_URL": database.url, "BLACKJACK_SECRET_KEY": secret_key}
        with (
            run_server(command, **environment) as first,
            run_server(command, **environment) as second,
        ):
            return run_class("PostgreSQL, two replicas", [first, second]) and has_passed


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    sys.exit(not run_room_test())
