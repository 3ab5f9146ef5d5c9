import re

import pytest

from tests.support.room_forms import get_status_text, join_room, open_room, reload_page

pytestmark = pytest.mark.django_db


def start_answered_quiz():
    teacher = open_room(slide=5)
    teacher.submit_actions("exit_quiz")
    return teacher, join_room(teacher, "double")


def test_exit_quiz_is_self_paced_and_withholds_answers_until_the_results():
    teacher = open_room(lesson="splitting")
    teacher.submit_actions("exit_quiz")
    finished_phone, slow_phone = join_room(teacher), join_room(teacher, "hit")
    first_page, hands = finished_phone.page, []
    for _ in range(10):
        hands.append(finished_phone.page.position[0])
        assert not re.search("verdict|should have", finished_phone.submit_actions("stand").html)
    assert set(hands) <= {"A,A", "8,8", "10,10", "5,5"}
    assert "You have finished." in finished_phone.submit_from(first_page, "hit").text
    assert get_status_text(teacher) == "1 of 2 finished"

    page = teacher.submit_actions("next")
    assert "Finished: 1 of the 2 who started." in page.text
    assert f"You got {hands.count('10,10')} of 10 right." in reload_page(finished_phone).text
    assert "not counted" in slow_phone.submit_actions("stand").text

    review_action = next(action for action in page.buttons if action.startswith("review:"))
    assert "stand:1" in teacher.submit_actions(review_action).data["tally"]
    assert reload_page(finished_phone).position == teacher.page.position
    assert review_action in teacher.submit_actions("skip").buttons
    teacher.submit_actions("new_quiz")
    assert "Exit quiz 1/10" in reload_page(finished_phone).text


def test_insurance_is_asked_after_its_lesson_and_can_be_reviewed():
    teacher = open_room(lesson="insurance")
    teacher.submit_actions("exit_quiz")
    phone = join_room(teacher, *["stand"] * 4, "insure")
    assert "Insurance on " in teacher.submit_actions("next").text
    page = teacher.submit_actions("review:quiz/05")
    assert (page.data["tally"], "<h2>Decline.</h2>" in page.html) == ("insure:1", True)
    assert reload_page(phone).data["verdict"] == "mistake"


@pytest.mark.parametrize("actions", [["skip"], ["next", "next"]])
def test_unanswered_quiz_is_replaced_after_another_lesson(actions):
    teacher = open_room()
    teacher.submit_actions("exit_quiz", *actions, "lesson:splitting")
    phone = join_room(teacher, "split")
    teacher.submit_actions("exit_quiz")
    assert "split" in reload_page(phone).moves


def test_answered_quiz_continues_after_another_slide():
    teacher, phone = start_answered_quiz()
    position = phone.page.position
    teacher.submit_actions("lesson:splitting", "exit_quiz")
    assert (reload_page(phone).position, "2/10" in phone.page.text) == (position, True)


def test_reload_returns_to_the_quiz_and_to_its_results():
    teacher, phone = start_answered_quiz()
    page = teacher.get_page(teacher.page.data["address"])
    assert ("Show results" in page.text, "sync_room" in page.buttons) == (True, False)
    assert "not counted" not in phone.submit_actions("stand").text
    page = teacher.submit_actions("next")
    assert "of the 1 who started" in teacher.get_page(page.data["address"]).text
    assert "What to remember" in teacher.submit_actions("next").text


def test_ended_quiz_reopens_on_its_results():
    teacher, phone = start_answered_quiz()
    page = teacher.submit_actions("next", "next")
    teacher.get_page(page.data["address"])
    assert "of the 1 who started" in teacher.submit_actions("exit_quiz").text
    assert "not counted" in phone.submit_actions("stand").text
