"""A teacher and phones in a live room, through Django's test client."""

import re

from tests.support.form_client import FormClient

HTMX_HEADERS = {"HX-Request": "true"}


def open_room(**query):
    teacher = FormClient(host="192.168.1.5")
    teacher.get_page("/classroom/", **query)
    teacher.submit_actions("open_room")
    return teacher


def join_room(teacher, *choices):
    phone = FormClient()
    phone.url = f"/r/{teacher.page.data['room']}"
    phone.get_page(phone.url)
    phone.submit_actions(*choices)
    return phone


def reload_page(phone):
    return phone.get_page(phone.url)


def poll_room(phone):
    version = next(attrs["value"] for _, attrs in phone.page.tags if attrs.get("id") == "version")
    return phone.client.get(phone.url, {"version": version}, headers=HTMX_HEADERS)


def poll_status(teacher):
    url = next(attrs["hx-get"] for _, attrs in teacher.page.tags if attrs.get("id") == "room-poll")
    return teacher.client.get(url, headers=HTMX_HEADERS)


def get_status_text(teacher):
    return re.sub("<.*?>", "", poll_status(teacher).text).strip()
