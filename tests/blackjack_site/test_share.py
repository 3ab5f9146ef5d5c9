import pytest

from tests.support.form_client import FormClient


@pytest.mark.parametrize(
    ("host", "overrides", "expected_url"),
    [
        ("192.168.1.5:8000", {}, "http://192.168.1.5:8000/q/abc"),
        ("localhost", {"LAN_ORIGIN": "http://10.0.0.7:80"}, "http://10.0.0.7:80/q/abc"),
        ("localhost", {"PUBLIC_ORIGIN": "https://example.org"}, "https://example.org/q/abc"),
    ],
)
def test_qr_code_uses_reachable_origin(settings, host, overrides, expected_url):
    for name, value in overrides.items():
        setattr(settings, name, value)
    page = FormClient(host=host).get_page("/classroom/share/", seed="abc")
    assert expected_url in page.links
    (image,) = [attrs for tag, attrs in page.tags if tag == "img"]
    assert (image["alt"], image["src"]) == ("QR code for the quiz", "/qr/?path=%2Fq%2Fabc")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000", "0.0.0.0"])
def test_loopback_host_gets_lan_instructions(host):
    page = FormClient(host=host).get_page("/classroom/share/")
    assert "--lan" in page.text
    assert "QR code for the quiz" not in page.html


def test_worksheet_link_keeps_quiz_options(client):
    page = client.get_page("/classroom/share/", seed="abc", length=7, focus="soft", decks=2)
    assert page.find_link("worksheet/?seed").endswith("?seed=abc&length=7&focus=soft&decks=2")


def test_handouts_offer_a_worksheet_with_calculations(client):
    page = client.get_page("/classroom/share/", seed="abc")
    assert "What is insuring worth?" in client.get_page(page.find_link("calculations=")).text
