"""Takes the course through a `FormClient`."""

from blackjack_site.state.progress_link import encode_progress_link
from tests.support.course_learners import Learner, take_course
from tests.support.rounds import build_decision, build_rules
from trainer.modes.course import apply_action
from trainer.strategy.chart import get_advice

RULES = build_rules(split="value", insurance="off")


def take_step(client, is_correct=True, **rules):
    page = client.page
    if not page.moves:
        return client.submit_actions("start" if "start" in page.buttons else "next")
    advice = get_advice(build_decision(*page.position, split="value", **rules))
    return client.submit_actions(advice if is_correct else min(page.moves - {advice}))


def answer_questions(client, answer_count, is_correct=True):
    """Returns the page of the last verdict."""
    for _ in range(answer_count):
        while not client.page.moves:
            take_step(client)
        take_step(client, is_correct)
    return client.page


def finish_course(client):
    """Presses `next` where there is a choice, so that a failed exam is played to its end."""
    while "course" not in client.page.data:
        if "next" in client.page.buttons:
            client.submit_actions("next")
        else:
            take_step(client)
    return client.page


def build_exam_url():
    """Returns the link to the exam's introduction, for a learner who has never missed."""
    lesson_answer_count = sum(
        not position.is_exam for position, _ in take_course(RULES, Learner())[1]
    )
    state, _ = take_course(RULES, Learner(), lesson_answer_count)
    state = apply_action(apply_action(state, "next"), "next")
    return "/learn/exam/?progress=" + encode_progress_link(state.export_progress())
