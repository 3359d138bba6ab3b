"""`masterpoints new-rulebook`."""

from pathlib import Path

import click

from portal.commands._register import open_register
from rulesets.refusal import Refusal
from rulesets.yaml_rulebook.folder import FILES, REFERENCE, STARTER, read_folder, write_folder


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--from-register", is_flag=True, help="Write the one that this register was founded on.")
def command(folder: Path, from_register: bool) -> None:
    """Write a small rulebook in YAML, to make your own from."""
    write_folder(folder, _kept_files() if from_register else read_folder(STARTER))
    click.echo(f"{' and '.join(FILES)} are in {folder}. Edit them, and check them with:", err=True)
    click.echo(f"  masterpoints rules {folder}", err=True)
    click.echo(f"{REFERENCE.name}, beside them, explains every key and method.", err=True)


def _kept_files() -> dict[str, str]:
    register = open_register()
    from registry.models.rulebook import RulebookFile

    if files := RulebookFile.texts():
        return files
    raise Refusal(f"The register of {register.name} was not founded on a rulebook in YAML.")
