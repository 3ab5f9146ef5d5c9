from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from blackjack_site.forms.base import parse_request
from blackjack_site.forms.fields import normalize_text
from blackjack_site.forms.rules import RulesForm
from blackjack_site.heavy_work import limit_heavy_work
from blackjack_site.presentation import guide_examples
from blackjack_site.presentation.guide import CHAPTERS
from blackjack_site.presentation.links import build_url
from blackjack_site.responses import PageError, render_template
from game.rules import DEFAULT_RULES, Rules
from trainer.solver.solution import solve_rules


@require_safe
def show_contents(request: HttpRequest) -> HttpResponse:
    return _render_guide(request, "contents", parse_request(RulesForm, request))


@require_safe
def show_chapter(request: HttpRequest, slug: str) -> HttpResponse:
    rules, slug = parse_request(RulesForm, request), normalize_text(slug)
    if slug not in CHAPTERS:
        links = {
            chapter.title: build_url("chapter", rules, chapter.slug)
            for chapter in CHAPTERS.values()
        }
        raise PageError(404, "There is no such chapter", "These are the chapters.", links=links)
    return _render_guide(request, slug, rules)


@require_safe
def show_variant_shoes(request: HttpRequest) -> HttpResponse:
    """The variants chapter, with the rows that each need a full solve."""
    response = _render_guide(request, "variants", parse_request(RulesForm, request), True)
    with limit_heavy_work():
        return response.render()


def _render_guide(
    request: HttpRequest, slug: str, rules: Rules, has_other_shoes: bool = False
) -> TemplateResponse:
    return render_template(
        request,
        f"guide/{slug}.html",
        rules=rules,
        slug=slug,
        chapters=CHAPTERS,
        has_other_shoes=has_other_shoes,
        default_rules=DEFAULT_RULES,
        edge=solve_rules(DEFAULT_RULES).edge,
        examples=guide_examples,
    )
