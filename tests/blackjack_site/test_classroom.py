import re
from itertools import batched
from random import Random

import pytest

from game.moves import Decision
from game.rules import Rules
from tests.support.form_client import FormClient
from trainer.learning.classroom_lessons import LESSONS
from trainer.strategy.chart import get_advice


def get_view(page):
    """Returns what the projector shows, and the address that restores it."""
    return page.text, page.cards, page.data["address"]


def test_next_reveals_plays_and_turns_each_dealer_card(client):
    page = client.get_page("/classroom/", cards="10,6,3,2,4,K")
    assert "What would you do?" in page.text
    assert "Stand." in client.submit_actions("next").text
    face_up_counts = [
        sum(" of " in card for card in client.submit_actions("next").cards) for _ in range(4)
    ]
    assert face_up_counts == [3, 4, 5, 6]
    assert "Dealer must draw on 12, and busts with 22." in client.page.text


def test_back_allows_another_move_on_the_same_cards(client):
    client.get_page("/classroom/", hand="2,3", dealer="6")
    hit = client.submit_actions("hit")
    assert client.submit_actions("back").position == ("2,3", "6")
    doubled = client.submit_actions("double")
    assert (doubled.cards, doubled.data["verdict"]) == (hit.cards, "mistake")


@pytest.mark.parametrize("seed", range(4))
def test_back_undoes_every_step_of_a_random_walk(client, seed):
    rng = Random(seed)
    views = [get_view(client.get_page("/classroom/", lesson="splitting", slide=3))]
    for _ in range(16):
        actions = [*client.page.moves, "working", "skip", "start", "lesson:house", *["next"] * 5]
        action = rng.choice(sorted(each for each in actions if each in client.page.buttons))
        fields = {"hand": "A,7", "dealer": "9"} if action == "start" else {}
        views.append(get_view(client.submit_actions(action, **fields)))
    for expected in reversed(views[:-1]):
        assert get_view(client.submit_actions("back")) == expected


def test_back_without_history_goes_to_the_previous_slide(client):
    client.get_page("/classroom/", lesson="soft")
    assert "Beat the dealer, not 21 recap" in client.submit_actions("back").text
    assert client.submit_actions(*["back"] * 6).position == ("10,3", "6")


def test_long_class_stays_within_its_cookie_budget_and_can_go_back(client):
    views, sizes = [get_view(client.get_page("/classroom/"))], []
    for step_index in range(60):
        fields = {"hand": "As,2h,3d,4c", "dealer": "A", "hole": "obo", "surrender": "early10"}
        action = "start" if step_index % 5 == 0 else "skip"
        views.append(get_view(client.submit_actions(action, **fields)))
        sizes.append(len(client.session_cookie.value))
    assert max(sizes) <= 400
    for expected in reversed(views[:-1]):
        assert get_view(client.submit_actions("back")) == expected


@pytest.mark.parametrize("action", ["skip", "back", "next"])
def test_lost_response_loses_no_history(client, action):
    client.get_page("/classroom/")
    page = client.submit_actions("lesson:doubling", "lesson:soft", "lesson:splitting")
    client.submit_from(page, action)
    assert "went through" in client.submit_from(page, action).text
    back_count = 1 if action == "back" else 3
    assert client.submit_actions(*["back"] * back_count).position == ("6,5", "6")
    assert client.submit_actions("back").position == ("10,3", "6")


def test_damaged_history_still_allows_one_step_back(client):
    client.get_page("/classroom/")
    client.submit_actions("lesson:doubling", "lesson:splitting")
    assert client.submit_actions("back", history="damaged").position == ("6,5", "6")


def test_what_if_rule_change_updates_a_visible_answer(client):
    client.get_page("/classroom/")
    assert "What would you do?" in client.submit_actions("start", hand="6 5", dealer="a").text
    assert "<h2>Hit.</h2>" in client.submit_actions("next").html
    assert "<h2>Double.</h2>" in client.submit_actions("start", soft17="hit").html


def test_what_if_rule_change_keeps_a_later_position(client):
    client.get_page("/classroom/", hand="A,2", dealer="2", cards="10,5")
    client.submit_actions("hit", "next")
    page = client.submit_actions("start", soft17="hit")
    assert page.position == ("A,2,5", "2")
    assert "<h2>Stand.</h2>" in page.html


@pytest.mark.parametrize("lesson", ["soft", "free"])
def test_what_if_leaves_the_lesson_handouts_and_hand_unchanged(client, lesson):
    client.get_page("/classroom/", lesson=lesson, quiz="s36")
    before = client.submit_actions("skip", "next", "next")
    page = client.submit_actions("start", hand="9,9", dealer="2", soft17="hit", rsa="on")
    assert "What if: dealer hits soft 17, resplitting aces." in page.text
    assert page.find_link("/share/") == before.find_link("/share/")
    assert page.data["address"] == before.data["address"]
    client.submit_actions("start", hand="4,4", dealer="5")
    assert get_view(client.submit_actions("stand", "skip")) == get_view(before)


@pytest.mark.parametrize(
    ("fields", "invalid_name", "message"),
    [
        ({"hand": "A,X"}, "hand", "“X” is not a card"),
        ({"dealer": ""}, "dealer", "upcard"),
        ({"hole": "european", "surrender": "on"}, "surrender", "Set Surrender to"),
    ],
)
def test_what_if_error_stays_in_the_open_form(client, fields, invalid_name, message):
    client.get_page("/classroom/", lesson="soft")
    page = client.submit_actions("start", decks="1", **fields)
    assert page.build_submission("start")[1].items() >= {"decks": "1", **fields}.items()
    assert [attrs["name"] for _, attrs in page.tags if "aria-invalid" in attrs] == [invalid_name]
    assert [attrs["id"] for tag, attrs in page.tags if tag == "dialog" and "open" in attrs] == [
        "own"
    ]
    assert message in page.text
    assert page.position == ("A,6", "7")


def test_what_if_total_names_the_assumed_cards(client):
    client.get_page("/classroom/")
    page = client.submit_actions("start", hand="soft 18", dealer="9")
    assert page.position == ("A,7", "9")
    assert page.text.count("A, 7") + page.text.count("A,7") == 1


def test_playing_a_revealed_move_asks_the_next_question(client):
    client.get_page("/classroom/", cards="10,7,3,10,4")
    page = client.submit_actions("next", "next")
    assert "Last move: hit, on hard 13 against a 7." in page.text
    assert "Hard 17 against a 7. What would you do?" in page.text
    assert page.find_link("simulation").endswith("hand=10,3,4&dealer=7")


@pytest.mark.parametrize(
    ("query", "actions"),
    [
        ({}, ["lesson:doubling", "skip", "next"]),
        ({}, ["lesson:free", "skip", "skip"]),
        ({"hand": "9,9", "dealer": "2"}, []),
        ({"hand": "9,9", "dealer": "2", "lesson": "soft"}, ["skip"]),
    ],
)
def test_address_restores_the_lesson_hand_and_handouts_after_a_restart(
    client, settings, query, actions
):
    client.get_page("/classroom/", decks=2, **query)
    before = client.submit_actions(*actions)
    settings.SECRET_KEY = "after a restart"
    ended = client.submit_from(before, "next")
    assert "Deal again" in ended.text
    after = client.get_page(ended.find_link("/classroom/?"))
    assert after.position == before.position != (None, None)
    assert after.find_link("/share/") == before.find_link("/share/")


def test_second_tab_ends_the_first_only_when_it_acts(client):
    client.get_page("/classroom/", lesson="soft")
    first_tab = client.submit_actions("skip", "next")
    second_tab = client.get_page(first_tab.data["address"])
    assert "does not resume here" in second_tab.text
    first_tab = client.submit_from(first_tab, "next")
    assert ("Stand." in first_tab.text, first_tab.moves) == (True, set())
    client.submit_from(second_tab, "next")
    ended = client.submit_from(first_tab, "next")
    assert client.get_page(ended.find_link("slide=2")).position == ("A,7", "8")


def test_handouts_follow_the_lesson_and_keep_the_teachers_rules(client):
    page = client.get_page("/classroom/", lesson="soft", quiz="abc", decks=2)
    assert page.find_link("/share/").endswith("?seed=abc&focus=soft&decks=2")
    page = client.submit_actions("lesson:rules", "skip", "skip")
    assert page.find_link("/share/").endswith("?seed=abc&focus=close&decks=2")


def test_each_lesson_point_explains_the_charts_answer():
    examples = [example for lesson in LESSONS for example in lesson.examples]
    assert len(examples) == 24
    for example in examples:
        ranks, rules = tuple(example.cards.split(",")), example.rules or Rules()
        decision = Decision(rules, ranks, example.upcard, is_insurance=example.is_insurance)
        assert get_advice(decision) is example.move


def test_point_is_shown_only_if_the_rules_keep_its_answer(client):
    client.get_page("/classroom/", lesson="doubling", slide=3)
    assert "rests on the dealer’s weakness" in client.submit_actions("next").text
    client.get_page("/classroom/", lesson="doubling", slide=3, double="9-11")
    page = client.submit_actions("next")
    assert "<h2>Hit.</h2>" in page.html
    assert "rests on the dealer’s weakness" not in page.text


def test_reveal_gives_the_rule_of_thumb_if_there_is_no_point(client):
    client.get_page("/classroom/", hand="10,4", dealer="7")
    rule = "Hard 13 to 16: stand against 2 to 6, otherwise hit."
    assert f'<p class="point">{rule}</p>' in client.submit_actions("next").html


def test_point_and_reason_start_differently(client):
    for lesson in LESSONS:
        for number in range(1, len(lesson.examples) + 1):
            client.get_page("/classroom/", lesson=lesson.slug, slide=number)
            html = client.submit_actions("next").html
            point, reason = re.findall(r'<p class="(?:point|reason)">(.*?)</p>', html)
            assert point.split()[:4] != reason.split()[:4]


def test_playing_a_revealed_answer_gives_no_verdict():
    client = FormClient(is_htmx=True)
    client.get_page("/classroom/", cards="10,6,3,2,4,K")
    for _ in range(4):
        page = client.submit_actions("next")
        assert ("<h2>Stand.</h2>" in page.html, "Right" in page.text) == (True, False)
    assert "Right: you stood." in client.submit_actions(*["back"] * 4, "stand").text


def test_recap_has_the_surrender_rules_of_its_rows(client):
    text = client.get_page("/classroom/", lesson="dealer", slide=5, surrender="on").text
    assert "Hard 15: surrender against 10." in text
    assert "Hard 16: surrender against 9, 10 or an ace." in text
    assert "Hard 13 to 16: stand against 2 to 6, otherwise hit." in text


def test_rules_lesson_names_the_changed_rule_in_the_question(client):
    client.get_page("/classroom/", lesson=" Rules ")
    page = client.submit_actions("skip")
    assert "Now the dealer hits soft 17. Hard 11 against an ace. What would you do?" in page.text


@pytest.mark.parametrize("query", [{}, {"insurance": "off", "hole": "european"}])
def test_insurance_lesson_derives_the_expected_value(client, query):
    page = client.get_page("/classroom/", lesson="insurance", slide=2, **query)
    assert (page.position, page.moves) == (("10,10", "A"), {"insure", "decline"})
    assert "loses 4.4" in client.submit_actions("next").text  # 94 tens in 309 cards
    assert "30.42%" in client.submit_actions("working").text


def test_working_takes_a_step_for_each_press_and_returns_to_the_hand(client):
    client.get_page("/classroom/", hand="10,6", dealer="10")
    revealed = client.submit_actions("next")
    assert "1/4 How the dealer finishes" in client.submit_actions("working").text
    for conclusion in ["So standing loses 54.1", "So hitting loses 53.5", "So doubling loses"]:
        assert conclusion in client.submit_actions("next").text
    assert get_view(client.submit_actions("next")) == get_view(revealed)


def test_recap_gives_the_rules_of_thumb_and_the_accuracy_of_pressed_moves(client):
    client.get_page("/classroom/", lesson="splitting")
    page = client.submit_actions("split", "skip", "stand", "skip", "next", "skip", "double", "skip")
    assert "Always split aces and eights." in page.text
    assert "The class got 67% right: 2 of 3 answers." in page.text
    assert "How rules change the answer 1/4" in client.submit_actions("next").text


def test_house_lesson_reveals_one_round_count_at_a_time(client):
    page = client.get_page("/classroom/", lesson="house", slide=3)
    assert "You play 1,000 rounds" in page.text
    page = client.submit_actions("next")
    assert "45% The chance of being ahead after 1,000 rounds" in page.text
    assert "5,000" not in page.text
    page = client.submit_actions("next", "next")
    assert "40% The chance of being ahead after 5,000 rounds" in page.text
    assert re.search(r"copying the dealer.*5,000 rounds ?under 0.1%", page.text)


def test_house_lesson_shows_that_the_chance_of_ending_behind_only_grows(client):
    client.get_page("/classroom/", lesson="house", slide=4)
    html = client.submit_actions("next").html.partition("forecasts")[0]
    rows = list(batched(map(float, re.findall(r"<td>([\d.]+)%</td>", html)), 3, strict=True))
    assert list(map(sum, rows)) == pytest.approx([100] * 4)
    _, level, behind = map(list, zip(*rows, strict=True))
    assert (level, behind) == (sorted(level, reverse=True), sorted(behind))


@pytest.mark.parametrize("rules", ["RSA HSA OBO ES 7:5", "1D H17 1:1 D10 SP2 ENHC ES10"])
def test_next_walks_through_every_lesson_under_any_rules(rules):
    client = FormClient(is_htmx=True)
    page = client.get_page("/classroom/", rules=rules, lesson="dealer", seed="walk")
    recap_count = 0
    while "lesson=free" not in page.data["address"]:
        page = client.submit_actions("next")
        assert "nothing changed" not in page.text
        recap_count += "What to remember" in page.text
    assert recap_count == len(LESSONS) - 1


def test_chart_link_has_the_rules_of_the_hand_on_screen(client):
    page = client.get_page("/classroom/", lesson="rules", slide=3)
    assert "Surrender, else hit" in client.get_page(page.find_link("/classroom/chart/")).text


def test_unknown_lesson_lists_the_real_ones(client):
    page = client.get_page("/classroom/", lesson="poker")
    assert page.status == 404
    assert client.get_page(page.find_link("lesson=soft")).status == 200


def test_slide_past_the_end_of_a_lesson_is_a_400(client):
    page = client.get_page("/classroom/", lesson="soft", slide=6)
    assert (page.status, "This lesson has 5 slides." in page.text) == (400, True)


@pytest.mark.parametrize("action", ["working", "play_all", "exit_quiz", "review:x", "lesson:x"])
def test_unavailable_action_changes_nothing(client, action):
    page = client.submit_from(client.get_page("/classroom/"), action)
    assert "nothing changed" in page.text
    assert page.position == ("10,3", "6")
