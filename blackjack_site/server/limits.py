"""Limits that gunicorn, waitress, the settings and the database pool must agree on."""

THREAD_COUNT = 400
# A request holds a thread while it waits for the database or for `limit_heavy_work`. The bounds
# of those two queues total less than THREAD_COUNT, so that other pages always find a free thread.
MAX_DATABASE_WAITER_COUNT = 300

REQUEST_TIMEOUT_SECONDS = 10  # for a client to send one complete request
MAX_BODY_BYTES = 8192
# A browser sends a host's cookies to all of its ports, so one header may hold several sessions.
MAX_HEADER_BYTES = 32 * 1024
