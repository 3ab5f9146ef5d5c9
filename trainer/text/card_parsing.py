"""Parses cards and hands as people type them."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from game.cards import RANKS, SUITS, Card, serialize_cards
from trainer.strategy.cells import PAIR_BY_TOTAL_ROW, Row, Section, get_row_hands
from trainer.text.formatting import NUMBER_WORDS, RANK_NAMES, SUIT_NAMES, format_row

_NUMBER_BY_WORD = frozendict(
    {word: str(number) for number, word in enumerate((*NUMBER_WORDS[2:], "twentyone"), start=2)}
)
_RANK_BY_SPELLING = frozendict(
    {name: rank for rank, name in RANK_NAMES.items()}
    | {word: number for word, number in _NUMBER_BY_WORD.items() if number in RANKS}
    | {"deuce": "2", "t": "10"}
    | {rank.lower(): rank for rank in RANKS}
)
_SUIT_BY_SPELLING = frozendict({"": ""} | dict(zip("♠♥♦♣♤♡♢♧shdc", SUITS * 3, strict=True)))
_RANK_PATTERN = "|".join(_RANK_BY_SPELLING)  # a word precedes its initial, so it matches first
_CARD = re.compile(f"({_RANK_PATTERN})([{''.join(_SUIT_BY_SPELLING)}]?)")
_SEPARATORS = re.compile(
    r"(?:[\s,;.:/|+&_\-\u00b7\u2010-\u2015\u2212\u3001\u30fb\ufe0e\ufe0f()\[\]{}'\"’]|"
    r"\band\b(?: an?(?= \w))?)+",
    re.IGNORECASE,
)
_SUIT_BEFORE_RANK = re.compile(r"([♠-♧])\ufe0f?\s*(\w+)")
_SUIT_NAME = re.compile(rf"\s+of\s+(?=(.))(?:{'|'.join(SUIT_NAMES.values())})", re.IGNORECASE)
_SPACE_BEFORE_SUIT = re.compile(r"\s+(?=[♠-♧])")

_VERSUS = re.compile(
    r"(?:versus|against|vs\.?|(?<!fi)(?<!se)(?<!ele)(?<!twel)v\.?)"
    r"(?:\s*(?:the|dealer['’]?s?|an?(?=\s+\w))\b)*",
    re.IGNORECASE,
)
# These two match text with no separators.
_PAIR = re.compile(
    rf"(?:a?pair(?:of)?|p)({_RANK_PATTERN})(?:e?s)?|(?:two)?({_RANK_PATTERN})(?:e?s|pair)"
)
_TOTAL = re.compile(rf"(hard|soft|h|s|total|)(\d\d?|{'|'.join(_NUMBER_BY_WORD)})(hard|soft|)")


class CardSyntaxError(ValueError):
    pass


class ParsedHand(Struct, frozen=True):
    cards: tuple[Card, ...] = ()
    upcards: tuple[Card, ...] = ()  # from `A7 vs 9`
    total_row: Row | None = None  # set if only a total was typed, so that `cards` are assumed


def parse_cards(text: str) -> tuple[Card, ...]:
    """Accepts `A,7`, `a 7`, `A7`, `T 6`, `ace seven`, `A♠ 7♥` and `As 7h`, among others."""
    cards: list[Card] = []
    text = _SUIT_NAME.sub(r"\1", unicodedata.normalize("NFKC", text).strip())
    if _SUIT_BEFORE_RANK.match(text):
        text = _SUIT_BEFORE_RANK.sub(r"\2\1", text)
    for token in _SEPARATORS.split(_SPACE_BEFORE_SUIT.sub("", text)):
        if _CARD.sub("", token.lower()):
            raise CardSyntaxError(f"“{token}” is not a card. Use 2 to 10, J, Q, K or A, as in A,7.")
        for rank, suit in _CARD.findall(token.lower()):
            cards.append(Card(_RANK_BY_SPELLING[rank], _SUIT_BY_SPELLING[suit]))
    return tuple(cards)


def parse_hand(text: str) -> ParsedHand:
    """Accepts cards, a pair (`8s`) or a total (`soft 18`), and after any of them `vs 9`.

    Text that spells two or more cards means those cards: `22` is 2,2 and `8s 7h` is suited. `9` is
    a total, and `9,` is the first card of an incomplete hand.
    """
    hand_text, *upcard_texts = _VERSUS.split(unicodedata.normalize("NFKC", text), maxsplit=1)
    upcards = parse_cards("".join(upcard_texts))
    try:
        cards = parse_cards(hand_text)
    except CardSyntaxError:
        if hand := _parse_hand_name(hand_text, upcards):
            return hand
        raise
    may_be_name = hand_text.lower().startswith("two") or (len(cards) < 2 and "," not in hand_text)
    return (may_be_name and _parse_hand_name(hand_text, upcards)) or ParsedHand(cards, upcards)


def list_total_hands(row: Row) -> list[tuple[Card, ...]]:
    """Returns the hands to assume for a total, with the one that the chart links to first."""
    hands = [*get_row_hands(row, 2), *get_row_hands(row, 3)]
    hands = [row.example_ranks, *hands] if hands else [PAIR_BY_TOTAL_ROW[row]]
    return [tuple(map(Card, ranks)) for ranks in hands]


def format_assumption(row: Row, cards: Iterable[Card]) -> str:
    return f"For {format_row(row)}, the cards {serialize_cards(cards)} were assumed."


def _parse_hand_name(text: str, upcards: tuple[Card, ...]) -> ParsedHand | None:
    key = _SEPARATORS.sub("", text.lower())
    key = {"blackjack": "soft21", "bj": "soft21"}.get(key, key)
    if match := _PAIR.fullmatch(key):
        return ParsedHand((Card(_RANK_BY_SPELLING[match[1] or match[2]]),) * 2, upcards)
    if not (match := _TOTAL.fullmatch(key)) or re.search(r"\d\D+\d", text):  # `1,6` is not 16
        return None
    hardness, total = match[1] or match[3], int(_NUMBER_BY_WORD.get(match[2], match[2]))
    section, min_total = (Section.SOFT, 12) if hardness.startswith("s") else (Section.HARD, 4)
    if not min_total <= total <= 21:
        if not hardness and total in (2, 3):
            return None
        raise CardSyntaxError(f"A {section} total is from {min_total} to 21, so not {total}.")
    row = Row(section, str(total))
    return ParsedHand(list_total_hands(row)[0], upcards, row)
