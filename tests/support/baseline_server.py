"""The baseline: a Django view with a session, CSRF and one form, under the site's own server."""

import socket

from django import forms
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.shortcuts import render
from django.urls import path

from blackjack_site.server.gunicorn_runner import run_gunicorn

PAGE = """<form method="post" action="/">{% csrf_token %}{{ count }}
<button name="action" value="hit">Hit</button></form>"""


class StepForm(forms.Form):
    action = forms.CharField()


def handle_step(request):
    count = request.session.get("count", 0) + StepForm(request.POST).is_valid()
    request.session["count"] = count
    return render(request, "page", {"count": count})


urlpatterns = [path("", handle_step)]

if __name__ == "__main__":
    loaders = [("django.template.loaders.locmem.Loader", {"page": PAGE})]
    settings.configure(
        SECRET_KEY="bench",
        ALLOWED_HOSTS=["127.0.0.1"],
        ROOT_URLCONF=__name__,
        USE_I18N=False,
        SESSION_ENGINE="django.contrib.sessions.backends.signed_cookies",
        MIDDLEWARE=[
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
        ],
        TEMPLATES=[
            {
                "BACKEND": "django.template.backends.django.DjangoTemplates",
                "OPTIONS": {"loaders": [("django.template.loaders.cached.Loader", loaders)]},
            }
        ],
    )
    application = get_wsgi_application()
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    run_gunicorn(listener, worker_count=1, module_name="__main__")
