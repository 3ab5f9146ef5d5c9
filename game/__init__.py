"""The rules of blackjack: pure functions over immutable records, with no English and no web."""
