"""The page that every GET rules editor submits to, and the editor's table of costs."""

from copy import replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import Resolver404, get_script_prefix, resolve
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form, read_query
from blackjack_site.forms.names import expand_query
from blackjack_site.forms.rules import RulesForm, read_valid_rules
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.rule_options import RULE_OPTIONS
from blackjack_site.responses import render_page_or_partial, render_template
from game.rules import DEFAULT_RULES, Rules
from trainer.solver.solution import solve_rules
from trainer.strategy.rule_costs import compute_rule_costs


@require_safe
def show_rules(request: HttpRequest) -> HttpResponse:
    """With `apply`, redirects valid rules to the URL in `page`. Otherwise renders the editor."""
    query = read_query(request)
    form, page_url = parse_form(RulesForm, query), query.get("page", "")
    if form.parameters and "apply" in query:
        return HttpResponseRedirect(_replace_url_rules(page_url, form.parameters), status=303)
    if form.errors.keys() == {"rules"}:
        # The shorthand's form carries no other rule, so the selects show the page's own.
        page_form = parse_form(RulesForm, _read_url_query(page_url) | query)
        form = replace(form, values=page_form.values)
    rules = form.parameters or DEFAULT_RULES
    response = render_page_or_partial(
        request,
        "rules",
        400 if form.errors else 200,
        form=form,
        rules=rules,
        page_url=page_url,
        back_url=page_url if _resolve_url(page_url) else "",
        costs=form.parameters and _build_costs(rules),
    )
    response.headers["HX-Retarget"], response.headers["HX-Reswap"] = "#rules", "outerHTML"
    return response


@require_safe
def show_rule_costs(request: HttpRequest) -> HttpResponse:
    form = parse_form(RulesForm, read_query(request))
    costs = form.parameters and _build_costs(form.parameters)
    status = 400 if form.errors else 200
    return render_template(request, "rules/costs.html", status, form=form, costs=costs)


def _build_costs(rules: Rules) -> dict[str, Any]:
    with limit_heavy_work():
        costs = compute_rule_costs(rules)
    return {
        "default_edge": solve_rules(DEFAULT_RULES).edge.chart,
        "edge": solve_rules(rules).edge.chart,
        "cost_by_phrase": {
            option.get_choice(rules).phrase: costs[option.attribute]
            for option in RULE_OPTIONS
            if option.attribute in costs and not option.is_table_only
        },
    }


def _resolve_url(url: str) -> tuple[str, list[str]] | None:
    """Returns the route name and path arguments of `url`, or None if it is no page of this site."""
    path, prefix = url.partition("#")[0].partition("?")[0], get_script_prefix()
    try:
        match = resolve("/" + path.removeprefix(prefix))
    except Resolver404:
        return None
    is_page = match.url_name and path.startswith(prefix)
    return (match.view_name, list(map(str, match.kwargs.values()))) if is_page else None


def _read_url_query(url: str) -> frozendict[str, str]:
    return expand_query(dict(parse_qsl(urlsplit(url).query) if _resolve_url(url) else []))


def _replace_url_rules(url: str, rules: Rules) -> str:
    """Rebuilds `url` from its route, so that it cannot lead off the site. Defaults to the chart."""
    route, arguments = _resolve_url(url) or ("chart", [])
    query = _read_url_query(url)
    others = {name: text for name, text in query.items() if name not in RulesForm.base_fields}
    if rules.deck_count != read_valid_rules(query).deck_count:
        others.pop("shoe", None)  # its counts belong to the previous number of decks
    return build_url(route, rules, *arguments, **others)
