import os
from pathlib import Path

from django.utils.csp import CSP

from blackjack_site.config import read_config
from blackjack_site.server.database import build_postgresql_settings, create_sqlite_settings
from blackjack_site.server.limits import MAX_BODY_BYTES

# NumPy would start a BLAS thread for each core, in every worker. It reads this when first imported.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_config = read_config()
_package = Path(__file__).resolve().parent

SECRET_KEY = _config.secret_key
DEBUG = _config.is_debug
PUBLIC_ORIGIN = _config.origin
LAN_ORIGIN = ""  # the serve command sets it for --lan

ALLOWED_HOSTS = ["*"]  # HostValidationMiddleware checks SERVED_HOSTS instead
SERVED_HOSTS = [".localhost", ".local", *_config.hosts]

INSTALLED_APPS = [
    "blackjack_site.rooms",
    "django_htmx",
    "blackjack_site.apps.SiteStaticFilesConfig",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "blackjack_site.middleware.HealthCheckMiddleware",
    "blackjack_site.middleware.HostValidationMiddleware",
    "blackjack_site.middleware.BodySizeLimitMiddleware",
    "django.middleware.common.CommonMiddleware",
    "blackjack_site.middleware.PortScopedSessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "blackjack_site.middleware.PageErrorMiddleware",
]
ROOT_URLCONF = "blackjack_site.urls"
WSGI_APPLICATION = "blackjack_site.wsgi.application"
FORCE_SCRIPT_NAME = _config.prefix  # even if empty, so that no request can set the script name
USE_I18N = False
TIME_ZONE = "UTC"

DATABASES = {
    "default": build_postgresql_settings(_config.database_url)
    if _config.database_url
    else create_sqlite_settings()
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_package / "templates", _package.parent / "templates"],  # a wheel, a checkout
        "OPTIONS": {"environment": "blackjack_site.presentation.jinja.create_environment"},
    }
]
STATIC_URL = f"{_config.prefix}/static/"
STATIC_ROOT = _package / "collected"
STATICFILES_DIRS = [_package.parent / "static"]
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}

SESSION_ENGINE = "blackjack_site.state.session"
SESSION_SERIALIZER = "blackjack_site.state.session.EntrySerializer"
SESSION_COOKIE_NAME = _config.session_cookie_name
IS_SESSION_COOKIE_PORT_SCOPED = _config.is_key_generated  # replicas share a key, not a port
SESSION_COOKIE_AGE = 2 * 60 * 60
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
CSRF_COOKIE_NAME = "blackjack_csrf"
CSRF_COOKIE_AGE = None
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "blackjack_site.views.errors.handle_csrf_failure"
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_ORIGIN else []
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = f"{_config.prefix}/"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_ORIGIN.startswith("https:")

SECURE_CSP = {
    "default-src": [CSP.SELF],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "object-src": [CSP.NONE],
}
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BODY_BYTES
SILENCED_SYSTEM_CHECKS = [
    "security.W004",  # HSTS binds the whole host, so it belongs to the proxy that holds the TLS.
    "security.W008",  # The proxy also redirects to HTTPS. Here it would break health probes.
]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {
        name: {"handlers": ["console"], "level": "WARNING"} for name in ("django", "blackjack_site")
    },
}
