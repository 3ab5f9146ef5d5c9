"""Votes, the reveal, and what a phone may see before it."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django import db

from blackjack_site.rooms.models import Vote
from tests.support.room_forms import (
    get_status_text,
    join_room,
    open_room,
    reload_page,
)

pytestmark = pytest.mark.django_db


def test_reveal_shows_the_tally_and_each_phones_verdict():
    teacher = open_room()
    phones = [join_room(teacher, *moves) for moves in [["hit"], ["stand"], ["hit", "stand"], []]]
    reload_page(phones[-1])
    assert get_status_text(teacher) == "3 of 4 voted"
    assert "tally" not in teacher.submit_from(teacher.page, "sync_room").data
    assert teacher.submit_actions("next").data["tally"] == "hit:1,stand:2"
    verdicts = [reload_page(phone).data.get("verdict") for phone in phones]
    assert verdicts == ["mistake", "correct", "correct", None]


def test_pressing_a_move_also_reveals():
    teacher = open_room()
    phone = join_room(teacher, "hit")
    assert teacher.submit_actions("stand").data["tally"] == "hit:1"
    assert reload_page(phone).data["verdict"] == "mistake"


def test_phones_page_is_independent_of_the_answer_tally_and_hidden_cards():
    def remove_tokens(page):
        pattern = r'(csrfmiddlewaretoken|question)" value=".*?"|id="vote-\d+'
        return re.sub(pattern, "", page.html).replace(page.data["room"], "")

    pages = []
    for cards, other_move in [("10s,5s", "hit"), ("2d,9d", "stand")]:
        teacher = open_room(hand="10h,6h", dealer="9c", cards=cards)
        join_room(teacher, other_move)
        pages.append(join_room(teacher, "stand").page)
    assert remove_tokens(pages[0]) == remove_tokens(pages[1])
    assert pages[0].cards == ["9 of clubs", "a card face down", "10 of hearts", "6 of hearts"]
    assert not re.search("verdict|tally|loses|wins", pages[0].html)


def test_repeated_taps_and_reloads_count_as_one_voter():
    teacher = open_room()
    phone = join_room(teacher, "hit", "hit", "hit")
    assert "You chose hit." in reload_page(phone).text
    assert get_status_text(teacher) == "1 of 1 voted"


def test_vote_for_an_earlier_question_is_refused():
    teacher = open_room()
    phone = join_room(teacher)
    stale_page = phone.page
    for action in ["next", "skip", "lesson:dealer"]:  # the last asks the same hand afresh
        teacher.submit_actions(action)
        assert "that vote was not counted" in phone.submit_from(stale_page, "hit").text
    assert Vote.objects.count() == 0


def test_vote_for_another_rooms_question_is_refused():
    phone, other_phone = join_room(open_room()), join_room(open_room())
    question = other_phone.page.build_submission("hit")[1]["question"]
    assert "not counted" in phone.submit_from(phone.page, "hit", question=question).text
    assert Vote.objects.count() == 0


@pytest.mark.parametrize("action", ["split", "next", "close_room", "", "\0"])
def test_phone_can_send_only_a_legal_move(action):
    teacher = open_room()
    phone = join_room(teacher)
    assert "not one of the choices" in phone.submit_from(phone.page, action).text
    assert get_status_text(teacher) == "0 of 1 voted"


def test_later_decision_of_a_hand_is_a_new_question():
    teacher = open_room(cards="10,7,3,10,2")
    phone = join_room(teacher, "hit")
    teacher.submit_actions("next", "next")
    assert (reload_page(phone).position, phone.page.data.get("verdict")) == (("10,3,2", "7"), None)
    assert get_status_text(teacher) == "0 of 1 voted"


@pytest.mark.django_db(transaction=True)
def test_vote_that_races_the_reveal_is_either_tallied_or_refused():
    def submit_action(client, action):
        try:
            return client.submit_actions(action)
        finally:
            db.connection.close()

    teacher = open_room()
    phones = [join_room(teacher) for _ in range(16)]
    phones[0].submit_actions("hit")
    with ThreadPoolExecutor(6) as executor:
        votes = [executor.submit(submit_action, phone, "hit") for phone in phones[1:8]]
        reveal = executor.submit(submit_action, teacher, "next")
        votes += [executor.submit(submit_action, phone, "hit") for phone in phones[8:]]
    accepted_count = 1 + sum("not counted" not in vote.result().text for vote in votes)
    assert reveal.result().data["tally"] == f"hit:{accepted_count}"
    assert Vote.objects.count() == accepted_count
