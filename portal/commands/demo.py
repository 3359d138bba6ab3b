"""`masterpoints demo`."""

import os

import click

from portal.commands._register import prepare_database
from portal.commands.serve import port_option, serve
from portal.home import home
from rulesets import catalogue


@click.command()
@click.option("--federation", default="bfi", show_default=True)
@click.option("--players", default=2000, type=click.IntRange(30, 200_000), show_default=True)
@click.option("--years", default=2, type=click.IntRange(1, 20), show_default=True, help="Years of events.")
@port_option
@click.option("--no-serve", is_flag=True, help="Only make the register.")
def command(federation: str, players: int, years: int, port: int, no_serve: bool) -> None:
    """Make a register of made-up players, and serve it on this computer alone."""
    key = catalogue.editions_of(federation.strip().lower())[0].federation.key
    # So that trying the product never takes the place of a real register.
    os.environ["MASTERPOINTS_HOME"] = os.environ.get("MASTERPOINTS_HOME") or f"~/.masterpoints-demo/{key}"
    click.echo(f"Preparing the demonstration in {home()} …", err=True)
    prepare_database(for_demo=True)
    from portal.demo import people
    from portal.demo.building import build_demo
    from portal.demo.samples import sample_files

    register = build_demo(key, players, years)
    samples = home() / "samples"
    samples.mkdir(exist_ok=True)
    for name, sample in sample_files(register).items():
        (samples / name).write_bytes(sample.content)
    click.echo(f"\n{register.name}, with made-up players. Every password is {people.PASSWORD}\n")
    for login in people.logins(register):
        click.echo(f"  {login.user.username:<14} {login.title}")
    click.echo(f"\nFive things to try are on its page /demo/. The sample files are there, and in {samples}.")
    if not no_serve:
        serve(port)
