"""What a class does besides voting on a hand, and its results."""

import csv
import re
from collections import Counter

import pytest

from tests.support.room_forms import (
    join_room,
    open_room,
    reload_page,
)

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("query", "moves"),
    [({"lesson": "soft"}, ["hit", "stand"]), ({"lesson": "insurance"}, ["insure", "decline"])],
)
def test_everyone_plays_it_pools_each_phones_own_result(query, moves):
    teacher = open_room(**query)
    phones = [join_room(teacher, moves[index % 2]) for index in range(12)]
    teacher.submit_actions("next")
    assert len(reload_page(phones[0]).cards) == 4
    assert "a card face down" in phones[0].page.cards
    html = teacher.submit_actions("play_all").html
    texts = [reload_page(phone).text for phone in phones]
    assert len({tuple(phone.page.cards) for phone in phones}) > 6
    assert reload_page(phones[0]).text == texts[0]
    for index, move in enumerate(moves):
        results = Counter(
            re.search(r", and (won|lost)?", text.split("own cards")[1])[1]
            for text in texts[index::2]
        )
        cells = "".join(f"<td>{results[result]}</td>" for result in ("won", None, "lost"))
        assert f"{move.capitalize()}</th>{cells}" in html


def test_insurance_pool_counts_only_the_side_bet_and_promises_no_simulation():
    teacher = open_room(lesson="insurance")
    phones = [join_room(teacher, "insure"), join_room(teacher, "decline")]
    assert "10,000" not in teacher.submit_actions("next", "play_all").html.split("</section>")[0]
    page = reload_page(phones[0])
    assert "on an insurance bet of 50" in page.text
    assert 'class="outcome"' not in page.html


def test_recap_gives_the_accuracy_of_the_class_and_of_each_phone():
    teacher = open_room(slide=3)
    phones = [join_room(teacher, "hit"), join_room(teacher, "stand")]
    teacher.submit_actions("next", "skip")
    reload_page(phones[0])
    phones[0].submit_actions("hit")
    page = teacher.submit_actions("next", "skip")
    assert "The class got 67% right: 2 of 3 answers." in page.text
    assert "You got 2 of 2 right." in reload_page(phones[0]).text


def test_phones_guess_the_chance_of_being_ahead():
    teacher = open_room(lesson="house", slide=4)
    phones = [join_room(teacher, "40"), join_room(teacher, "10")]
    assert "after 5,000 rounds" not in phones[0].page.text
    assert teacher.submit_actions("next").data["tally"] == "10:1,40:1"
    assert [reload_page(phone).data["verdict"] for phone in phones] == ["correct", "mistake"]
    assert "40% after 5,000 rounds" in phones[0].page.text


def test_csv_has_a_row_for_each_question_with_votes():
    teacher = open_room()
    for move in ["hit", "stand", "stand"]:
        join_room(teacher, move)
    teacher.submit_actions("skip", "lesson:house")
    join_room(teacher, "20")
    response = teacher.client.get(teacher.page.find_link(".csv"))
    hand_row, guess_row = csv.DictReader(response.text.splitlines())
    assert hand_row["question"] == "Hard 13 (10, 3) against a 6"
    columns = ["section", "answer", "votes", "right", "percent_right", "hit", "stand", "split"]
    assert [hand_row[name] for name in columns] == ["dealer", "stand", "3", "2", "67", "1", "2", ""]
    assert (guess_row["answer"], guess_row["guesses"]) == ("45", "20%:1")
