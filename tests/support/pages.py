"""One URL for each page of the site."""

from blackjack_site.presentation.guide import CHAPTERS
from blackjack_site.presentation.links import build_url
from blackjack_site.presentation.navigation import MENU
from game.rules import DEFAULT_RULES

PAGE_URLS = [
    *[build_url(item.route, **item.query) for items in MENU.values() for item in items],
    *[build_url("chapter", DEFAULT_RULES, slug) for slug in CHAPTERS],
    "/?surrender=on&timer=60",
    "/quiz/?seed=a&length=3&answers=SSD",
    "/hand/?hand=A,2,2,2,3,3,4&dealer=A",
    "/classroom/simulation/?hand=8,8&dealer=6&trials=100",
    "/rules/?hole=european&surrender=on",
    "/nowhere/",
]
