"""The handout pages: a quiz's QR code, and its worksheet."""

from copy import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_form, parse_request, read_query
from blackjack_site.forms.quiz import QuizForm, QuizParameters
from blackjack_site.forms.worksheet import WorksheetOptions, WorksheetOptionsForm
from blackjack_site.presentation.links import build_url, get_site_origin
from blackjack_site.presentation.rule_options import RULE_OPTIONS
from blackjack_site.presentation.sharing import MAX_QR_URL_LENGTH, is_reachable_origin
from blackjack_site.responses import render_page_or_partial, render_template
from trainer.modes.worksheet import list_calculations, list_decisions
from trainer.strategy.grading import grade_advice

# The worksheet's form has an input for each of these, and passes on each of `_KEPT_NAMES`.
_INPUT_NAMES = frozenset(
    ["seed", "length", "calculations"]
    + [option.name for option in RULE_OPTIONS if not option.is_table_only]
)
_KEPT_NAMES = ("cells", "style", "timer")
_HANDOUT_CALCULATION_COUNT = 3  # a stand, a hit and an insurance bet


@require_safe
def show_share(request: HttpRequest) -> HttpResponse:
    quiz, origin = parse_request(QuizForm, request).ensure_seed(), get_site_origin(request)
    path = quiz.build_share_url()
    url = origin + path if is_reachable_origin(origin) else ""
    values = {"seed": quiz.seed, **quiz.serialize_options()}
    return render_page_or_partial(
        request,
        "share",
        rules=quiz.rules,
        path=path,
        url=url,
        has_qr_code=len(url) <= MAX_QR_URL_LENGTH,
        length=quiz.length,
        address=build_url("share", quiz.rules, **values),
        worksheet_url=build_url("worksheet", quiz.rules, **values),
        calculations_url=build_url(
            "worksheet", quiz.rules, **values, calculations=_HANDOUT_CALCULATION_COUNT
        ),
    )


@require_safe
def show_worksheet(request: HttpRequest) -> HttpResponse:
    query = read_query(request)
    quiz_form, options_form = parse_form(QuizForm, query), parse_form(WorksheetOptionsForm, query)
    errors, sheet = quiz_form.errors | options_form.errors, {}
    if quiz_form.parameters and options_form.parameters:
        quiz = quiz_form.parameters.ensure_seed()
        quiz_form = replace(quiz_form, values=quiz_form.values | {"seed": quiz.seed})
        sheet = _build_sheet(quiz, options_form.parameters)
    return render_template(
        request,
        "worksheet/page.html",
        400 if errors else 200,
        quiz_form=quiz_form,
        options_form=options_form,
        url_errors=[
            error.format_for_url(name) for name, error in errors.items() if name not in _INPUT_NAMES
        ],
        kept_values={
            name: "" if name in errors else quiz_form.values[name] for name in _KEPT_NAMES
        },
        **{"quiz": None} | sheet,
    )


def _build_sheet(quiz: QuizParameters, options: WorksheetOptions) -> dict[str, Any]:
    plan = quiz.build_plan()
    return {
        "quiz": quiz,
        "rules": quiz.rules,
        "grades": list(map(grade_advice, list_decisions(plan, range(1, quiz.length + 1)))),
        "calculations": list_calculations(plan, options.calculation_count),
        "address": build_url(
            "worksheet",
            quiz.rules,
            seed=quiz.seed,
            **quiz.serialize_options(),
            calculations=options.calculation_count or None,
            key=None if options.has_answer_key else "off",
        ),
    }
