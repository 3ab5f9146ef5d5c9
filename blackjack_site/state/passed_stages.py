"""The counting stages passed in this visit, as a bit mask in the session cookie."""

from django.http import HttpRequest

from blackjack_site.state.session import load_entry, save_entry
from trainer.modes.counting import Stage

_SESSION_KEY = "count"
_BIT_BY_STAGE = frozendict({stage: 1 << index for index, stage in enumerate(Stage)})


def load_passed_stages(request: HttpRequest) -> frozenset[Stage]:
    mask = load_entry(request, _SESSION_KEY, int) or 0
    return frozenset(stage for stage, bit in _BIT_BY_STAGE.items() if mask & bit)


def save_passed_stages(request: HttpRequest, stages: frozenset[Stage]) -> None:
    """Writes the session only if `stages` differs from the stored set."""
    if stages != load_passed_stages(request):
        save_entry(request, _SESSION_KEY, sum(_BIT_BY_STAGE[stage] for stage in stages))
