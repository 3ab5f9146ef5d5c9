"""The rule parameters, which every page accepts."""

from collections.abc import Mapping
from contextlib import suppress
from typing import override

from django.core.exceptions import ValidationError

from blackjack_site.forms.base import ParameterForm, build_field_error, parse_form
from blackjack_site.forms.fields import (
    BoundedIntegerField,
    NormalizedChoiceField,
    NormalizedField,
    compact_text,
)
from blackjack_site.forms.shorthand import SETTING_BY_TOKEN, ShorthandField
from blackjack_site.presentation.rule_options import (
    DEFAULT_RULE_VALUES,
    RULE_OPTION_BY_NAME,
    RULE_OPTIONS,
    RuleChoice,
)
from game.errors import RulesError
from game.rules import DEFAULT_RULES, Hole, Rules, Surrender
from trainer.text.errors import format_error
from trainer.text.formatting import join_words

RULES_ACTION_PREFIX = "rules:"
RENDERED_SHORTHAND_NAME = "rendered_shorthand"

# Spellings of a URL value other than its token, label and phrase.
_SYNONYMS_BY_URL_VALUE = frozendict(
    {
        "on": "1 y",
        "off": "0 n none",
        "1": "single one",
        "2": "double two",
        "stand": "s stands",
        "hit": "h hits",
        "3:2": "1.5",
        "7:5": "1.4",
        "6:5": "1.2",
        "1:1": "1 1.0 even evenmoney",
        "any": "all any2 anytwo",
        "9-11": "9,10,11",
        "peek": "american us",
        "european": "eu europe none",
    }
)


def _build_rule_field(name: str) -> NormalizedField:
    option = RULE_OPTION_BY_NAME[name]
    choices, default = option.choices, getattr(DEFAULT_RULES, option.attribute)
    field: NormalizedField
    if type(default) is int:
        field = BoundedIntegerField(choices[0].value, choices[-1].value, default, option.label)
    else:
        values = {choice.url_value: choice.value for choice in choices}
        labels = [choice.label for choice in choices]
        field = NormalizedChoiceField(values, default, option.label, labels)
    field.aliases = frozendict(
        {
            compact_text(spelling): choice.url_value
            for choice in choices
            for spelling in _list_spellings(name, choice)
        }
    )
    return field


def _list_spellings(name: str, choice: RuleChoice) -> list[str]:
    tokens = [
        token
        for token, setting in SETTING_BY_TOKEN.items()
        if (setting.name, setting.url_value) == (name, choice.url_value)
    ]
    synonyms = _SYNONYMS_BY_URL_VALUE.get(choice.url_value, "").split()
    return [choice.label, choice.phrase, *tokens, *synonyms]


class RuleFields[Parameters](ParameterForm[Parameters]):
    rules = ShorthandField()  # `expand_query` has copied a valid one into the fields below
    decks = _build_rule_field("decks")
    soft17 = _build_rule_field("soft17")
    payout = _build_rule_field("payout")
    double = _build_rule_field("double")
    das = _build_rule_field("das")
    hands = _build_rule_field("hands")
    rsa = _build_rule_field("rsa")
    hsa = _build_rule_field("hsa")
    split = _build_rule_field("split")
    hole = _build_rule_field("hole")
    surrender = _build_rule_field("surrender")
    insurance = _build_rule_field("insurance")

    def build_rules(self) -> Rules:
        try:
            return Rules(
                **{option.attribute: self.cleaned_data[option.name] for option in RULE_OPTIONS}
            )
        except RulesError as error:
            raise self._build_conflict_error(format_error(error)) from None

    def _build_conflict_error(self, cause: str) -> ValidationError:
        """Names the values of `surrender` and `hole` that would resolve their conflict."""
        surrender, hole = self.cleaned_data["surrender"], self.cleaned_data["hole"]
        surrenders = [
            choice
            for choice in RULE_OPTION_BY_NAME["surrender"].choices
            if _is_compatible(choice.value, hole)
        ]
        holes = [
            choice
            for choice in RULE_OPTION_BY_NAME["hole"].choices
            if _is_compatible(surrender, choice.value)
        ]

        def format_remedy(template: str, choice_template: str) -> str:
            alternatives = (
                join_words(map(choice_template.format, choices)) for choices in (surrenders, holes)
            )
            return f"{cause} {template.format(*alternatives)}"

        if self.cleaned_data["rules"].get("surrender") == surrender:
            token = next(
                choice.token
                for choice in RULE_OPTION_BY_NAME["surrender"].choices
                if choice.value is surrender
            )
            template = f"Replace “{token}” with {{}}, or use it with {{}}."
            return build_field_error("rules", format_remedy(template, "{0.token} ({0.phrase})"))
        return build_field_error(
            "surrender",
            format_remedy("Set Surrender to {}, or Hole card to {}.", "“{0.label}”"),
            url_message=format_remedy("Set surrender to {}, or hole to {}.", "{0.url_value}"),
        )


class RulesForm(RuleFields[Rules]):
    @override
    def build_parameters(self) -> Rules:
        return self.build_rules()


def _is_compatible(surrender: Surrender, hole: Hole) -> bool:
    try:
        Rules(surrender=surrender, hole=hole)
    except RulesError:
        return False
    return True


def read_valid_rules(query: Mapping[str, str]) -> Rules:
    """Returns the rules of a query whose other parameters may be invalid, or else the defaults."""
    return parse_form(RulesForm, query).parameters or DEFAULT_RULES


def read_edited_shorthand(data: Mapping[str, object]) -> str:
    """Returns the text in the box of `posted_rules_editor`, or "" if it is as it was rendered."""
    text = str(data.get("rules", "")).strip()
    return "" if text == data.get(RENDERED_SHORTHAND_NAME) else text


def read_posted_rules(data: Mapping[str, object]) -> dict[str, str]:
    """Returns the rule parameters that `posted_rules_editor` submitted in `data`, for `parse_form`.

    A preset or an edited shorthand replaces every rule that has a token. An invalid shorthand
    replaces nothing, and the form reports it.
    """
    values = {name: str(data[name]) for name in RULE_OPTION_BY_NAME if name in data}
    _, _, preset = str(data.get("action", "")).partition(RULES_ACTION_PREFIX)
    if shorthand := preset or read_edited_shorthand(data):
        with suppress(ValidationError):
            values |= {
                option.name: DEFAULT_RULE_VALUES[option.name]
                for option in RULE_OPTIONS
                if not option.is_table_only
            } | ShorthandField().to_python(shorthand)
    return values | {"rules": shorthand}
