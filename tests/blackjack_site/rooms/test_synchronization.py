"""Phones follow the projector, and only the teacher's browser controls it."""

import pytest
from django import db
from django.conf import settings

from blackjack_site.rooms.models import Room
from tests.support.room_forms import (
    get_status_text,
    join_room,
    open_room,
    poll_room,
    poll_status,
    reload_page,
)

pytestmark = pytest.mark.django_db


def test_phone_follows_lessons_what_ifs_and_back():
    teacher = open_room()
    phone = join_room(teacher, "hit")
    teacher.submit_actions("lesson:splitting")
    assert (reload_page(phone).position, "split" in phone.page.moves) == (("A,A", "6"), True)
    teacher.submit_actions("start", hand="10,6", dealer="10", surrender="on")
    assert (reload_page(phone).position, "surrender" in phone.page.moves) == (("10,6", "10"), True)
    assert join_room(teacher).page.position == ("10,6", "10")
    teacher.submit_actions("back", "back")
    assert "You chose hit." in reload_page(phone).text
    assert teacher.submit_actions("next").data["tally"] == "hit:1"


def test_polls_return_204_until_a_step_and_set_no_cookie():
    teacher = open_room()
    phone = join_room(teacher)
    responses = [poll_room(phone), poll_status(teacher)]
    teacher.submit_actions("skip")
    responses.append(poll_room(phone))
    assert [response.status_code for response in responses] == [204, 200, 200]
    assert 'data-dealer="10"' in responses[-1].text
    assert all(settings.SESSION_COOKIE_NAME not in response.cookies for response in responses)


def test_teacher_keeps_the_room_and_its_votes_across_a_reload():
    teacher = open_room(lesson="free")
    phone = join_room(teacher, "stand")
    page = teacher.get_page(teacher.page.data["address"])
    assert (page.position, "sync_room" in page.buttons) == (phone.page.position, False)
    assert teacher.submit_actions("next").data["tally"] == "stand:1"


def test_second_tab_changes_nothing_until_it_acts():
    teacher = open_room()
    phone = join_room(teacher)
    teacher.get_page("/classroom/", lesson="soft")
    assert poll_room(phone).status_code == 204
    teacher.submit_actions("sync_room")
    assert reload_page(phone).position == ("A,6", "7")


def test_other_browser_cannot_control_the_room_or_read_its_results():
    teacher = open_room()
    phone = join_room(teacher, "hit")
    other_client = join_room(teacher)
    assert other_client.get_page("/classroom/room/results.csv").status == 404
    assert other_client.get_page("/classroom/room/status/").status == 286
    other_client.get_page("/classroom/")
    other_client.submit_actions("next")
    other_client.submit_from(other_client.page, "close_room")
    assert poll_room(phone).status_code == 204


def test_screen_of_another_release_leaves_phones_waiting():
    teacher = open_room()
    Room.objects.update(screen='{"format": 2}')
    assert "The next question will appear here." in join_room(teacher).page.text


def test_database_failure_leaves_the_lesson_working():
    def fail_query(*arguments):
        raise db.OperationalError("simulated outage")

    teacher = open_room()
    phone = join_room(teacher)
    with db.connection.execute_wrapper(fail_query):
        assert get_status_text(teacher) == "Database unavailable"
        assert teacher.client.get("/classroom/room/results.csv").status_code == 503
        page = teacher.submit_actions("skip")
        assert (page.position, "database is not responding" in page.text) == (("10,3", "10"), True)
        assert poll_room(phone).status_code == 200
        assert "database is not responding" in phone.submit_actions("hit").text
        assert "database is not responding" in open_room().page.text
    teacher.submit_actions("skip")
    assert reload_page(phone).position == ("10,6", "7")


def test_phone_follows_the_play_of_its_own_vote_only():
    teacher = open_room(cards="10,7,3,10,9")
    phones = [join_room(teacher, "hit"), join_room(teacher, "stand")]
    teacher.submit_actions("next", "next")
    assert "You have 22, bust" in reload_page(phones[0]).text
    assert "You have hard 13" in reload_page(phones[1]).text
    assert "You stood." in phones[1].page.text
