"""The responses other than HTML: JSON and CSV."""

import csv
from collections.abc import Callable, Iterable, Mapping

from django.http import HttpResponse, JsonResponse

from blackjack_site.forms.base import ParsedForm


def render_json[Parameters](
    form: ParsedForm[Parameters], serialize: Callable[[Parameters], Mapping[str, object]]
) -> JsonResponse:
    """Returns `serialize(form.parameters)`, or a 400 with the form's errors."""
    if form.parameters is None:
        return JsonResponse({"error": " ".join(form.error_messages)}, status=400)
    return JsonResponse(serialize(form.parameters))


def render_csv(file_stem: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """Neither argument is escaped for a header or a spreadsheet, so neither may hold typed text."""
    headers = {"Content-Disposition": f'attachment; filename="{file_stem}.csv"'}
    response = HttpResponse(content_type="text/csv", headers=headers)
    csv.writer(response).writerows(rows)
    return response
