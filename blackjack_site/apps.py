from django.contrib.staticfiles.apps import StaticFilesConfig


class SiteStaticFilesConfig(StaticFilesConfig):
    # Of all that django-htmx ships, the site loads only htmx-2.min.js.
    ignore_patterns = [".*", "ext", "htmax-*", "htmx-4*", "htmx-2.js", "django-htmx.js"]  # noqa: RUF012
