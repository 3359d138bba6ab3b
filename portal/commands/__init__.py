"""The `masterpoints` command. A subcommand's module is imported only when it is run, so that start-up is quick."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from rulesets.refusal import Refusal

COMMANDS = {
    "amend": "portal.commands.amend",
    "backup": "portal.commands.backup",
    "close-year": "portal.commands.close_year",
    "code": "portal.commands.code",
    "demo": "portal.commands.demo",
    "export": "portal.commands.export",
    "figures": "portal.commands.figures",
    "import": "portal.commands.import_",
    "init": "portal.commands.init",
    "manage": "portal.commands.manage",
    "mend": "portal.commands.mend",
    "new-rulebook": "portal.commands.new_rulebook",
    "post": "portal.commands.post",
    "rank": "portal.commands.rank",
    "read": "portal.commands.read",
    "rebuild": "portal.commands.rebuild",
    "restore": "portal.commands.restore",
    "rules": "portal.commands.rules",
    "score": "portal.commands.score",
    "serve": "portal.commands.serve",
    "verify": "portal.commands.verify",
}


class Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(COMMANDS[cmd_name]).command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            for finding in refusal.findings:
                click.echo(f"{finding} [--set {finding.fact}=...]" if finding.fact else finding, err=True)
            ctx.exit(1)
        except (click.ClickException, click.Abort, click.exceptions.Exit):
            raise
        except Exception as error:
            from registry import disk

            if not disk.is_full(error):
                raise
            click.echo("The disk is full, so the command stopped. Make room, then run it again.", err=True)
            ctx.exit(1)


@click.group(cls=Subcommands)
@click.version_option(package_name="masterpoints")
def masterpoints() -> None:
    """Keep a bridge federation's master-point register."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    masterpoints()
