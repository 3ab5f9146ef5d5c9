"""The site menu: five headings, with every page under one of them."""

from msgspec import Struct


class MenuItem(Struct, frozen=True):
    route: str
    label: str
    description: str
    query: frozendict[str, str] = frozendict()


MENU = frozendict(
    {
        "Learn": (
            MenuItem("course", "The course", "From your first hand to casino-ready"),
            MenuItem("pocket_card", "Pocket card", "The whole chart as a few rules"),
            MenuItem("count", "Card counting", "Hi-Lo, once you know the chart"),
            MenuItem("guide", "Guide", "The game, with worked examples"),
        ),
        "Practice": (
            MenuItem("practice", "Drill", "Graded hands that find your gaps"),
            MenuItem(
                "practice",
                "Casino style",
                "No totals, as at a real table",
                frozendict(style="casino"),
            ),
            MenuItem("quiz", "Quiz", "Twenty hands, marked at the end"),
            MenuItem("report", "Your report", "What your mistakes cost"),
        ),
        "Play": (
            MenuItem("table", "Play-chip table", "The whole game, for free chips"),
            MenuItem(
                "table",
                "Counting table",
                "A shoe dealt down, with a coach",
                frozendict(penetration="75", coach="count"),
            ),
            MenuItem("join_room", "Join a class", "Type the code from your teacher"),
        ),
        "Tools": (
            MenuItem("chart", "Strategy chart", "The best move, under any rules"),
            MenuItem("hand", "Hand calculator", "The exact value of each move"),
            MenuItem("risk", "Session risk", "Your odds of ending ahead, or broke"),
            MenuItem("indices", "Index plays", "When the count changes the move"),
        ),
        "Teach": (
            MenuItem("classroom", "Classroom", "Projector lessons, with phone voting"),
            MenuItem(
                "simulation",
                "Simulation",
                "Two moves, played many times",
                frozendict(hand="10,6", dealer="7", trials="1"),
            ),
            MenuItem("share", "Class quiz", "One quiz for everyone, by QR code"),
            MenuItem("worksheet", "Worksheet", "Printable questions and answers"),
        ),
    }
)
