"""Settings come from the environment. With none, the register is SQLite in its home and jobs run in the process."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF
from django.conf import global_settings

from portal.home import database_file, home, key_file

env = environ.Env()
PACKAGE = Path(__file__).parent
# A wheel has the templates and static files inside the package. A checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

DEBUG = env.bool("DEBUG", False)
SECRET_KEY = env.str("SECRET_KEY", "") or (key_file().read_text() if key_file().exists() else "")
SITE_URL = env.str("SITE_URL", "http://127.0.0.1:8000").rstrip("/")
SITE = urlsplit(SITE_URL)
LOOPBACK = ["127.0.0.1", "localhost"]
# Production settings apply unless SITE_URL is plain HTTP on this machine, so nobody can forget to turn them on.
PRODUCTION = SITE.scheme != "http" or SITE.hostname not in LOOPBACK
ALLOWED_HOSTS = [SITE.hostname] if PRODUCTION else LOOPBACK
PROXIES = env.int("PROXIES", 1 if PRODUCTION else 0)
if PRODUCTION:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

OUR_APPS = ["registry", "tournaments", "awards", "office", "portal"]
INSTALLED_APPS = [
    *OUR_APPS,
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "drf_spectacular",
    "import_export",
]
MIDDLEWARE = [
    "portal.operations.health.health_middleware",
    "portal.operations.logs.request_log_middleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "portal.page_cache.PageCacheMiddleware",
    "csp.middleware.CSPMiddleware",
    "portal.busy.BusyMiddleware",
    "portal.double_taps.DoubleTapMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "portal.pages.clubs.redirects.merged_places_middleware",
    "portal.middleware.RegisterMiddleware",
    "portal.validation.RejectBadInputMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "portal.pages.accounts.signing_in.second_factor_middleware",
]
ROOT_URLCONF = "portal.urls"
WSGI_APPLICATION = "portal.wsgi.application"

DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(database_file())}
}
DATABASES["default"] |= {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 120,
        # Without recursive triggers, REPLACE would delete a ledger row unnoticed.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA recursive_triggers=ON; PRAGMA cache_size=-64000",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.str("REDIS_URL", "")
REDIS_CACHE = {
    "BACKEND": "portal.redis_cache.RedisWithStandIn",
    "LOCATION": REDIS_URL,
    "OPTIONS": {"socket_connect_timeout": 2, "socket_timeout": 2},
}
# While Redis is down, the web processes share these counts and responses through files.
STAND_IN_FOLDER = home() / "stand-in-cache"
SHARED_CACHE = REDIS_CACHE | {"STAND_IN_FOLDER": STAND_IN_FOLDER, "STAND_IN_OPTIONS": {"MAX_ENTRIES": 10_000}}
# A local-memory cache holds 300 entries. Form responses get their own cache, so they cannot evict rate-limit counts.
CACHES: dict[str, dict[str, Any]] = {
    name: SHARED_CACHE if REDIS_URL else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "responses")
}
PAGES_KEPT = 4096
PAGE_ROOM = {"MAX_ENTRIES": PAGES_KEPT + 1}
CACHES["pages"] = (
    REDIS_CACHE | {"KEY_PREFIX": "pages", "STAND_IN_OPTIONS": PAGE_ROOM}
    if REDIS_URL
    else {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "pages", "OPTIONS": PAGE_ROOM}
)
TASK_MODULES = [
    "registry.tasks",
    "tournaments.tasks",
    "awards.tasks",
    "office.tasks",
    "portal.pages.background.tasks",
    "portal.operations.tasks",
]
JOB_DISPATCHER = "portal.dispatch.dispatch"

AUTH_USER_MODEL = "registry.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
LOGIN_URL = "/accounts/login/"
LOGIN_REDIRECT_URL = "/home/"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_ADAPTER = "portal.pages.accounts.signing_in.AccountAdapter"
ACCOUNT_FORMS = {"login": "portal.pages.accounts.signing_in.LoginForm"}
ACCOUNT_RATE_LIMITS = {
    "login_failed": "20/m/ip,5/5m/key",
    "ask_for_code": "10/m/ip",
    "mail_code": "3/h/key",
    "use_code": "30/m/ip",
    "join": "20/h/ip",
    "summed_log": "60/m/ip",
    "public_download": "20/m/ip",
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
MFA_ADAPTER = "portal.pages.accounts.signing_in.SecondFactorAdapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_TOLERANCE = 1
REQUIRE_SECOND_FACTOR = PRODUCTION
ALLAUTH_TRUSTED_PROXY_COUNT = PROXIES

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["portal.api.base.BearerToken"],
    "DEFAULT_PERMISSION_CLASSES": ["portal.api.base.IsOfficer"],
    "DEFAULT_PAGINATION_CLASS": "portal.api.base.Pages",
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "portal.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": [f"rest_framework.throttling.{who}RateThrottle" for who in ("Anon", "User")],
    "DEFAULT_THROTTLE_RATES": {"anon": "240/minute", "user": "1200/minute"},
    "EXCEPTION_HANDLER": "portal.api.errors.as_findings",
    "NUM_PROXIES": PROXIES,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Masterpoints",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
globals().update(env.email_url_config(env.str("EMAIL_URL", "") or "dummymail://"))
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"masterpoints@{SITE.hostname}"
EMAIL_TIMEOUT = 30

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "portal.pages.menu.menu_context",
                "portal.middleware.register_context",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
FORMAT_MODULE_PATH = "portal.formats"
LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
MEDIA_ROOT = home() / "uploads"
STORAGES = global_settings.STORAGES | {"default": {"BACKEND": "registry.uploaded_files.RecordingStorage"}}
BACKUP_FOLDER = Path(env.str("BACKUP_FOLDER", "") or home() / "backups").expanduser()
BACKUPS_KEPT = int(env.str("BACKUPS_KEPT", "") or 7)
MEDIA_URL = "/uploads/"
DATA_UPLOAD_MAX_MEMORY_SIZE = 11 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "portal.operations.logs.JsonFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler"} | ({"formatter": "json"} if PRODUCTION else {})},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"portal.operations.logs": {"level": "INFO" if PRODUCTION else "WARNING"}},
}
