"""Form fields that accept values as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, Self, override

from django import forms
from django.core.exceptions import ValidationError

from game.cards import Card
from trainer.strategy.cells import CELLS
from trainer.text.card_parsing import CardSyntaxError, ParsedHand, parse_cards, parse_hand
from trainer.text.formatting import join_words

_NUMBER_SEPARATOR = re.compile(r"(?<=\d) ?(?:to|[-:/.,–— ]+) ?(?=\d)")
_SYNONYMS = frozendict(yes="on", true="on", no="off", false="off", pair="pairs")
_INTEGER = re.compile(r"([+-]?(?:\d{1,40}|\d{1,3}(?:[, _'’]\d{3}){1,9}))(?:\.00?)?", re.ASCII)
_OPENING_PUNCTUATION = " ([{<\"'“«`\u2018"
_CLOSING_PUNCTUATION = " .,;:!?…)]}>\"'”»`’*/\\。、\uff09\uff0c\u200b\u200e\u200f"
_CELL_INDEX_BY_SLUG = frozendict({cell.slug.lower(): index for index, cell in enumerate(CELLS)})


def normalize_text(text: str) -> str:
    """Applies NFKC, lowercases and collapses whitespace. Seeded links depend on this exactly."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def parse_integer(text: str) -> int | None:
    """Accepts ` 10 ` and `1,000`, among other spellings. Returns None for any other text."""
    match = _INTEGER.fullmatch(normalize_text(text))
    return int(re.sub(r"[^\d-]", "", match[1])) if match else None


def compact_text(text: str) -> str:
    """Returns a lookup key that ignores case, spaces, hyphens and underscores."""
    return re.sub(r"[ _-]", "", normalize_text(text))


def strip_punctuation(text: str) -> str:
    """Removes the brackets, quotes and final punctuation that prose puts around a pasted value."""
    return text.lstrip(_OPENING_PUNCTUATION).rstrip(_CLOSING_PUNCTUATION)


def build_value_error(
    message: str, code: str = "invalid", url_message: str = ""
) -> ValidationError:
    """`message` uses a form's labels. `url_message`, if it differs, uses URL names and values."""
    return ValidationError(message, code, {"url_message": url_message})


class NormalizedField(forms.Field):
    """An optional field that yields `initial` when empty, and rejects overlong text unparsed."""

    max_length = 40
    aliases: Mapping[str, str] = frozendict()  # from `compact_text` of a spelling to its URL value

    def __init__(self, initial: object = "", label: str | None = None) -> None:
        super().__init__(required=False, initial=initial, label=label)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Django copies every field for each form instance, but no form here mutates a field."""
        return self

    @override
    def to_python(self, value: str | None) -> Any:
        text = (value or "").strip()
        if len(text) > self.max_length:
            raise ValidationError(f"That is too long: use {self.max_length:,} characters at most.")
        try:
            return self.parse_text(text) if text else self.initial
        except ValidationError:
            stripped = strip_punctuation(text)
            with suppress(ValidationError):
                fallback = self.aliases.get(compact_text(stripped), stripped)
                return self.parse_text(fallback) if fallback else self.initial
            raise

    def parse_text(self, text: str) -> object:
        return normalize_text(text)

    def format_value(self, value: object, text: str) -> str:
        """Returns what an input shows for the valid `value` that was parsed from `text`."""
        return text


class SeedField(NormalizedField):
    """Keeps the text as typed, because its normalized form may exceed `max_length` in a link."""

    @override
    def parse_text(self, text: str) -> str:
        return text


class NormalizedChoiceField(NormalizedField):
    """`choices` maps each URL value to its value. A form shows `choice_labels` for them."""

    def __init__(
        self,
        choices: Mapping[str, object],
        initial: object,
        label: str | None = None,
        choice_labels: Iterable[str] = (),
    ) -> None:
        super().__init__(initial, label)
        self.choices, self.choice_labels = choices, [f"“{label}”" for label in choice_labels]
        self.value_by_key = {self._normalize_key(text): value for text, value in choices.items()}

    @classmethod
    def from_values(cls, values: Iterable[str], label: str | None = None) -> NormalizedChoiceField:
        """The first of `values` is the default."""
        choices = {str(value): value for value in values}
        return cls(choices, next(iter(choices.values())), label)

    @override
    def parse_text(self, text: str) -> object:
        if (key := self._normalize_key(text)) not in self.value_by_key:
            cause = f"“{text}” is not one of its values."
            raise build_value_error(
                f"{cause} Use {join_words(self.choice_labels or self.choices)}.",
                url_message=f"{cause} Use {join_words(self.choices)}.",
            )
        return self.value_by_key[key]

    @override
    def format_value(self, value: object, text: str) -> str:
        return next((name for name, choice in self.choices.items() if choice == value), "")

    @staticmethod
    def _normalize_key(text: str) -> str:
        key = _NUMBER_SEPARATOR.sub(":", normalize_text(text))
        return _SYNONYMS.get(key, key)


class BoundedIntegerField(NormalizedField):
    def __init__(
        self, min_value: int, max_value: int, initial: int | None = None, label: str | None = None
    ) -> None:
        super().__init__(initial, label)
        self.min_value, self.max_value = min_value, max_value

    @override
    def parse_text(self, text: str) -> int:
        accepted = f"Use a whole number from {self.min_value:,} to {self.max_value:,}."
        if (number := parse_integer(text)) is None:
            raise ValidationError(f"“{text}” is not a whole number. {accepted}")
        if not self.min_value <= number <= self.max_value:
            size = "small" if number < self.min_value else "large"
            raise ValidationError(f"{number:,} is too {size}. {accepted}")
        return number

    @override
    def format_value(self, value: object, text: str) -> str:
        return "" if value is None else str(value)


class CardsField(NormalizedField):
    def __init__(self, max_card_count: int, label: str | None = None) -> None:
        super().__init__((), label)
        self.max_card_count, self.max_length = max_card_count, 20 + 8 * max_card_count

    @override
    def parse_text(self, text: str) -> tuple[Card, ...]:
        return _validate_card_count(_call_card_parser(parse_cards, text), self.max_card_count)


class HandField(NormalizedField):
    max_card_count = 21
    max_length = 20 + 8 * max_card_count

    def __init__(self, label: str) -> None:
        super().__init__(ParsedHand(), label)

    @override
    def parse_text(self, text: str) -> ParsedHand:
        hand = _call_card_parser(parse_hand, text)
        _validate_card_count(hand.cards, self.max_card_count)
        if len(hand.upcards) > 1:
            raise ValidationError(f"That is {len(hand.upcards)} upcards. Give one, as in A7 vs 9.")
        return hand


def _call_card_parser[Result](parse: Callable[[str], Result], text: str) -> Result:
    try:
        return parse(text)
    except CardSyntaxError as error:
        raise ValidationError(str(error)) from None


def _validate_card_count(cards: tuple[Card, ...], max_card_count: int) -> tuple[Card, ...]:
    if not 0 < len(cards) <= max_card_count:
        accepted = "one card" if max_card_count == 1 else f"1 to {max_card_count} cards"
        raise ValidationError(f"That is {len(cards)} cards. Give {accepted}.")
    return cards


class CellsField(NormalizedField):
    """Parses cell slugs into sorted indices into `CELLS`."""

    max_length = 8 * len(CELLS)

    def __init__(self) -> None:
        super().__init__(())

    @override
    def parse_text(self, text: str) -> tuple[int, ...]:
        slugs = re.findall(r"[^\s.,;]+", normalize_text(text)) or [text]
        if unknown := [slug for slug in slugs if slug not in _CELL_INDEX_BY_SLUG]:
            raise ValidationError(
                f"“{unknown[0][:20]}” is not a chart cell, so the link may have been cut short. "
                "Cells look like h16v10.s18v9.p8vA."
            )
        return tuple(sorted({_CELL_INDEX_BY_SLUG[slug] for slug in slugs}))
