"""Builds a large register once, then runs each subject in a process of its own on a fresh copy of it."""

import os
import resource
import subprocess
import sys
import tempfile
from importlib import import_module

import click
from django.db import connections

from benchmarks._databases import PostgresqlServer, SqliteFiles
from portal.commands._register import create_database_and_register, open_register

SUBJECTS = [
    "closings",
    "desk",
    "faults",
    "importing",
    "ledger",
    "load",
    "public_pages",
    "readers",
    "reports",
    "scoring",
    "upkeep",
    "yearly_statistics",
]
NEED_POSTGRESQL = ["faults", "importing", "ledger"]  # their baselines or drills are in its own SQL


@click.command()
@click.argument("subjects", nargs=-1, type=click.Choice(SUBJECTS))
@click.option("--players", default=20_000, show_default=True, help="Each has 100 ledger lines on average.")
@click.option("--server", default="postgres://127.0.0.1", show_default=True, help="PostgreSQL, as a superuser.")
@click.option("--sqlite", is_flag=True, help="Use SQLite, in the system's temporary folder, in place of PostgreSQL.")
@click.option("--rebuild", is_flag=True, help="Build the register again, as is needed after a change of schema.")
@click.option("--federation", default="bfi", show_default=True, help="Any other suits only `closings`.")
@click.option("--step", hidden=True)
def main(
    subjects: tuple[str, ...], players: int, server: str, sqlite: bool, rebuild: bool, federation: str, step: str | None
) -> None:
    if step:
        return run_step(step, players, federation)
    offered = [subject for subject in SUBJECTS if not (sqlite and subject in NEED_POSTGRESQL)]
    if refused := [subject for subject in subjects if subject not in offered]:
        raise click.UsageError(f"`{refused[0]}` needs PostgreSQL.")
    databases = SqliteFiles() if sqlite else PostgresqlServer(server)
    template, copy = f"masterpoints_bench_{federation}_{players}", f"masterpoints_bench_copy_{os.getpid()}"

    def run_on_copy_of(original: str | None, step: str) -> None:
        databases.drop(copy)
        databases.create(copy, original)
        with tempfile.TemporaryDirectory() as home:
            settings = os.environ | {"DATABASE_URL": databases.url(copy), "MASTERPOINTS_HOME": home, "REDIS_URL": ""}
            words = [sys.executable, "-m", "benchmarks", f"--players={players}", f"--federation={federation}"]
            subprocess.run([*words, f"--step={step}"], env=settings, check=True)

    try:
        if rebuild or not databases.exists(template):
            run_on_copy_of(None, "build")
            databases.drop(template)
            databases.rename(copy, template)
        print("| Job | Measured | Baseline | Its figure | Ratio | Goal |\n|---|---|---|---|---|---|", flush=True)
        for subject in subjects or offered:
            run_on_copy_of(template, subject)
    finally:
        databases.drop(copy)
    return None


def run_step(step: str, players: int, federation: str) -> None:
    if step == "build":
        register = create_database_and_register(federation)
        import_module("benchmarks._large_register").fill(register, players)
        connections.close_all()  # so that SQLite leaves all its data in one file
        return
    open_register()
    report = import_module("benchmarks.report").Report(players)
    import_module(f"benchmarks.{step}").run(report)
    peak = max(resource.getrusage(whose).ru_maxrss for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    report.note(f"Peak memory of any process of `{step}`: {peak // 1024} MB")


main()
