"""The Compose file, as the Compose client reads it, with its commands run as plain processes."""

import http.client
import json
import os
import shutil
import sqlite3
import ssl
import subprocess
import tomllib
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlencode, urlsplit

import environ
import psycopg
import pytest
import yaml

from tests import servers
from tests.needs import skip_without
from tests.servers import BIN, Process, free_port, wait_until

SITE = {"SITE_URL": "https://points.example.org"}
CSRF = "x" * 32
EMAIL_URL = "smtp+tls://office@example.org:pa$word$@mail.example.org:587"


def guess(number):
    """Each differs, since the same form sent again is a double tap, and counts once."""
    return {"login": "nobody", "password": f"made-up guess {number}"}


@pytest.fixture(scope="module")
def services(pytestconfig, tmp_path_factory):
    """With .env.example filled in, as a newcomer would."""
    skip_without(shutil.which("docker-compose"), "the docker-compose client")
    clone = tmp_path_factory.mktemp("clone")
    shutil.copy(pytestconfig.rootpath / "docker-compose.yml", clone)
    example = (pytestconfig.rootpath / ".env.example").read_text()
    filled = example.replace("PASSWORD='", "PASSWORD='secret").replace("EMAIL_URL='", f"EMAIL_URL='{EMAIL_URL}")
    (clone / ".env").write_text(filled)
    path = {"PATH": os.environ["PATH"]}
    read = subprocess.run(["docker-compose", "config"], cwd=clone, env=path, capture_output=True, text=True)
    assert read.returncode == 0, read.stderr
    return yaml.safe_load(read.stdout.replace("$$", "$"))["services"]


def proxy_command(services, clone, folder):
    """The proxy's own command and Caddyfile, kept to this machine."""
    only_here = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n"
    text = (clone / "Caddyfile").read_text()
    if subprocess.check_output(["caddy", "version"], text=True).strip() == "2.6.2":  # Debian's has the older spelling
        text = text.replace("request_buffers", "buffer_requests\nmax_buffer_size")
    (folder / "Caddyfile").write_text(only_here + text)
    return [word.replace("/etc/caddy", str(folder)) for word in services["proxy"]["command"]]


def to_proxy(port):
    """Its certificate is its own, since the site is on this machine."""
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return closing(http.client.HTTPSConnection("localhost", port, context=context, timeout=60))


@contextmanager
def unfinished_upload(port):
    with to_proxy(port) as proxy:
        sent = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "1000000"}
        proxy.request("POST", "/accounts/login/", b"login=" + b"x" * 10_000, sent)
        yield


def ask(port, path, form=None):
    with suppress(ssl.SSLError), to_proxy(port) as proxy:
        if form:
            body = urlencode(form | {"csrfmiddlewaretoken": CSRF})
            sent = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={CSRF}"}
            proxy.request("POST", path, body, sent | {"Origin": f"https://localhost:{port}"})
        else:
            proxy.request("GET", path)
        response = proxy.getresponse()
        return response.status, response.headers, response.read().decode()
    return None


def test_only_the_proxy_is_published(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]


def test_a_dollar_in_the_mail_password_reaches_the_portal(services):
    read = environ.Env.email_url_config(services["worker"]["environment"]["EMAIL_URL"])
    assert (read["EMAIL_HOST_USER"], read["EMAIL_HOST_PASSWORD"]) == ("office@example.org", "pa$word$")


def test_the_image_is_built_from_what_the_wheel_needs_and_nothing_else(pytestconfig):
    wheel = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]
    needed = {*wheel["wheel"]["packages"], *wheel["wheel"]["force-include"]}
    lines = [line for line in (pytestconfig.rootpath / ".dockerignore").read_text().splitlines() if line[0] != "#"]
    allowed = {line[1:] for line in lines if line[0] == "!"}
    assert (lines[0], allowed - needed) == ("*", {"LICENSE", "README.md", "constraints.txt", "pyproject.toml"})
    assert needed <= allowed


@pytest.mark.long
def test_the_composed_commands_serve_a_register_behind_the_proxy(services, pytestconfig, tmp_path):
    skip_without(servers.installed() and shutil.which("caddy"), "the PostgreSQL, Redis and Caddy server programs")
    web, site = free_port(), free_port()

    def command(words):
        here = [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(web)) for word in words]
        return [BIN / here[0], *here[1:]]

    with ExitStack() as stack:
        postgres, redis, environment = stack.enter_context(servers.own_services())
        log = stack.enter_context((tmp_path / "log").open("a"))
        environment |= {"SITE_URL": f"https://localhost:{site}/", "WEB": f"127.0.0.1:{web}"}
        there = {"env": environment | {"XDG_DATA_HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path}, "cwd": tmp_path}
        link = subprocess.check_output(command(services["migrate"]["command"]), text=True, **there).strip()
        for name in ("worker", "beat"):
            stack.enter_context(Process(command(services[name]["command"]), stderr=log, **there))
        server = stack.enter_context(Process(command(services["web"]["command"]), web, stderr=log, **there))
        proxy = proxy_command(services, pytestconfig.rootpath, tmp_path)
        stack.enter_context(Process(proxy, site, stderr=subprocess.DEVNULL, **there))

        status, headers, page = wait_until(lambda: ask(site, "?".join(urlsplit(link)[2:4])), "a certificate")
        assert (status, "first officer" in page) == (200, True)
        assert "max-age" in headers["Strict-Transport-Security"]
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert "Secure" in headers["Set-Cookie"]
        assert ask(site, "/static/masterpoints.css")[0] == 200
        with ExitStack() as uploads:
            for _more_than_there_are_threads in range(40):
                uploads.enter_context(unfinished_upload(site))
            assert ask(site, "/about/")[0] == 200
        with psycopg.connect(postgres.url, autocommit=True) as database:
            done = "SELECT 1 FROM registry_job WHERE name = 'clear-expired' AND state = 'done'"
            wait_until(lambda: database.execute(done).fetchone(), "beat and the worker to run a daily job")
        assert not any("too many" in ask(site, "/accounts/login/", guess(number))[2] for number in range(5))
        server.kill()
        wait_until(lambda: not servers.listening(web), "the web processes to end")
        server.start()
        assert "too many" in ask(site, "/accounts/login/", guess(5))[2]  # to processes that saw none of the guesses
        for name in ("web", "worker", "beat"):
            subprocess.run(command(services[name]["healthcheck"]["test"][1:]), check=True, **there)
        redis.kill()
        assert (ask(site, "/healthz")[0], ask(site, "/readyz")[0]) == (200, 503)
    logged = (tmp_path / "log").read_text()
    entries = [json.loads(line) for line in logged.splitlines() if line.startswith("{")]
    assert ("accounts/code/", 200) in [(entry.get("route"), entry.get("status")) for entry in entries]
    assert link.split("=")[1] not in logged


def test_unsafe_settings_are_each_named_and_refused(masterpoints, initialised):
    with closing(sqlite3.connect(initialised("bfi") / "register.sqlite3")) as database, database:
        database.execute("UPDATE registry_register SET is_demo = true")
    unsafe = {"SITE_URL": "http://example.org/points", "DEBUG": "on", "SECRET_KEY": "short"}
    refused = masterpoints("serve", "--workers=2", **unsafe)
    assert refused.returncode == 1
    for cause in ("https://", "no path", "DEBUG", "SECRET_KEY", "REDIS_URL", "demonstration"):
        assert cause in refused.stderr
    assert "set SITE_URL" in masterpoints("serve", "--host=127.0.0.2").stderr


@pytest.mark.parametrize("setting", ["DATABASE_URL", "EMAIL_URL", "PROXIES"])
def test_an_unreadable_setting_is_refused(masterpoints, setting):
    refused = masterpoints("init", "--federation=bfi", **{setting: "mail.example.org"})
    assert (refused.returncode, setting in refused.stderr, "Traceback" in refused.stderr) == (1, True, False)


@pytest.mark.long
def test_djangos_deployment_check_is_clean(masterpoints, initialised):
    initialised("bfi")
    checked = masterpoints("manage", "check", "--deploy", "--fail-level=WARNING", **SITE)
    assert checked.returncode == 0, checked.stderr
