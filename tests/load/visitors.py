"""Simulated visitors. `client` is a session of requests or of Locust."""

import random
from urllib.parse import urlencode, urljoin

from tests.load.pages import parse_page, read_text

HTMX_HEADERS = {"HX-Request": "true", "Content-Type": "application/x-www-form-urlencoded"}
# These leave the current play, or only edit a form or a view. So does any `name:argument` action.
EXCLUDED_ACTIONS = {"reset", "back", "open_room", "hint", "coach", "update", "clear"}
TYPED_VALUES = {
    "bet": "1",
    "running_count": "1",
    "decks_left": "2",
    "true_count": "1",
    "hand": "10,6",
    "dealer": "9",
}
RANKS = ["A", *map(str, range(2, 11))]


class WrongResponseError(Exception):
    """A response does not follow from its request."""


class Reader:
    """Requests the URLs that `generate_url` returns."""

    def __init__(self, client, generate_url, **request_options):
        self.client, self.generate_url, self.request_options = client, generate_url, request_options

    def take_step(self):
        self.load_url(self.generate_url())

    def load_url(self, url):
        """Returns the page's text, after the `Refresh` requests of a long computation."""
        while True:
            response = self.client.get(url, **self.request_options)
            text = read_text(response)
            if not (refresh := response.headers.get("Refresh")):
                return text
            url = urljoin(url, refresh.partition("url=")[2])


class Player(Reader):
    """Presses random `action` buttons, and starts again when a page has none."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.url = self.page = None

    def take_step(self):
        if action := self.choose_action():
            self.accept_page(action, self.submit_action(action))
        else:
            self.start_visit()

    def start_visit(self):
        self.url = self.generate_url()
        self.page = parse_page(self.load_url(self.url))
        if not self.choose_action():
            raise WrongResponseError(f"{self.url} has no action button.")

    def choose_action(self):
        actions = self.page.actions if self.page else ()
        if "turn" in actions:  # a counting drill hides its answer button until the last card
            return "turn"
        included = [each for each in actions if each not in EXCLUDED_ACTIONS and ":" not in each]
        is_game_over = included == ["count"]  # the table's count check outlasts its last round
        return random.choice(included) if included and not is_game_over else None

    def submit_action(self, action):
        form = self.page.form_by_action[action]
        fields = {name: TYPED_VALUES.get(name, value) for name, value in form.fields.items()}
        url, body = urljoin(self.url, form.url), urlencode(fields | {"action": action})
        if form.method == "get":
            return parse_page(self.load_url(f"{url.partition('?')[0]}?{body}"))
        response = self.client.post(url, data=body, headers=HTMX_HEADERS, **self.request_options)
        text = read_text(response)
        if "nothing changed" in text or "changed nothing" in text:
            self.handle_rejection(action, url)
        return parse_page(text)

    def handle_rejection(self, action, url):
        raise WrongResponseError(f"{url} offered action={action} and then rejected it.")

    def accept_page(self, action, page):
        """Continues from `page`, which must show `action` applied exactly once."""
        previous_page, self.page = self.page, page
        if not self.is_successor(previous_page, action, page):
            raise WrongResponseError(f"action={action} led from {previous_page} to {page}.")

    def is_successor(self, previous_page, action, page):
        return previous_page.turn is None or page.turn == previous_page.turn + 1


class PracticePlayer(Player):
    """Also checks that the score changes as the verdict says."""

    def is_successor(self, previous_page, action, page):
        correct_count, decision_count = previous_page.score
        is_scored = action != "next"
        is_correct = is_scored and page.verdict != "mistake"
        return (
            page.turn == previous_page.turn + 1
            and page.score == (correct_count + is_correct, decision_count + is_scored)
            and bool(page.verdict) == is_scored
        )


def generate_lookup_url():
    hand = f"{random.choice(RANKS[1:])},{random.choice(RANKS[:-1])}"
    hand_url = f"/hand/?hand={hand}&dealer={random.choice(RANKS)}"
    return random.choice([hand_url, f"{hand_url}&format=json", "/chart/", "/guide/basics/"])


def generate_risk_url():
    return f"/risk/?chips={random.randrange(100, 1000)}&rounds={random.randrange(50, 400)}"


# By mode: its weight in the mix, its visitor class, and the URL of a visit.
MODES = {
    "practice": (30, PracticePlayer, lambda: "/"),
    "quiz": (15, Player, lambda: "/quiz/"),
    "course": (15, Player, lambda: "/learn/"),
    "table": (10, Player, lambda: "/table/"),
    "counted table": (5, Player, lambda: "/table/?penetration=75&coach=count"),
    "counting": (8, Player, lambda: random.choice(["/count/running/", "/count/true/"])),
    "classroom": (5, Player, lambda: "/classroom/"),
    "lookups": (10, Reader, generate_lookup_url),
    "risk": (2, Reader, generate_risk_url),
}


def create_visitor(mode, client):
    """`client` must be Locust's, which then groups its response times by `mode`."""
    _, visitor_class, generate_url = MODES[mode]
    return visitor_class(client, generate_url, name=mode)
