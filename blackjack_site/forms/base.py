"""Turns a query into a frozen parse result. No mutable form outlives a call."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, cast, override

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from msgspec import Struct

from blackjack_site.forms.fields import NormalizedField, build_value_error, strip_punctuation
from blackjack_site.forms.names import DECLARED_NAMES, expand_query, find_misspelled_names
from blackjack_site.responses import build_query_error

type Query = frozendict[str, str]


class ParameterForm[Parameters](forms.Form):
    """A subclass declares `NormalizedField`s, and implements `build_parameters`."""

    parameters: Parameters | None = None

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        DECLARED_NAMES.update(cls.declared_fields)

    def build_parameters(self) -> Parameters:
        """Runs once every field is valid. On a conflict, raises `build_field_error(...)`."""
        raise NotImplementedError

    @override
    def clean(self) -> None:
        # A plain field accepts any text, so pasted punctuation would become part of its value.
        for name, value in self.cleaned_data.items():
            if type(self.fields[name]) is NormalizedField:
                self.cleaned_data[name] = strip_punctuation(value)
        self.field_values = dict(self.cleaned_data)  # a conflict removes a field from the original
        for name, typed_name in find_misspelled_names(self.data, self.fields).items():
            self.add_error(name, f"“{typed_name}” is not a parameter. Did you mean {name}?")
        if not self.errors:
            self.parameters = self.build_parameters()


def build_field_error(
    field_name: str, message: str, code: str = "invalid", url_message: str = ""
) -> ValidationError:
    return ValidationError({field_name: build_value_error(message, code, url_message)})


class FieldError(Struct, frozen=True):
    code: str
    message: str  # shown beside the field, with values as the form labels them
    url_message: str = ""  # replaces `message` for a URL or JSON, if they differ
    label: str = ""

    def format_for_url(self, field_name: str) -> str:
        return f"{field_name}: {self.url_message or self.message}"


class ParsedForm[Parameters](Struct, frozen=True):
    parameters: Parameters | None  # None if there are errors
    values: Query  # the text that each input shows
    errors: frozendict[str, FieldError]  # by field name

    @property
    def output_format(self) -> str:
        """The URL value of the `format` field, which is known even if another field is invalid."""
        return self.values["format"]

    @property
    def error_messages(self) -> list[str]:
        """The errors of a URL or a JSON request, each after its parameter's name."""
        return [error.format_for_url(name) for name, error in self.errors.items()]

    @property
    def labelled_messages(self) -> list[str]:
        """The errors of a submitted form, each after its field's label."""
        return [f"{error.label}: {error.message}" for error in self.errors.values()]


def read_query(request: HttpRequest) -> Query:
    """Returns the query after `expand_query`. The last value of a repeated name wins."""
    return expand_query(request.GET.dict())


def parse_form[Parameters](
    form_class: type[ParameterForm[Parameters]], query: Mapping[str, str]
) -> ParsedForm[Parameters]:
    return _parse_form(cast(type, form_class), frozendict(query))


def parse_request[Parameters](
    form_class: type[ParameterForm[Parameters]], request: HttpRequest
) -> Parameters:
    """Raises a 400 `PageError` if the query is invalid."""
    form = parse_form(form_class, read_query(request))
    if form.parameters is None:
        raise build_query_error(*form.error_messages)
    return form.parameters


def parse_posted_fields[Parameters](
    form_class: type[ParameterForm[Parameters]], request: HttpRequest
) -> ParsedForm[Parameters]:
    """Reads only the form's own fields, since the step's hidden fields would defeat the cache."""
    names = form_class.base_fields
    return parse_form(form_class, {name: request.POST.get(name, "") for name in names})


@lru_cache(maxsize=256)  # measured in docs/performance.md
def _parse_form(form_class: type, query: Query) -> ParsedForm[Any]:
    query = expand_query(query)
    form: ParameterForm[Any] = form_class(query)
    errors = {
        name: _convert_error(errors[0], str(form[name].label))
        for name, errors in form.errors.as_data().items()
    }
    values = {name: query.get(name, "") for name in form.fields}
    for name, value in form.field_values.items():
        values[name] = cast(NormalizedField, form.fields[name]).format_value(value, values[name])
    return ParsedForm(form.parameters, frozendict(values), frozendict(errors))


def _convert_error(error: ValidationError, label: str) -> FieldError:
    # `error.messages` would apply `%` formatting to the typed text within the message.
    url_message = (error.params or {}).get("url_message", "")
    return FieldError(error.code or "invalid", str(error.message), url_message, label)
