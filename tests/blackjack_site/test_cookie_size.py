"""The session must fit in a cookie, or the browser drops it and the move is lost.

The cookie is compressed, so the worst case has random values as well as full lists.
"""

from random import Random

import pytest
from django.http import HttpRequest
from django.utils.http import urlsafe_base64_encode

from blackjack_site.state.progress_codec import VISIT_ID_LIMIT, save_progress
from game.moves import INSURANCE_MOVES, Move
from tests.support.rounds import build_rules
from tests.support.table import start_game
from trainer.learning import course_position
from trainer.learning.course_position import CoursePosition, Retry
from trainer.learning.progress import MAX_MISS_COUNT, CellRecord, CellStatus, Progress
from trainer.learning.progress_merge import MAX_VISIT_ID_COUNT
from trainer.strategy.cells import CELL_INDICES, CELLS, UPCARDS, Cell

MAX_COOKIE_BYTES = 3500
ENDED_PAGE_COUNT = 3  # the nonces that a mode keeps, besides its current one
RECORDED_QUIZ_COUNT = 4
RULES = {"decks": 8, "payout": "6:5", "hole": "obo", "surrender": "early10", "rsa": "on"}
SCRIPTED_CARDS = "2,A,2,A,A,2,3,A,2,A,2,A,3,A,2,2,A,3,A,2"


def build_full_progress(rng):
    """Fills every list of `Progress`. Its records are more varied than legal moves can be."""

    def draw_counts(length):
        return tuple(rng.randrange(10_000, 100_000) for _ in range(length))

    def draw_cell_indices(length):
        return tuple(rng.sample(range(len(CELLS)), length))

    records = [
        CellRecord(status, miss_count, move)
        for status in (CellStatus.MISSED, CellStatus.CORRECTED)
        for miss_count in range(1, MAX_MISS_COUNT + 1)
        for move in Move
        if move not in INSURANCE_MOVES
    ]
    retries = tuple(
        Retry(
            cell,
            rng.randint(0, course_position.MAX_RETRY_DELAY),
            rng.randint(1, course_position.MAX_REQUIRED_STREAK),
        )
        for cell in rng.sample(CELLS, course_position.MAX_RETRY_COUNT)
    )
    position = CoursePosition(course_position.EXAM, question_number=98_765, retries=retries)
    row_indices = sorted({CELL_INDICES[Cell(cell.row, UPCARDS[0])] for cell in CELLS})
    rng.shuffle(row_indices)
    return Progress(
        build_rules(**RULES, split="value", insurance="off"),
        records=tuple(rng.choices(records, k=len(CELLS))),
        decision_counts=draw_counts(3),
        correct_counts=draw_counts(3),
        streak=987,
        timeout_count=6543,
        response_times=tuple(
            (index, *draw_counts(1), rng.randrange(1000, 10_000)) for index in row_indices
        ),
        course_position=course_position.encode_position(position),
        recent_hands=tuple(draw_cell_indices(8) for _ in range(4)),
        recent_misses=tuple((index, rng.randint(1, 10)) for index in draw_cell_indices(16)),
        course_decision_counts=draw_counts(3),
        course_correct_counts=draw_counts(3),
        visit_ids=tuple(rng.sample(range(VISIT_ID_LIMIT), MAX_VISIT_ID_COUNT)),
    )


def store_progress(client, progress):
    request = HttpRequest()
    request.session = client.client.session
    save_progress(request, progress)
    request.session.save()
    client.client.cookies[client.session_cookie.key] = request.session.session_key


def finish_quizzes(client):
    for seed in range(RECORDED_QUIZ_COUNT):
        client.get_page("/quiz/", seed=seed, length=1)
        client.submit_actions("stand")


def pass_counting_stages(client):
    client.get_page("/count/why/", seed="a", passed="why,running,true,plays")
    client.submit_actions("zero")


def play_long_practice_round(client):
    for _ in range(ENDED_PAGE_COUNT + 1):
        client.get_page("/", cards=SCRIPTED_CARDS, **RULES)
        client.submit_actions("split")
    client.submit_actions(*["hit"] * 8, "hint")


def open_room_and_two_what_ifs(client):
    """The cookie then holds a what-if, and for Back, the working of a different one."""
    for _ in range(ENDED_PAGE_COUNT + 1):
        client.get_page("/classroom/", lesson="splitting", cards=SCRIPTED_CARDS, **RULES)
        client.submit_actions("next")
    client.submit_actions("open_room", "split", "hit", "next", "hit", "next", "hit")
    client.submit_actions("start", hand="As,2h,Ad,Ac,Ah,2s,Ad,Ah,2c,As,Ac,Ah,Ad", dealer="9s")
    client.submit_actions("next", "working")
    rules = {"double": "10-11", "hole": "european", "surrender": "early", "soft17": "hit"}
    client.submit_actions("start", hand="2d,Ac,As,Ah,Ac,Ad,2h,As,Ah,Ac,Ad,As", dealer="7d", **rules)
    client.submit_actions("next")


def play_counted_game(client, rng):
    """Yields each page of 200 rounds with random bets, moves and count checks."""
    settings = {"chips": 1_000_000, "rounds": 200, "penetration": 90, "coach": "count"}
    for _ in range(ENDED_PAGE_COUNT + 1):
        page = start_game(client, **settings, **RULES)
    while page.moves or "deal" in page.buttons:
        action = rng.choice(sorted(page.moves) or ["deal"])
        yield (page := client.submit_actions(action, bet=rng.randint(1000, 9999)))
        if "count" in page.buttons:
            yield (page := client.submit_actions("count", running_count=rng.randint(-9, 9)))


@pytest.mark.django_db
def test_worst_case_of_every_mode_at_once_fits_budget(client, monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(
        "secrets.token_urlsafe", lambda size: urlsafe_base64_encode(rng.randbytes(size))
    )
    finish_quizzes(client)
    pass_counting_stages(client)
    play_long_practice_round(client)
    open_room_and_two_what_ifs(client)
    store_progress(client, build_full_progress(rng))
    sizes = [
        len(page.response.cookies[client.session_cookie.key].OutputString())
        for page in play_counted_game(client, rng)
    ]
    assert "after 200 rounds" in client.page.text
    assert "The 10 costliest of your" in client.page.text
    assert client.session.keys() == {
        "progress",
        "practice",
        "quiz",
        "classroom",
        "room",
        "table",
        "count",
    }
    assert 2500 < max(sizes) <= MAX_COOKIE_BYTES
