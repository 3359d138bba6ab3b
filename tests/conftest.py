"""Fixtures for every test: a register, its officers, the command, and a browser."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client, TransactionTestCase

from awards.ledger import triggers
from registry.federation import create_register
from tests.made_up import make_officer
from tests.needs import skip_without

SLOW_FOLDERS = ("journeys", "released", "routes", "operations", "faults", "demo")
LONG_FOLDERS = ("faults", "demo")
# A browser, and registers that run their migrations in another process.
LONG_FIXTURES = {"browser", "new_environment"}
DATABASE_FIXTURES = {"db", "transactional_db", "django_db_setup", "new_environment"}
# This list replaces Playwright's own. The first line's are slow, and the second's would call other hosts.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,PaintHolding,"
    "AimEnabled,HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch"
)


def pytest_itemcollected(item):
    if LONG_FIXTURES.intersection(item.fixturenames) or item.path.parent.name in LONG_FOLDERS:
        item.add_marker("long")
    if DATABASE_FIXTURES.intersection(item.fixturenames) or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The long files are handed out first, so that no worker is left alone with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in SLOW_FOLDERS)


@pytest.fixture(scope="session", autouse=True)
def _let_the_flush_empty_the_ledger():
    """The flush after a transactional test puts the triggers back, as any migration does."""
    flush = TransactionTestCase._fixture_teardown

    def unguarded_flush(test):
        with connection.cursor() as cursor:
            for name, (table, _operation) in triggers.triggers().items():
                cursor.execute(f"DROP TRIGGER IF EXISTS {name}" + (f" ON {table}" * (connection.vendor != "sqlite")))
        flush(test)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", unguarded_flush)
        yield


@pytest.fixture(autouse=True)
def _fresh_rate_limits():
    cache.clear()


@pytest.fixture
def register(db, request):
    """India's, unless the test is marked `federation("sabf")`."""
    marker = request.node.get_closest_marker("federation")
    return create_register(marker.args[0] if marker else "bfi")


@pytest.fixture
def secretariat(register):
    return make_officer("secretariat")


@pytest.fixture
def office(signed_in, secretariat):
    return signed_in(secretariat)


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


def run_program(program, home, *words, **environment):
    inherited = {k: v for k, v in os.environ.items() if k not in ("DATABASE_URL", "DJANGO_SETTINGS_MODULE")}
    return subprocess.run(
        [program, *map(str, words)],
        env=inherited | {"MASTERPOINTS_HOME": str(home)} | environment,
        capture_output=True,
        text=True,
        timeout=300,
    )


run_command = functools.partial(run_program, Path(sys.executable).with_name("masterpoints"))


@pytest.fixture
def masterpoints(tmp_path):
    """Runs the real command on a register of its own, in `tmp_path / "home"`."""
    return functools.partial(run_command, tmp_path / "home")


@pytest.fixture(scope="session")
def _made_once(tmp_path_factory):
    @functools.cache
    def made(run, *words):
        home = tmp_path_factory.mktemp("home")
        done = run(home, *words)
        assert done.returncode == 0, done.stderr
        return home

    return made


@pytest.fixture
def demo_home(_made_once, tmp_path):
    """Gives `masterpoints` a small demonstration register."""
    made = _made_once(run_command, "demo", "--players=140", "--years=1", "--no-serve")
    return shutil.copytree(made, tmp_path / "home")


def _quick_init(home, federation):
    return run_program(sys.executable, home, "-P", Path(__file__).with_name("quick_init.py"), federation)


@pytest.fixture
def initialised(_made_once, tmp_path):
    """`initialised("bfi")` gives `masterpoints` what `init` would, without the wait for migrations."""
    return lambda federation: shutil.copytree(_made_once(_quick_init, federation), tmp_path / "home")


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    skip_without(chromium, "Chromium on the PATH")
    sparing = ["--disable-gpu", "--disable-software-rasterizer", f"--disable-features={UNWANTED_FEATURES}"]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Playwright leaves an event loop running in this thread
        yield playwright.chromium.launch(executable_path=chromium, args=sparing)
