"""Parses a count, or a number of decks, as people type it."""

import re
import unicodedata
from decimal import Decimal

from trainer.text.formatting import NUMBER_WORDS

_REPLACEMENTS = frozendict(
    {word: str(number) for number, word in enumerate(NUMBER_WORDS)}
    | {"even": "0", "minus": "-", "negative": "-", "plus": "+", "positive": "+", "point": "."}
    | {"half": "1/2", "quarter": "1/4", "and": "", "a": "", "deck": "", "decks": ""}
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", ",": "."}
    | dict.fromkeys("−–—\u2010\u2011\u2012", "-")
)
_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?:(?P<decimal>\d{0,3} ?\. ?\d{1,6})"
    r"|(?P<whole>\d{1,3} )?(?P<numerator>[13])/(?P<denominator>[24])|(?P<integer>\d{1,3}))\.?"
)


def parse_count(text: str) -> Decimal | None:
    """Accepts `+3`, `−2`, `minus two`, `1,5` and `2½`. Returns None if `text` is not a number."""
    text = re.sub(r"[a-z]+|.", lambda match: _REPLACEMENTS.get(match[0], match[0]), text.lower())
    if not (match := _NUMBER.fullmatch(" ".join(unicodedata.normalize("NFKC", text).split()))):
        return None
    if match["numerator"]:
        fraction = Decimal(match["numerator"]) / Decimal(match["denominator"])
        magnitude = Decimal(match["whole"] or 0) + fraction
    else:
        magnitude = Decimal(match["integer"] or match["decimal"].replace(" ", ""))
    return -magnitude if match["sign"] == "-" else magnitude
