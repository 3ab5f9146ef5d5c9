"""No template receives an object from which a hidden card can be read."""

from collections.abc import Mapping

import pytest
from msgspec import Struct, structs

from game.round import Round
from game.shoe import Shoe
from tests.support.form_client import FormClient

SHUFFLE_KEY = "the secret shuffle key"


def find_secret_paths(value, path):
    """Yields the path of each round, shoe and shuffle key within `value`."""
    if isinstance(value, Round | Shoe) or (isinstance(value, str) and SHUFFLE_KEY in value):
        yield path
    elif isinstance(value, Struct):
        yield from find_secret_paths(structs.asdict(value), path)
    elif isinstance(value, Mapping | list | tuple):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from find_secret_paths(item, f"{path}.{key}")


def assert_context_has_no_secret(page):
    response = page.response
    assert list(find_secret_paths(response.context_data, response.template_name)) == []


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("url", "actions"),
    [
        ("/?hand=10,6&dealer=7", ["hint", "stand", "next"]),
        ("/quiz/?length=1", ["stand"]),
        ("/learn/", ["start", "next", "start", "stand"]),
        ("/table/?hand=10,6&dealer=7&rounds=1&penetration=75", ["start", "deal", "stand"]),
        ("/count/plays/?seed=a&decks=1&solved=12&answers=2:0&verdict=on", ["next"]),
        ("/classroom/", ["open_room", "next", "working", "skip", "play_all", "exit_quiz", "next"]),
    ],
)
def test_context_holds_no_round_shoe_or_shuffle_key(client, monkeypatch, url, actions):
    monkeypatch.setattr("blackjack_site.state.page_session.PageSession.shuffle_key", SHUFFLE_KEY)
    assert_context_has_no_secret(client.get_page(url))
    for action in actions:
        assert_context_has_no_secret(page := client.submit_actions(action))
        if "room" in page.data:
            assert_context_has_no_secret(FormClient().get_page(f"/r/{page.data['room']}"))
