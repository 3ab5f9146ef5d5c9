"""Each cache's hits and the CPU time of a miss, over a visit to every page and mode."""

import gc
import logging
import sys
import time
from collections import Counter, defaultdict
from functools import lru_cache
from random import Random

from blackjack_site.server.warm_up import warm_up
from tests.support.form_client import FormClient
from tests.support.pages import PAGE_URLS

MODE_URLS = [
    "/",
    "/quiz/?length=100",
    "/learn/",
    "/table/?rounds=200",
    "/table/?rounds=200&penetration=75&coach=count",
    "/classroom/",
    "/classroom/?lesson=house",
    "/classroom/?lesson=free",
]
OTHER_URLS = [
    "/count/indices/?format=json",
    "/chart/?shoe=24,24,24,24,0,24,24,24,24,96",
    "/risk/?rounds=5000",
]
STEP_COUNT = 100
MODULE_PREFIXES = ("game.", "trainer.", "blackjack_site.", "django.templatetags.static")


def find_caches():
    warm_up()  # imports every view, and creates the Jinja environment
    cache_type = type(lru_cache(find_caches))
    return {
        value
        for value in gc.get_objects()
        if type(value) is cache_type and value.__module__.startswith(MODULE_PREFIXES)
    }


def monitor_misses(caches):
    """Returns a mapping that accumulates the CPU seconds spent in each cached function's code."""
    monitoring, seconds_by_code = sys.monitoring, defaultdict(float)
    tool, events = monitoring.PROFILER_ID, monitoring.events
    monitoring.use_tool_id(tool, "caches")
    for event, sign in [(events.PY_START, -1), (events.PY_RETURN, 1)]:

        def record_time(code, *_, sign=sign):
            seconds_by_code[code] += sign * time.process_time()

        monitoring.register_callback(tool, event, record_time)
    for cache in caches:
        monitoring.set_local_events(
            tool, cache.__wrapped__.__code__, events.PY_START | events.PY_RETURN
        )
    return seconds_by_code


def visit_site():
    client, rng = FormClient(is_htmx=True), Random(1)
    for url in [*OTHER_URLS, *PAGE_URLS, "/classroom/simulation/?hand=8,8&dealer=6"] * 3:
        client.get_page(url)
    for url in MODE_URLS:
        page = client.get_page(url)
        for _ in range(STEP_COUNT):
            forward = [
                action for action in ("working", "next", "deal", "start") if action in page.buttons
            ]
            if not (actions := forward[:1] or sorted(page.moves)):
                break
            page = client.submit_actions(rng.choice(actions))


def run_benchmark():
    logging.disable(logging.WARNING)  # some of the pages are error pages
    caches = find_caches()
    for cache in caches:
        cache.cache_clear()
    seconds_by_code = monitor_misses(caches)
    visit_site()
    sys.monitoring.free_tool_id(sys.monitoring.PROFILER_ID)
    miss_count_by_code = Counter()  # two caches may wrap one function
    for cache in caches:
        miss_count_by_code[cache.__wrapped__.__code__] += cache.cache_info().misses
    for cache in sorted(caches, key=lambda cache: (cache.__module__, cache.__name__)):
        hit_count, miss_count, max_size, _ = cache.cache_info()
        code = cache.__wrapped__.__code__
        miss_ms = 1e3 * seconds_by_code[code] / max(miss_count_by_code[code], 1)
        name = f"{cache.__module__.rpartition('.')[2]}.{cache.__name__}"
        counts = f"bound {max_size:5}  hits {hit_count:7}  misses {miss_count:5}"
        print(f"  {name:44} {counts}  miss {miss_ms:8.3f} ms")
