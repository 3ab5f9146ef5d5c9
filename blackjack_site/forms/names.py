"""Maps the parameter names that people type to the names that forms declare."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from difflib import get_close_matches

from django.core.exceptions import ValidationError

from blackjack_site.forms.fields import compact_text, normalize_text, strip_punctuation
from blackjack_site.forms.shorthand import SETTING_BY_TOKEN, ShorthandField
from blackjack_site.presentation.rule_options import RULE_OPTIONS

# Every form's field names. A form adds its own when its class is created.
DECLARED_NAMES: set[str] = set()

_SYNONYMS_BY_NAME = frozendict(
    decks="deck numdecks ndecks deckcount numberofdecks",
    soft17="dealersoft17",
    payout="pays pay blackjack bj bjpays bjpayout blackjackpayout",
    double="doubling doubledown",
    das="doubleaftersplit doubleaftersplitting",
    hands="maxhands splithands",
    rules="rule ruleset",
    hand="player playerhand playercards",
    dealer="upcard dealercard dealerupcard",
)
_NAME_BY_SYNONYM = frozendict(
    {compact_text(option.label): option.name for option in RULE_OPTIONS}
    | {synonym: name for name, text in _SYNONYMS_BY_NAME.items() for synonym in text.split()}
)
_TRUE_TEXTS = frozenset(["", "1", "on", "yes", "y", "true"])
_MIN_SIMILARITY = 0.8  # `dekcs` scores 0.8 against `decks`, and `home` 0.75 against `hole`
_SHORTHAND_FIELD = ShorthandField()


def expand_query(query: Mapping[str, str]) -> frozendict[str, str]:
    """Corrects unambiguous near-miss names, and adds the rules that the `rules` shorthand sets.

    A declared name with a value overrides both. An invalid shorthand adds nothing, and is left for
    the form to report. Expanding the result again does not change it.
    """
    declared: dict[str, str] = {}
    corrected: dict[str, str] = {}
    for typed_name, text in query.items():
        if (name := _normalize_name(typed_name)) in DECLARED_NAMES:
            declared[name] = text
        else:
            corrected.update([_correct_parameter(name, text)])
    expanded = _fill_blanks(declared, corrected)
    if expanded.get("rules"):
        with suppress(ValidationError):
            expanded = _fill_blanks(expanded, _SHORTHAND_FIELD.to_python(expanded["rules"]))
    return frozendict(expanded)


def find_misspelled_names(query: Mapping[str, str], field_names: Collection[str]) -> dict[str, str]:
    """Maps a field's name to an undeclared name in the expanded `query` that resembles it."""
    misspelled_names = {}
    for name in query:
        if name not in DECLARED_NAMES and (field_name := _find_intended_name(name, field_names)):
            misspelled_names[field_name] = name
    return misspelled_names


def _normalize_name(name: str) -> str:
    """HTML escaping leaves `amp;` before a name, and a repeated `?` leaves that character."""
    return name if name in DECLARED_NAMES else normalize_text(name).split("amp;")[-1].lstrip("?")


def _correct_parameter(name: str, text: str) -> tuple[str, str]:
    key = compact_text(strip_punctuation(name))
    if (declared_name := _NAME_BY_SYNONYM.get(key, key)) in DECLARED_NAMES:
        return declared_name, text
    setting = SETTING_BY_TOKEN.get(key.upper())
    if setting and strip_punctuation(normalize_text(text)) in _TRUE_TEXTS:
        return setting.name, setting.url_value
    return name, text


def _find_intended_name(name: str, field_names: Collection[str]) -> str | None:
    key = compact_text(name)
    if (setting := SETTING_BY_TOKEN.get(key.upper())) and setting.name in field_names:
        return setting.name
    return next(iter(get_close_matches(key, field_names, 1, _MIN_SIMILARITY)), None)


def _fill_blanks(values: dict[str, str], defaults: Mapping[str, str]) -> dict[str, str]:
    return values | {
        name: text for name, text in defaults.items() if not values.get(name, "").strip()
    }
