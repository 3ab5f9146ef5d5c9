from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_request
from blackjack_site.forms.course import CourseForm
from blackjack_site.responses import render_template
from trainer.text.pocket_card import build_pocket_card


@require_safe
def show_pocket_card(request: HttpRequest) -> HttpResponse:
    parameters = parse_request(CourseForm, request)
    return render_template(
        request,
        "pocket_card/page.html",
        rules=parameters.rules,
        pocket_card=build_pocket_card(parameters.rules),
        progress_token=parameters.progress_token,
    )
