"""A light htmx client for live rooms on real servers. Hundreds can run in one process."""

import re
from html import unescape
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from itertools import cycle
from urllib.parse import urlencode

MAX_ATTEMPT_COUNT = 20


class RoomClient:
    """Sends each request to the next of `urls`, and repeats one whose connection fails."""

    def __init__(self, urls, path):
        connections = [HTTPConnection(url.removeprefix("http://"), timeout=20) for url in urls]
        self.connections, self.connection_cycle = connections, cycle(connections)
        self.path, self.cookies, self.html = path, SimpleCookie(), ""
        self.retry_count = 0

    def load_page(self):
        return self.send_request("GET", self.path, is_htmx=False)

    def poll(self):
        return self.send_request("GET", f"{self.path}?version={self.fields.get('version', '')}")

    def submit_action(self, action):
        url = unescape(re.search(r'hx-post="(.*?)"', self.html)[1])
        return self.send_request("POST", url, urlencode(self.fields | {"action": action}))

    @property
    def fields(self):
        return dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', self.html))

    def find_data(self, name):
        match = re.search(f' data-{name}="(.*?)"', self.html)
        return match and match[1]

    def send_request(self, method, url, body=None, is_htmx=True):
        """Returns the status. Any body replaces `html`."""
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items()),
            **({"HX-Request": "true"} if is_htmx else {}),
        }
        for _ in range(MAX_ATTEMPT_COUNT):
            connection = next(self.connection_cycle)
            try:
                connection.request(method, url, body, headers)
                response = connection.getresponse()
                self.html = response.read().decode() or self.html
            except OSError, HTTPException:
                connection.close()
                self.retry_count += 1
                continue
            for header in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(header)
            return response.status
        raise ConnectionError(f"{method} {url} failed {MAX_ATTEMPT_COUNT} times.")

    def close(self):
        for connection in self.connections:
            connection.close()


def open_room(urls, path="/classroom/"):
    teacher = RoomClient(urls, path)
    teacher.load_page()
    teacher.submit_action("open_room")
    return teacher


def join_room(urls, teacher):
    phone = RoomClient(urls, f"/r/{teacher.find_data('room')}")
    phone.load_page()
    phone.load_page()  # as the page's own first request does, with the new cookie
    return phone
