"""Parses the `rules` shorthand, such as `6D H17 DAS LS 3:2` or `6 decks, late surrender`."""

import re
import unicodedata
from collections.abc import Iterator
from typing import override

from django.core.exceptions import ValidationError
from msgspec import Struct

from blackjack_site.forms.fields import NormalizedField, compact_text, strip_punctuation
from blackjack_site.presentation.rule_options import (
    PRESET_SHORTHANDS,
    RULE_OPTION_BY_NAME,
    RULE_OPTIONS,
)

type Words = tuple[str, ...]

_TOKEN_SYNONYMS = frozendict(SD="1D", DD="2D", DA2="DOA", NHC="ENHC", NODAS="NDAS", HITSOFT17="H17")
_PHRASE_SYNONYMS = frozendict(
    {
        "standard shoe": "6D",
        "dealer must hit soft 17": "H17",
        "dealer must stand on all 17s": "S17",
        "surrender": "LS",
        "european": "ENHC",
    }
)
_IGNORED_WORDS = frozenset(["AND", "WITH"])
_MAX_ECHOED_LENGTH = 40
# Each pattern joins a token that is commonly written as several words.
_JOINED_TOKENS = (
    (re.compile(r"\b(\d) ?(?:TO|[-:/]) ?(\d)\b"), r"\1:\2"),
    (re.compile(r"\b(\d+)[ -]?DECKS?\b"), r"\1D"),
    (re.compile(r"\b([SD])(?:INGLE|OUBLE)[ -]DECK\b"), r"\1D"),
    (re.compile(r"\bNO[ -](DAS|RSA|HSA)\b"), r"N\1"),
)
_WORD = re.compile(r"[^\s,;/|+·]+")


class RuleSetting(Struct, frozen=True):
    name: str
    url_value: str


_CANONICAL_SETTINGS = {
    choice.token: RuleSetting(option.name, choice.url_value)
    for option in RULE_OPTIONS
    for choice in option.choices
    if choice.token
}
SETTING_BY_TOKEN = frozendict(
    _CANONICAL_SETTINGS
    | {synonym: _CANONICAL_SETTINGS[token] for synonym, token in _TOKEN_SYNONYMS.items()}
)


def _split_words(text: str) -> Words:
    text = unicodedata.normalize("NFKC", text).upper()
    for pattern, replacement in _JOINED_TOKENS:
        text = pattern.sub(replacement, text)
    words = map(strip_punctuation, _WORD.findall(text))
    return tuple(word for word in words if word and word not in _IGNORED_WORDS)


_SETTING_BY_WORDS = frozendict(
    {
        _split_words(choice.phrase): RuleSetting(option.name, choice.url_value)
        for option in RULE_OPTIONS
        for choice in option.choices
    }
    | {_split_words(phrase): SETTING_BY_TOKEN[token] for phrase, token in _PHRASE_SYNONYMS.items()}
    | {(token,): setting for token, setting in SETTING_BY_TOKEN.items()}
)
_MAX_PHRASE_LENGTH = max(map(len, _SETTING_BY_WORDS))
_PRESET_BY_LABEL = frozendict(
    {compact_text(label): text for label, text in PRESET_SHORTHANDS.items()}
)


def _split_phrases(words: Words) -> Iterator[Words]:
    """Yields keys of `_SETTING_BY_WORDS`, taking the longest that matches at each position."""
    while words:
        prefixes = (words[:length] for length in range(_MAX_PHRASE_LENGTH, 0, -1))
        if not (phrase := next(filter(_SETTING_BY_WORDS.__contains__, prefixes), None)):
            raise ValidationError(
                f"“{words[0][:_MAX_ECHOED_LENGTH]}” is not a known rule. "
                "Write rules like “6D H17 DAS” or “6 decks, dealer hits soft 17”."
            )
        yield phrase
        words = words[len(phrase) :]


def parse_shorthand(text: str) -> frozendict[str, str]:
    """Maps URL names to URL values. An unknown or contradictory rule is a `ValidationError`.

    A preset's label alone is that preset. In a longer text it sets only the rules that it names.
    """
    text = _PRESET_BY_LABEL.get(compact_text(strip_punctuation(text)), text)
    phrase_by_name: dict[str, Words] = {}
    for phrase in _split_phrases(_split_words(text)):
        setting = _SETTING_BY_WORDS[phrase]
        earlier_phrase = phrase_by_name.setdefault(setting.name, phrase)
        if _SETTING_BY_WORDS[earlier_phrase] != setting:
            raise ValidationError(
                f"“{' '.join(phrase)}” contradicts “{' '.join(earlier_phrase)}”: "
                f"both set “{RULE_OPTION_BY_NAME[setting.name].label}”. Remove one."
            )
    return frozendict(
        {name: _SETTING_BY_WORDS[phrase].url_value for name, phrase in phrase_by_name.items()}
    )


class ShorthandField(NormalizedField):
    max_length = 400  # every rule's longest phrase fits

    def __init__(self) -> None:
        super().__init__(frozendict(), "Rules in shorthand")

    @override
    def parse_text(self, text: str) -> frozendict[str, str]:
        return parse_shorthand(text)
