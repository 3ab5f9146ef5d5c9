"""What each departure from the default rules adds to the house edge."""

from copy import replace

from msgspec.structs import asdict

from game.rules import DEFAULT_RULES, Rules
from trainer.solver.solution import solve_rules


def compute_rule_costs(rules: Rules) -> dict[str, float]:
    """Maps each non-default attribute of `rules` to its change in the chart's house edge.

    Rules interact, so each change is applied on top of the earlier ones, and the costs sum to the
    whole difference. `hole` precedes `surrender` in `Rules`, so every intermediate set is valid.
    """
    costs, previous_rules = {}, DEFAULT_RULES
    for attribute, value in asdict(rules).items():
        next_rules = replace(previous_rules, **{attribute: value})
        if next_rules != previous_rules:
            previous_edge = solve_rules(previous_rules).edge.chart
            costs[attribute] = solve_rules(next_rules).edge.chart - previous_edge
            previous_rules = next_rules
    return costs
