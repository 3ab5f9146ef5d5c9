"""Finding a room by its code."""

import pytest

from tests.support.room_forms import open_room

pytestmark = pytest.mark.django_db


def test_one_press_shows_the_code_and_a_qr_code():
    teacher = open_room()
    code = teacher.page.data["room"]
    (source,) = {attrs["src"] for tag, attrs in teacher.page.tags if tag == "img"}
    assert source.endswith(f"%2Fr%2F{code}")
    assert teacher.client.get(source)["Content-Type"] == "image/svg+xml"
    assert f"Join at 192.168.1.5/r {code}" in teacher.page.text


def test_loopback_address_says_how_phones_can_reach_the_site(client):
    client.get_page("/classroom/")
    assert "--lan" in client.submit_actions("open_room").text


@pytest.mark.parametrize("template", ["/r/{}", "/R/{}/", "/r/ {} ).", "/r/?code={}"])
def test_code_ignores_case_spaces_and_punctuation(client, template):
    code = open_room().page.data["room"]
    page = client.get_page(template.format(f"{code[:2].lower()} {code[2:]}"))
    assert (page.data["room"], page.position) == (code, ("10,3", "6"))


@pytest.mark.parametrize("code", ["ZZZZZ", "%00", "é" * 300])
def test_unknown_code_says_so_and_names_the_replica_setting(client, code):
    page = client.get_page(f"/r/{code}")
    assert page.status == 404
    assert "No room has that code" in page.text
    assert "BLACKJACK_DATABASE_URL" in page.text
