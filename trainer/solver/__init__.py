"""Exact values for any hand, rules and shoe composition. docs/mathematics.md has the method.

The comment beside an array names its axes:

    card     a card's points minus one: 0 is the ace and 9 is any ten-value card
    upcard   the dealer's upcard: every `card`, or only those that were requested
    pair     the card that was split: every `card`, or only those that were requested
    hand     a multiset of cards that totals at most 21, indexed in `hands`
    node     a hand in a `graph.HandGraph`
    deal     a multiset of cards removed from the shoe, in a `deals.Deals`
    outcome  the dealer's result, indexed in `dealer`
    extra    how many cards of the pair's rank were dealt after the pair itself, 0 to 4
    row      a row of the chart, indexed in `rows`
    move     an index into `values.MOVES`

A hand's weight is the probability of dealing the upcard and then the hand's cards in one given
order. Values are stored multiplied by that weight, so that an expectation is a plain sum and a hand
that the shoe cannot deal contributes zero.
"""
