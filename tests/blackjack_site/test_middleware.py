import pytest

from tests.support.form_client import FormClient


@pytest.mark.parametrize("host", ["localhost:8000", "10.1.2.3", "[::1]:80", "Laptop.local"])
def test_local_host_is_served(host):
    assert FormClient(host=host).get_page("/").status == 200


@pytest.mark.parametrize("host", ["example.org", "10.1.2.3.example.org", "not a host"])
def test_unknown_host_is_refused_except_for_health_checks(host):
    client = FormClient(host=host)
    assert client.get_page("/").status == 400
    assert "BLACKJACK_ALLOWED_HOSTS" in client.page.text
    assert client.get_page("/healthz").status == 200


def test_response_has_csp_and_session_scoped_cookies(client, settings):
    client.get_page("/")
    response = client.submit_actions("stand").response
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert set(response.cookies) == {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME}
    for cookie in response.cookies.values():
        assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
        assert (cookie["max-age"], cookie["expires"]) == ("", "")


def test_step_with_wrong_csrf_token_is_refused(client):
    page = client.submit_from(client.get_page("/"), "hit", csrfmiddlewaretoken="x" * 64)
    assert page.status == 403
    assert "That form is out of date" in page.text


def test_oversized_body_is_refused(client):
    assert client.submit_from(client.get_page("/"), "hit", bet="9" * 9000).status == 413


def test_unknown_path_gets_the_site_error_page(client):
    page = client.get_page("/nowhere/")
    assert page.status == 404
    assert "choose a page from the menu" in page.text


def test_unhandled_exception_gets_the_site_error_page(client, monkeypatch):
    monkeypatch.setattr("django.middleware.csrf.CsrfViewMiddleware.process_request", None)
    client.client.raise_request_exception = False
    page = client.get_page("/")
    assert page.status == 500
    assert "Something went wrong" in page.text


def test_default_servers_on_two_ports_keep_separate_sessions(settings):
    clients = {port: FormClient(host=f"localhost:{port}") for port in (8000, 8001)}
    clients[8001].client.cookies = clients[8000].client.cookies
    for port, client in clients.items():
        settings.SECRET_KEY = f"generated for {port}"
        client.get_page("/?cards=10,6,10,7")
        client.submit_actions("stand")
    for port, client in clients.items():
        settings.SECRET_KEY = f"generated for {port}"
        assert client.submit_actions("next").score == "1/1"


def test_replicas_on_two_ports_share_one_session(settings):
    settings.IS_SESSION_COOKIE_PORT_SCOPED = False
    first, second = FormClient(host="localhost:8000"), FormClient(host="localhost:8001")
    second.client.cookies = first.client.cookies
    first.get_page("/?cards=10,6,10,7")
    assert second.submit_from(first.submit_actions("stand"), "next").score == "1/1"
