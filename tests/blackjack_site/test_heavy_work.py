import sys
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from blackjack_site import heavy_work
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.server.limits import MAX_DATABASE_WAITER_COUNT, THREAD_COUNT
from blackjack_site.server.wsgi_adapter import WsgiAdapter


class FakeClock:
    now = 0.0

    def advance(self, seconds):
        self.now += seconds


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr(heavy_work, "monotonic", lambda: clock.now)
    monkeypatch.setattr(heavy_work, "sleep", clock.advance)
    monkeypatch.setattr(heavy_work, "limiter", heavy_work.HeavyWorkLimiter())
    return clock


@pytest.mark.parametrize(
    ("method", "computation_count", "expected_share"),
    [("GET", 2000, 1), ("POST", 5, 1), ("POST", 2000, heavy_work.DUTY_CYCLE)],
    ids=["no steps", "burst beside steps", "stream beside steps"],
)
def test_share_of_time_spent_computing(clock, method, computation_count, expected_share):
    application = WsgiAdapter(lambda *arguments: [], "")
    for _ in range(computation_count):
        application({"REQUEST_METHOD": method, "PATH_INFO": "/"}, None)
        with limit_heavy_work():
            clock.advance(0.1)
    assert computation_count * 0.1 / clock.now == pytest.approx(expected_share, rel=0.02)


def test_pause_after_a_long_computation_is_bounded(clock):
    with limit_heavy_work():
        clock.advance(60)
    heavy_work.limiter.record_step()
    with limit_heavy_work():
        assert clock.now == 60 + heavy_work.MAX_PAUSE_SECONDS


def test_exception_in_a_nested_call_restores_the_switch_interval_and_the_lock():
    previous_interval = sys.getswitchinterval()
    with pytest.raises(KeyError), limit_heavy_work(), limit_heavy_work():
        raise KeyError
    assert sys.getswitchinterval() == previous_interval
    with limit_heavy_work():
        assert sys.getswitchinterval() == pytest.approx(heavy_work.SWITCH_INTERVAL_SECONDS)


def test_other_threads_wait_and_the_first_beyond_the_bound_gets_a_503():
    has_computed = threading.Event()

    def compute():
        with limit_heavy_work():
            has_computed.set()

    thread_count = heavy_work.MAX_WAITER_COUNT + 1
    with ThreadPoolExecutor(thread_count) as executor, limit_heavy_work():
        futures = [executor.submit(compute) for _ in range(thread_count)]
        assert next(as_completed(futures, timeout=30)).exception().status == 503
        assert not has_computed.is_set()
    assert sum(future.exception() is None for future in futures) == heavy_work.MAX_WAITER_COUNT


@pytest.mark.parametrize("url", ["/risk/?chips=70", "/chart/?shoe=4,4,4,4,0,4,4,4,4,16"])
def test_503_has_the_requested_format(client, monkeypatch, url):
    monkeypatch.setattr(heavy_work, "MAX_WAITER_COUNT", 0)
    monkeypatch.setattr(heavy_work, "limiter", heavy_work.HeavyWorkLimiter())
    response = client.client.get(f"{url}&format=JSON")
    assert response.status_code == 503
    assert "Try again" in response.json()["error"]
    assert "The server is busy" in client.get_page(url).text


def test_full_queues_leave_threads_for_other_pages():
    assert heavy_work.MAX_WAITER_COUNT + MAX_DATABASE_WAITER_COUNT + 20 < THREAD_COUNT
