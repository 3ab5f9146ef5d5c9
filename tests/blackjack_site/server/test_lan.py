"""`--lan`, with a stubbed interface list and a listener on loopback."""

import socket

import ifaddr
import pytest

from blackjack_site import serve
from blackjack_site.presentation.sharing import render_qr_image
from blackjack_site.server.lan import list_lan_addresses

ADDRESSES = [
    "127.0.0.1",
    "172.17.0.1",
    "169.254.1.1",
    "10.8.0.2",
    "192.168.1.20",
    ("fe80::1", 0, 2),
]


@pytest.fixture(autouse=True)
def adapter(monkeypatch):
    adapter = ifaddr.Adapter("eth0", "eth0", [ifaddr.IP(each, 24, "eth0") for each in ADDRESSES])
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    return adapter


@pytest.fixture
def run_lan_command(monkeypatch, settings):
    """Runs `main` up to the point of serving, and returns the port."""
    settings.LAN_ORIGIN = ""  # so that the fixture restores it

    def run_command():
        with socket.create_server(("127.0.0.1", 0)) as listener:
            listeners_by_host = {"0.0.0.0": listener}
            monkeypatch.setattr(serve, "create_listener", lambda host, _: listeners_by_host[host])
            monkeypatch.setattr(serve, "run_gunicorn", lambda *arguments: None)
            monkeypatch.setattr("sys.argv", ["blackjack-trainer", "--lan"])
            serve.main()
            return listener.getsockname()[1]

    return run_command


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("0.0.0.0", ["192.168.1.20", "10.8.0.2", "172.17.0.1"]),
        ("10.8.0.2", ["10.8.0.2"]),
        ("127.0.0.1", []),
    ],
)
def test_lan_addresses_are_served_by_the_host_and_ordered_by_likelihood(host, expected):
    assert list_lan_addresses(host) == expected


def test_lan_origin_is_printed_and_used_in_the_link_and_qr_code(run_lan_command, capsys, client):
    origin = f"http://192.168.1.20:{run_lan_command()}"
    assert capsys.readouterr().out.splitlines()[1] == f"In the room, open {origin}/"
    page = client.get_page("/classroom/share/", seed="abc")
    assert f"{origin}/q/abc" in page.text
    (image_url,) = [attributes["src"] for tag, attributes in page.tags if tag == "img"]
    assert client.client.get(image_url).content == render_qr_image(f"{origin}/q/abc")


def test_missing_network_is_reported(run_lan_command, adapter, capsys, settings):
    del adapter.ips[1:]
    run_lan_command()
    assert "No network address was found" in capsys.readouterr().out
    assert settings.LAN_ORIGIN == ""
