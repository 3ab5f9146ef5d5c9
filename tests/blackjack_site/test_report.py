import pytest

from tests.support.form_client import FormClient

# Format version 1: a miss on 19 against 10, and a corrected miss on soft 18 against 9, under H17.
VERSION_1_LINK = "/report/?progress=1m36L6YLiIAQq5GvVop4rRsFQBJMZmRgmMzAC4YQJAA91d3eecc&soft17=hit"


def answer_hands(client, *answers, **rules):
    for hand, upcard, move in answers:
        client.get_page("/", hand=hand, dealer=upcard, **rules)
        client.submit_actions(move)


def test_report_counts_statuses_and_links_drill(client):
    answer_hands(client, ("10,9", "10", "hit"), ("A,7", "9", "stand"), ("A,7", "9", "hit"))
    answer_hands(client, ("8,8", "6", "split"))
    page = client.get_page("/report/")
    for count in ["1 right", "1 missed", "1 corrected", "327 unseen", "Soft totals50% 1 of 2"]:
        assert count in page.text
    assert page.find_link("cells=") == "/?cells=h19v10.s18v9"


def test_mistakes_are_grouped_by_rule_and_stated_as_edge(client):
    answer_hands(client, ("3,8", "10", "stand"), ("10,4", "5", "hit"), ("10,5", "6", "hit"))
    text = client.get_page("/report/").text
    assert "You give the house 1.61%; the chart gives 0.41%" in text
    assert text.count("Hard 13 to 16: stand against 2 to 6") == 1
    assert text.index("+0.97%") < text.index("Hard 15 against a 6") < text.index("+0.23%")


def test_every_mistake_is_listed(client):
    upcards = [*"23456789", "10", "A"]
    answer_hands(client, *[(hand, up, "hit") for hand in ("10,9", "A,9") for up in upcards])
    assert client.get_page("/report/").text.count("and should have stood") == 20


@pytest.mark.parametrize(
    ("query", "moves", "label", "slug"),
    [
        ({"hand": "10,6,4", "dealer": "9"}, ["hit"], "Hard 20 against a 9", "h20v9"),
        ({"hand": "A,3,4", "dealer": "9"}, ["stand"], "Soft 18 against a 9 (later", "s18v9x"),
        ({"cards": "2,5,2,9,2", "hands": 2}, ["split", "stand"], "Hard 4 against a 5", "h4v5"),
        ({"cards": "A,3,A,9,A", "hsa": "on"}, ["split", "stand"], "Soft 12 against a 3", "s12v3"),
    ],
)
def test_miss_later_in_round_is_reported_under_its_total(client, query, moves, label, slug):
    client.get_page("/", **query)
    client.submit_actions(*moves)
    page = client.get_page("/report/")
    assert label in page.text
    assert "1 missed" in page.text
    drill = FormClient()
    drill.get_page(page.find_link(f"cells={slug}"))
    drill.submit_actions("hit" if moves[-1] == "stand" else "stand")
    assert "Known1/1" in drill.page.text


def test_report_keeps_rules_of_play_after_another_tab_opens(client):
    answer_hands(client, ("6,5", "A", "hit"), soft17="hit")
    client.get_page("/")
    assert client.get_page("/report/").find_link("cells=") == "/?cells=h11vA&soft17=hit"


def test_change_of_rules_resets_only_affected_cells(client):
    answers = [("6,5", "A", "stand"), ("10,2", "7", "surrender"), ("A,7", "9", "stand")]
    answer_hands(client, *answers, soft17="hit", surrender="on")
    assert client.get_page("/report/", decks=6).find_link("cells=") == "/?cells=s18v9"


def test_report_links_back_to_same_practice(client):
    report_url = client.get_page("/", focus="soft", play="opening", decks=2).find_link("/report/?f")
    assert "/?focus=soft&play=opening&decks=2" in client.get_page(report_url).links


def test_bookmark_restores_report_in_another_browser(client, settings):
    answer_hands(client, ("10,9", "10", "hit"), ("A,7", "9", "hit"), decks=2)
    page = client.get_page("/report/")
    settings.SECRET_KEY = "restarted"
    assert FormClient().get_page(page.bookmark_url).text == page.text


def test_version_1_link_opens_whole_and_continues_in_practice(client):
    page = client.get_page(VERSION_1_LINK + ").")
    assert all(part in page.text for part in ["1 missed", "1 corrected", "1 of 3", "hits soft 17"])
    page = client.get_page(next(link for link in page.links if link.startswith("/?progress=")))
    assert page.score == "1/3"
    page = client.submit_actions("stand")
    assert "progress=" not in page.data["address"]
    assert page.score.endswith("/4")
    assert "Soft 18 against a 9" in client.get_page("/report/").text


def test_practice_links_to_the_report_of_a_link_that_is_not_stored_yet(client):
    page = client.get_page(VERSION_1_LINK.replace("/report/", "/"))
    assert "1 of 3" in client.get_page(page.find_link("/report/?progress=")).text


def test_link_keeps_its_progress_beside_the_cookie_of_an_ended_visit(client, settings):
    answer_hands(client, ("10,9", "7", "stand"))
    settings.SECRET_KEY = "restarted"
    assert client.get_page(VERSION_1_LINK.replace("/report/", "/")).score == "1/3"
    assert client.submit_actions("stand").score.endswith("/4")


@pytest.mark.parametrize("path", ["/report/", "/"])
def test_damaged_link_is_rejected(client, path):
    token, _, rules = VERSION_1_LINK.partition("progress=")[2].partition("&")
    changed = [token[:index] + "Z" + token[index + 1 :] for index in range(0, len(token), 7)]
    damaged = {token[:-1], token[1:], token[:20], token.lower(), *changed} - {token}
    for query in [token, *(f"{text}&{rules}" for text in damaged)]:
        page = client.get_page(f"{path}?progress={query}")
        assert (page.status, "That link is damaged" in page.text) == (400, True)


@pytest.mark.parametrize(("path", "status"), [("/learn/?a=b", 200), ("@example.org", 400)])
def test_qr_code_encodes_only_paths_on_this_site(client, path, status):
    response = client.client.get("/qr/", {"path": path})
    assert (response.status_code, response["Content-Type"] == "image/svg+xml") == (
        status,
        status == 200,
    )


def test_practice_options_carry_link_until_first_action():
    client = FormClient(is_htmx=True)
    page = client.get_page(VERSION_1_LINK.replace("/report/", "/"))
    assert FormClient().get_page(page.find_link("focus=soft")).score == "1/3"
    assert "progress=" not in client.submit_actions("stand").find_link("focus=soft")


def test_drill_of_corrected_misses_opens_as_review(client):
    answer_hands(client, ("10,9", "10", "hit"), ("10,9", "10", "stand"))
    report = client.get_page("/report/")
    assert "Review my misses" in report.text
    assert "so this is review" in client.get_page(report.find_link("cells=")).text


def test_close_edges_get_enough_digits_to_differ(client):
    answer_hands(client, ("A,7", "9", "stand"))
    text = client.get_page("/report/").text
    assert "You give the house 0.414%; the chart gives 0.406%" in text
    assert "+0.008%" in text
