"""Opening, closing, expiry and limits."""

import re

import pytest
from django.db.models import F

from blackjack_site.rooms import lifecycle, voting
from blackjack_site.rooms.models import AskedQuestion, Room, Vote, Voter
from tests.support.room_forms import join_room, open_room, poll_room

pytestmark = pytest.mark.django_db


def count_rows():
    return [model.objects.count() for model in (Room, Voter, AskedQuestion, Vote)]


def age_rooms(seconds, **lookup):
    Room.objects.filter(**lookup).update(active_at=F("active_at") - seconds)


def test_opening_twice_keeps_one_room():
    teacher = open_room()
    code = teacher.page.data["room"]
    assert teacher.submit_from(teacher.page, "open_room").data["room"] == code
    assert Room.objects.count() == 1


def test_closing_deletes_every_row_and_stops_the_polls():
    teacher = open_room()
    phone = join_room(teacher, "hit")
    assert count_rows() == [1, 1, 1, 1]
    assert "open_room" in teacher.submit_actions("close_room").buttons
    assert count_rows() == [0, 0, 0, 0]
    assert poll_room(phone).status_code == 286


def test_closing_thanks_a_joined_phone_when_it_polls_votes_or_reloads():
    teacher = open_room()
    phone = join_room(teacher)
    page = phone.page
    teacher.submit_actions("close_room")
    for text in [
        poll_room(phone).text,
        phone.submit_from(page, "hit").html,
        phone.get_page(page.data["address"]).html,
    ]:
        assert "Thanks for playing" in text
        assert not re.search("mistyped|field-error|BLACKJACK_DATABASE_URL", text)
    assert "mistyped" in phone.get_page("/r/ZZZZZ").text


def test_cleanup_deletes_every_row_of_only_the_expired_room():
    teachers = [open_room(), open_room()]
    for teacher in teachers:
        join_room(teacher, "hit")
    expired_code, open_code = (teacher.page.data["room"] for teacher in teachers)
    age_rooms(lifecycle.EXPIRY_SECONDS, code=expired_code)
    age_rooms(lifecycle.EXPIRY_SECONDS - 60, code=open_code)
    lifecycle.delete_expired_rooms()
    assert count_rows() == [1, 1, 1, 1]
    assert Room.objects.get().code == open_code


def test_expiry_deletes_every_row_and_tells_the_teacher():
    teacher = open_room()
    phone = join_room(teacher, "hit")
    age_rooms(lifecycle.EXPIRY_SECONDS)
    assert "closed or expired" in poll_room(phone).text
    assert count_rows() == [0, 0, 0, 0]
    assert "The room has closed." in teacher.submit_actions("next").text
    assert "room" in teacher.submit_actions("open_room").data


def test_full_room_refuses_only_new_voters(monkeypatch):
    monkeypatch.setattr(lifecycle, "MAX_VOTER_COUNT", 2)
    teacher = open_room()
    early_visitor = join_room(teacher)
    phones = [join_room(teacher, "hit") for _ in range(2)]
    assert "A room takes 2 voters at most." in join_room(teacher).page.text
    assert "That room is full" in early_visitor.submit_actions("hit").text
    phones[0].submit_actions("stand")
    assert teacher.submit_actions("next").data["tally"] == "hit:1,stand:1"


@pytest.mark.parametrize(
    ("voter_count", "idle_seconds"),
    [(0, lifecycle.ABANDONED_EMPTY_SECONDS), (1, lifecycle.ABANDONED_SECONDS)],
)
def test_room_limit_refuses_until_a_room_is_abandoned(voter_count, idle_seconds):
    codes = [lifecycle.open_room().code for _ in range(lifecycle.MAX_ROOM_COUNT)]
    Voter.objects.bulk_create(Voter(room_id=code, digest="a") for code in codes * voter_count)
    age_rooms(idle_seconds // 2)
    teacher = open_room()
    assert "limit of 200 open rooms" in teacher.page.text
    age_rooms(idle_seconds, code=codes[7])
    assert "room" in teacher.submit_actions("open_room").data
    assert set(codes) - set(Room.objects.values_list("code", flat=True)) == {codes[7]}


def test_room_keeps_a_bounded_number_of_questions(monkeypatch):
    monkeypatch.setattr(voting, "MAX_QUESTION_COUNT", 3)
    teacher = open_room(lesson="free")
    teacher.submit_actions(*["skip"] * 5)
    join_room(teacher, "stand")
    assert count_rows() == [1, 1, 3, 1]
