"""Extracts forms and scores from a response. An HTML parser would cost more than the server."""

import re
from dataclasses import dataclass, field
from html import unescape

_FORM_TAG = re.compile(r"<(form|input|select|option|button)\b([^>]*)>")
_ATTRIBUTE = re.compile(r'([\w-]+)(?:="([^"]*)")?')
_SCORE = re.compile(r"<dt>Right</dt><dd>(\d+)/(\d+)</dd>")
_POSITION = re.compile(r'data-hand="([^"]*)" data-dealer="([^"]*)"')
_VERDICT = re.compile(r'data-verdict="(\w+)"')


class RequestFailedError(Exception):
    """The connection failed, or the status was not 200."""


@dataclass
class Form:
    method: str
    url: str
    fields: dict[str, str]


@dataclass(frozen=True)
class PageState:
    """Two states are equal if they show the same turn, whatever their CSRF tokens and notices."""

    turn: int | None  # None in a mode whose state is in its URL
    score: tuple[int, ...]  # the right and total decision counts, if shown
    verdict: str
    position: tuple[str, ...]
    actions: tuple[str, ...]
    form_by_action: dict[str, Form] = field(compare=False, repr=False)


def read_text(response):
    if response.status_code != 200:
        cause = getattr(response, "error", "")
        raise RequestFailedError(f"{response.url} gave status {response.status_code} {cause}")
    return response.text


def parse_page(text):
    form_by_action = _parse_forms(text)
    turns = [form.fields["turn"] for form in form_by_action.values() if "turn" in form.fields]
    score, verdict, position = (each.search(text) for each in (_SCORE, _VERDICT, _POSITION))
    return PageState(
        turn=int(turns[0]) if turns else None,
        score=tuple(map(int, score.groups())) if score else (),
        verdict=verdict[1] if verdict else "",
        position=position.groups() if position else (),
        actions=tuple(form_by_action),
        form_by_action=form_by_action,
    )


def _parse_forms(text):
    """Returns the form of each enabled `action` button."""
    form_by_action, form, select_name = {}, Form("get", "", {}), ""
    for tag, attribute_text in _FORM_TAG.findall(text):
        attributes = {name: unescape(value) for name, value in _ATTRIBUTE.findall(attribute_text)}
        name, value = attributes.get("name"), attributes.get("value", "")
        if {"disabled", "aria-disabled"} & attributes.keys():
            continue
        if tag == "form":
            form = Form(attributes.get("method", "get"), attributes.get("action", ""), {})
        elif tag == "select":
            select_name = name
        elif tag == "option" and "selected" in attributes:
            form.fields[select_name] = value
        elif tag == "input" and name:
            if attributes.get("type") not in ("checkbox", "radio") or "checked" in attributes:
                form.fields[name] = value
        elif tag == "button" and name == "action":
            form_by_action[value] = form
    return form_by_action
