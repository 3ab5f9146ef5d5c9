"""Two replicas behind nginx lose a worker, and then a whole replica, in the middle of rounds."""

import secrets
import time
from collections import Counter

import gevent
import requests

from tests.load.nginx import build_public_url, run_nginx
from tests.load.pages import RequestFailedError
from tests.load.servers import find_free_port, run_site
from tests.load.visitors import PracticePlayer, WrongResponseError

PLAYER_COUNT = 40
PHASE_SECONDS = 4  # before, between and after the faults


class ResendingPlayer(PracticePlayer):
    """Sends every step three times, and repeats once a request that gets no response."""

    def __init__(self, proxy):
        super().__init__(proxy.create_client(), lambda: f"{proxy.url}/")
        self.retry_count = 0
        self.start_visit()

    def play_forever(self):
        while True:
            self.take_step()
            time.sleep(0.1)

    def take_step(self):
        action, cookies = self.choose_action(), self.client.cookies.copy()
        lost_page = self.submit_action(action)
        self.client.cookies = cookies  # as if that response, and so its cookie, had been lost
        resent_page = self.submit_action(action)
        stale_page = self.submit_action(action)  # the same form, now with the new cookie
        if not lost_page == resent_page == stale_page:
            raise WrongResponseError(f"action={action} gave {lost_page, resent_page, stale_page}.")
        self.accept_page(action, stale_page)

    def submit_action(self, action):
        try:
            return super().submit_action(action)
        except RequestFailedError, requests.RequestException:
            # nginx cannot retry once it has started to forward a response.
            self.retry_count += 1
            return super().submit_action(action)

    def handle_rejection(self, action, url):
        """The third submission is stale, so a rejection is expected."""


def check_faults(report):
    port = find_free_port()
    environment = {
        "BLACKJACK_SECRET_KEY": secrets.token_urlsafe(48),
        "BLACKJACK_PUBLIC_URL": build_public_url(port),
    }
    with (
        run_site(**environment) as first,
        run_site(**environment) as second,
        run_nginx(port, "", [first, second]) as proxy,
    ):
        players = [ResendingPlayer(proxy) for _ in range(PLAYER_COUNT)]
        greenlets = [gevent.spawn(player.play_forever) for player in players]
        try:
            _check_progress(report, "Both replicas up", players, greenlets)
            request_counts = Counter(addresses[-1] for addresses in proxy.list_upstreams())
            figure = " and ".join(f"{count:,}" for count in request_counts.values())
            report.record_check("Both replicas take requests", len(request_counts) == 2, figure)

            worker = max(first.workers, key=lambda worker: worker.num_fds())
            worker.suspend()  # so that it is certain to hold requests when it is killed
            time.sleep(0.3)
            worker.kill()
            _check_progress(report, "A worker killed", players, greenlets)
            is_replaced = len(first.workers) == 2 and worker not in first.workers
            report.record_check("The worker is replaced", is_replaced)

            second.kill()
            _check_progress(report, "A replica killed", players, greenlets)
        finally:
            gevent.killall(greenlets)
        proxy_retry_count = sum(len(addresses) > 1 for addresses in proxy.list_upstreams())
        player_retry_count = sum(player.retry_count for player in players)
        figure = f"{proxy_retry_count:,} by nginx, {player_retry_count} by players"
        has_retried = proxy_retry_count + player_retry_count > 0
        report.record_check("The faults caused retries", has_retried, figure)


def _check_progress(report, phase, players, greenlets):
    first_turns = [player.page.turn for player in players]
    time.sleep(PHASE_SECONDS)
    step_counts = [each.page.turn - turn for each, turn in zip(players, first_turns, strict=True)]
    errors = [repr(greenlet.exception) for greenlet in greenlets if greenlet.dead]
    figure = errors[0] if errors else f"{sum(step_counts):,} steps, sent 3 times and counted once"
    description = f"{phase}: all {PLAYER_COUNT} players continue"
    report.record_check(description, all(step_counts) and not errors, figure)
