"""The form that chooses the table's settings before a game."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from blackjack_site.forms.base import ParsedForm, parse_form, read_query
from blackjack_site.forms.rules import (
    RENDERED_SHORTHAND_NAME,
    read_edited_shorthand,
    read_posted_rules,
)
from blackjack_site.forms.table import GAME_FIELD_NAMES, TableForm, TableParameters
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.rule_options import format_shorthand
from blackjack_site.presentation.table_display import list_penetration_choices
from blackjack_site.responses import PageError, render_page_or_partial
from blackjack_site.state.page_session import PageSession
from blackjack_site.state.rules_cookie import (
    delete_rules_cookie,
    read_rules_cookie,
    set_rules_cookie,
)
from blackjack_site.views.mode_handler import StepForm, read_action
from blackjack_site.views.table import TableMode, build_table_url
from game.discards import compute_penetration_cap
from game.rules import DEFAULT_RULES
from trainer.solver.solution import solve_rules

_SCRIPT_NAMES = ("hand", "dealer", "cards", "seed")
# The settings that can conflict, by the field that reports the conflict.
_CONFLICTS = frozendict(surrender=("surrender", "hole"), coach=("coach", "penetration"))
_TABLE_MODE = TableMode()

type SetupForm = ParsedForm[TableParameters]


@require_http_methods(["GET", "HEAD", "POST"])
def handle_table(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _show_setup(request)
    if request.POST.get("turn") != "0":
        return _TABLE_MODE.handle_request(request)
    if read_action(request) == "forget":
        return _delete_saved_settings(request)
    return _submit_setup(request)


def _show_setup(request: HttpRequest) -> HttpResponse:
    saved_settings = read_rules_cookie(request)
    form = _parse_with_saved_settings(request, saved_settings)
    # If the URL changed a setting, a checked box would overwrite the saved one at Start.
    is_saving = bool(form.parameters and form.parameters.serialize_settings() == saved_settings)
    notice = _TABLE_MODE.get_unfinished_notice(request)
    return _render_setup(request, form, is_saving, bool(saved_settings), notice)


def _submit_setup(request: HttpRequest) -> HttpResponse:
    posted = {name: str(request.POST[name]) for name in GAME_FIELD_NAMES if name in request.POST}
    form = parse_form(TableForm, read_query(request) | posted | read_posted_rules(request.POST))
    is_saving = "remember" in request.POST
    is_unchecked = not is_saving and "was_saving" in request.POST
    saved_parameters = form.parameters if is_saving else None
    has_cookie = bool(saved_parameters or (read_rules_cookie(request) and not is_unchecked))
    if form.parameters and _is_start_requested(request):
        try:
            response = _TABLE_MODE.start_from_setup(request, form.parameters)
        except PageError:
            notice = "This page was out of date. Your choices are kept, so press Start again."
            response = _render_setup(request, form, is_saving, has_cookie, notice)
    else:
        response = _render_setup(request, form, is_saving, has_cookie)
    if saved_parameters:
        set_rules_cookie(response, saved_parameters)
    elif is_unchecked:
        delete_rules_cookie(response)
    return response


def _is_start_requested(request: HttpRequest) -> bool:
    """Enter applies an edited shorthand, and otherwise starts the game."""
    action = read_action(request)
    return action == "start" or (action == "enter" and not read_edited_shorthand(request.POST))


def _is_shorthand_outdated(request: HttpRequest, form: SetupForm) -> bool:
    """Whether this is a live update in which a select has changed the rules."""
    is_live_update = request.headers.get("HX-Trigger") == "edge"
    rendered_shorthand = request.POST.get(RENDERED_SHORTHAND_NAME)
    return is_live_update and rendered_shorthand != format_shorthand(form.values)


def _delete_saved_settings(request: HttpRequest) -> HttpResponse:
    """Also drops the settings from the address, which the page's links would otherwise carry."""
    script = {name: text for name, text in read_query(request).items() if name in _SCRIPT_NAMES}
    notice = "Your rules are forgotten, and these are the defaults."
    form, address = parse_form(TableForm, script), build_url("table", **script)
    response = _render_setup(request, form, False, False, notice, address)
    delete_rules_cookie(response)
    return response


def _parse_with_saved_settings(request: HttpRequest, saved_settings: dict[str, str]) -> SetupForm:
    """The query overrides a saved setting, and displaces one that conflicts with it."""
    query = {name: text for name, text in read_query(request).items() if text.strip()}
    compatible = dict(saved_settings)
    for field_name, names in _CONFLICTS.items():
        if field_name in parse_form(TableForm, compatible | query).errors:
            compatible = {name: text for name, text in compatible.items() if name not in names}
    return parse_form(TableForm, compatible | query)


def _render_setup(
    request: HttpRequest,
    form: SetupForm,
    is_saving: bool,
    has_cookie: bool,
    notice: str = "",
    address: str = "",
) -> HttpResponse:
    """`is_saving` checks the checkbox. `address` defaults to one with the posted settings."""
    parameters = form.parameters
    rules = parameters.deal.rules if parameters else DEFAULT_RULES
    if parameters and request.method == "POST":
        address = address or build_table_url(parameters)
    hidden_fields = PageSession.create().serialize_fields()
    return render_page_or_partial(
        request,
        "table_setup",
        400 if form.errors else 200,
        step=StepForm.create(request, address or request.get_full_path(), **hidden_fields),
        form=form,
        rules=rules,
        notice=notice,
        is_url_error=request.method != "POST",
        edge=solve_rules(rules).edge.chart,
        penetration_choices=list_penetration_choices(form.values["penetration"]),
        penetration_cap=compute_penetration_cap(rules.deck_count),
        is_shorthand_outdated=_is_shorthand_outdated(request, form),
        is_saving=is_saving,
        has_cookie=has_cookie,
    )
