"""Publishes the teacher's screen, and stores and reads votes."""

from collections.abc import Sequence

import msgspec
from django.db import connection, transaction
from msgspec import Struct

from blackjack_site.rooms.lifecycle import get_unix_time
from blackjack_site.rooms.models import AskedQuestion, Room, Vote
from blackjack_site.rooms.sql import execute_statement, fetch_rows
from trainer.modes.exit_quiz import QUIZ_SCOPE
from trainer.modes.frames import Frame, SlideSource
from trainer.modes.questions import Question, Tally

MAX_QUESTION_COUNT = 500  # for each room; past it, the oldest are deleted

# One statement checks that the question is open and stores the vote, so a vote is either in the
# reveal's tally or refused. A transaction would hold SQLite's write lock while it awaits the GIL.
_VOTE_STATEMENT = """
    INSERT INTO rooms_vote (asked_question_id, voter_digest, choice)
    SELECT id, %s, %s FROM rooms_askedquestion WHERE id = %s AND is_open {row_lock}
    ON CONFLICT (asked_question_id, voter_digest) DO UPDATE SET choice = {kept_row}.choice
"""
_SCREEN_STATEMENT = """
    UPDATE rooms_room SET screen = %s, version = version + 1, active_at = %s WHERE code = %s
"""
_CLOSE_STATEMENT = "UPDATE rooms_askedquestion SET is_open = FALSE WHERE room_id = %s AND is_open"
_OPEN_STATEMENT = "UPDATE rooms_askedquestion SET is_open = TRUE WHERE room_id = %s AND key = %s"
_TALLY_QUERY = """
    SELECT asked.id, question, voter_digest, choice FROM rooms_askedquestion AS asked
    LEFT JOIN rooms_vote ON asked_question_id = asked.id {voter_condition}
    WHERE room_id = %s AND substr(asked.key, 1, %s) = %s ORDER BY asked.id
"""


class Screen(Struct, frozen=True):
    """What phones rebuild the teacher's slide from. `slide_source` holds the secret shuffle key."""

    slide_source: SlideSource
    frame: Frame
    is_quiz_revealed: bool = False  # whether the exit quiz last showed its results


class ClosedQuestionError(Exception):
    """The vote names a question that is not open in its room."""


class InvalidChoiceError(Exception):
    """The vote's choice is not one of its question's."""


def read_screen(room: Room) -> Screen | None:
    """Returns None before the first publication, or if another release made the last one."""
    try:
        return msgspec.json.decode(room.screen, type=Screen)
    except msgspec.DecodeError:
        return None


def publish_screen(
    room: Room,
    screen: Screen,
    questions: Sequence[Question],
    open_keys: Sequence[str],
    superseded_scope: str = "",
) -> None:
    """Stores any of `questions` that is new, and opens only `open_keys` for votes.

    The questions within `superseded_scope` keep their votes for the CSV, but are asked afresh.
    """
    encoded_screen = msgspec.json.encode(screen).decode()
    with transaction.atomic():
        # This update also serializes the steps of two tabs.
        if not execute_statement(_SCREEN_STATEMENT, encoded_screen, get_unix_time(), room.code):
            return
        if superseded_scope:
            AskedQuestion.objects.filter(room=room, key__startswith=superseded_scope).update(key="")
        execute_statement(_CLOSE_STATEMENT, room.code)
        if questions:
            _add_new_questions(room, questions)
        for key in open_keys:
            execute_statement(_OPEN_STATEMENT, room.code, key)


def cast_vote(room: Room, question_id: int, voter_digest: str, choice: str) -> None:
    """Replaces the voter's earlier vote, except in the exit quiz, where the first one stands."""
    query = "SELECT question FROM rooms_askedquestion WHERE room_id = %s AND id = %s"
    if not (rows := fetch_rows(query, room.code, question_id)):
        raise ClosedQuestionError
    if choice not in (question := _decode_question(rows[0][0])).choices:
        raise InvalidChoiceError
    statement = _VOTE_STATEMENT.format(
        row_lock="FOR SHARE" if connection.features.has_select_for_update else "",
        kept_row="rooms_vote" if question.key.startswith(QUIZ_SCOPE) else "excluded",
    )
    if not execute_statement(statement, voter_digest, choice, question_id):
        raise ClosedQuestionError


def load_tallies(room: Room, key_prefix: str = "", voter_digest: str = "") -> list[Tally]:
    """Returns the questions in the order asked, with every vote or only `voter_digest`'s."""
    query = _TALLY_QUERY.format(voter_condition="AND voter_digest = %s" if voter_digest else "")
    parameters = [voter_digest] if voter_digest else []
    tallies: dict[int, Tally] = {}
    rows = fetch_rows(query, *parameters, room.code, len(key_prefix), key_prefix)
    for question_id, question, digest, choice in rows:
        if question_id not in tallies:
            tallies[question_id] = Tally(question_id, _decode_question(question), {})
        if digest:
            tallies[question_id].choice_by_voter[digest] = choice
    return list(tallies.values())


def load_tally(room: Room, key: str, voter_digest: str = "") -> Tally | None:
    return next(iter(load_tallies(room, key, voter_digest)), None)


def get_pool_key(room: Room, tally: Tally) -> str:
    """Returns the secret shuffle key of "Everyone plays it" for one question."""
    return f"{room.secret}:{tally.question_id}"


def count_votes(room: Room, key: str) -> int:
    return Vote.objects.filter(asked_question__room=room, asked_question__key=key).count()


def list_voted_keys(room: Room) -> list[str]:
    questions = AskedQuestion.objects.filter(room=room, vote__isnull=False)
    return list(questions.values_list("key", flat=True).distinct())


def _add_new_questions(room: Room, questions: Sequence[Question]) -> None:
    query = "SELECT id, key FROM rooms_askedquestion WHERE room_id = %s"
    key_by_id: dict[int, str] = dict(fetch_rows(query, room.code))
    new_rows = [
        AskedQuestion(room=room, key=question.key, question=msgspec.json.encode(question).decode())
        for question in questions
        if question.key not in key_by_id.values()
    ]
    AskedQuestion.objects.bulk_create(new_rows)
    if (excess_count := len(key_by_id) + len(new_rows) - MAX_QUESTION_COUNT) > 0:
        AskedQuestion.objects.filter(id__in=sorted(key_by_id)[:excess_count]).delete()


def _decode_question(text: str) -> Question:
    return msgspec.json.decode(text, type=Question)
