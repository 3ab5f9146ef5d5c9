"""A client without JavaScript, which parses pages and submits their forms."""

import re
from html.parser import HTMLParser

from django.conf import settings
from django.core import signing
from django.test import Client

MOVES = {"hit", "stand", "double", "split", "surrender", "insure", "decline"}


class Page(HTMLParser):
    def __init__(self, html, response=None):
        super().__init__()
        self.html, self.response = html, response
        self.data, self.buttons, self.links, self.cards, self.tags = {}, {}, [], [], []
        self._form, self._select_name, self._text_parts = {}, None, []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.tags.append((tag, attrs))
        for name, value in attrs.items():
            if name.startswith("data-"):
                self.data.setdefault(name.removeprefix("data-"), value)
        if "card" in (attrs.get("class") or "").split():
            self.cards.append(attrs["aria-label"])
        if tag == "a":
            self.links.append(attrs["href"])
        elif tag == "form":
            self._form = {"url": attrs.get("action"), "fields": {}}
        elif tag == "input" and "name" in attrs:
            if attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs:
                self._form["fields"][attrs["name"]] = attrs.get("value", "")
        elif tag == "select":
            self._select_name = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self._form["fields"][self._select_name] = attrs["value"]
        elif attrs.get("name") == "action" and not {"disabled", "aria-disabled"} & attrs.keys():
            self.buttons[attrs["value"]] = self._form

    def handle_data(self, data):
        self._text_parts.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text_parts).split())

    @property
    def status(self):
        return self.response.status_code

    @property
    def moves(self):
        return MOVES & self.buttons.keys()

    @property
    def position(self):
        return self.data.get("hand"), self.data.get("dealer")

    @property
    def score(self):
        return re.search(r"Right(\d+/\d+)", self.text)[1]

    @property
    def bookmark_url(self):
        return next(attrs["href"] for _, attrs in self.tags if attrs.get("rel") == "bookmark")

    def find_link(self, substring):
        return next(link for link in self.links if substring in link)

    def build_submission(self, action, /, **fields):
        """Returns the URL and body for `action`, even if no enabled button offers it."""
        form = self.buttons.get(action) or next(iter(self.buttons.values()))
        return form["url"], {**form["fields"], "action": action, **fields}


class FormClient:
    def __init__(self, is_htmx=False, host="localhost"):
        self.client = Client(enforce_csrf_checks=True, headers={"host": host})
        self.headers = {"HX-Request": "true"} if is_htmx else {}
        self.page = None

    def get_page(self, path, /, **query):
        return self._parse_response(self.client.get(path, query or None, follow=True))

    def submit_actions(self, *actions, **fields):
        """Presses each of `actions` in turn, and fails if its button is absent or disabled."""
        for action in actions:
            assert action in self.page.buttons, (action, list(self.page.buttons))
            self.submit_from(self.page, action, **fields)
        return self.page

    def submit_from(self, page, action, /, **fields):
        url, body = page.build_submission(action, **fields)
        return self._parse_response(self.client.post(url, body, headers=self.headers, follow=True))

    @property
    def session_cookie(self):
        return self.client.cookies[settings.SESSION_COOKIE_NAME]

    @property
    def session(self):
        salt = "django.contrib.sessions.backends.signed_cookies"
        return signing.loads(self.session_cookie.value, salt=salt)

    def _parse_response(self, response):
        self.page = Page(response.content.decode(), response)
        return self.page
