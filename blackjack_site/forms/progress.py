import re
from typing import override

from blackjack_site.forms.fields import NormalizedField


class ProgressField(NormalizedField):
    """Yields the token of a progress link, less any whitespace or punctuation pasted with it."""

    max_length = 2000

    @override
    def parse_text(self, text: str) -> str:
        return re.sub(r"\s+|\W+$", "", text) or text
