"""Renders the chart or the calculator, with the editors for its rules and shoe."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from blackjack_site.forms.base import ParsedForm, Query
from blackjack_site.forms.rules import read_valid_rules
from blackjack_site.presentation.shoe_editor import build_shoe_editor
from blackjack_site.responses import render_page_or_partial


def render_lookup(
    request: HttpRequest, directory: str, query: Query, form: ParsedForm[Any], **context: Any
) -> HttpResponse:
    rules = form.parameters.rules if form.parameters else read_valid_rules(query)
    is_submitted = "pick" in query or "left" in query
    trigger_id = request.headers.get("HX-Trigger", "")
    response = render_page_or_partial(
        request,
        directory,
        400 if form.errors else 200,
        form=form,
        rules=rules,
        # A submitted form shows its errors beside its fields.
        url_errors=[] if is_submitted else form.error_messages,
        shoe_editor=build_shoe_editor(rules, form.values["shoe"]),
        trigger_id=trigger_id,
        **context,
    )
    if trigger_id.startswith("shoe-") and "shoe" not in form.errors:
        response.headers["HX-Reswap"] = "innerHTML show:window:top"  # the result is above the form
    return response
