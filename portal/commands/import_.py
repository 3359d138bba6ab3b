"""`masterpoints import`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from portal.commands._options import day, file_argument, file_bytes, warn
from portal.commands._register import open_register
from rulesets.refusal import Refusal

if TYPE_CHECKING:
    from office.models.imports import ImportBatch

Option = Callable[[click.Command], click.Command]
SHEETS = {
    "regions": "Regions: Name, and any of Code and Zone.",
    "clubs": "Clubs: Club, and any of Code, Region, District, Town, Website and Affiliated.",
    "players": "Members: ID and Name, and any of Region, Club, Email, Mobile, Address, Born, Sex, Country, "
    "BBO name, Joined, Paid until, Status, Status date, Hidden, Old ID, Rank and Grade.",
    "numbers": "Old numbers: ID and Old ID.",
    "titles": "Old titles: ID, Title and Date.",
    "honours": "National wins and representation: ID, Honour and Date.",
}
SHEETS_OF_POINTS = {
    "history": "Old awards: ID, Date, and Type and Points or a column for each type; optionally Event and Kind.",
    "openings": "Opening balances: the same columns as history, each line being a holding at the end of its date.",
}


def _pairs(typed: tuple[str, ...], needs: str) -> dict[str, str]:
    """Read the values of an option that is written as LEFT=RIGHT."""
    if bad := [each for each in typed if "=" not in each]:
        raise click.BadParameter(f"'{bad[0]}' needs {needs}.")
    return {left.strip(): right.strip() for left, right in (each.rsplit("=", 1) for each in typed)}


def _columns(_context: click.Context, _parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    return {heading: field.lower() for heading, field in _pairs(typed, "a heading, an equals sign and a field").items()}


def _regions(_context: click.Context, _parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    return _pairs(typed, "a spelling, an equals sign, and a region or the word new")


REGION_OPTION = click.option(
    "--region",
    "regions",
    multiple=True,
    metavar="SPELLING=REGION",
    callback=_regions,
    help="Say which region a doubtful spelling means, or SPELLING=new.",
)
OPTIONS: list[Option] = [
    file_argument,
    click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing."),
    click.option("--accept-valid-rows", is_flag=True, help="Import the rows that have no problem."),
    click.option("--rejects", type=click.Path(dir_okay=False, path_type=Path), help="Write rejected rows to this CSV."),
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="HEADING=FIELD",
        callback=_columns,
        help="Say what a column holds. With --no-headings, give its number: 1=id.",
    ),
    click.option("--no-headings", is_flag=True, help="The first row is data already."),
    click.option("--date-order", type=click.Choice(["dmy", "mdy", "ymd"], False), help="Settles 03/04/05."),
]
POINTS_OPTIONS: list[Option] = [
    click.option("--overlap", type=click.Choice(["skip", "add"]), help="For lines that an earlier file has too."),
    click.option("--as-at", type=day, metavar="DATE", help="The date of lines that have none."),
    click.option(
        "--type", "point_type", type=str.lower, metavar="TYPE", help="The point type of figures that name none."
    ),
    click.option(
        "--in-hundredths", type=str.lower, multiple=True, metavar="TYPE", help="A type, or total, in which 100 means 1."
    ),
    click.option("--decimal-mark", type=click.Choice(["point", "comma"]), help="Settles 1.250."),
    click.option("--total-is-separate", is_flag=True, help="Total leaves out the types that have their own columns."),
    click.option("--before-deduction", is_flag=True, help="Balances are still to have their own day's deduction."),
]


@click.group()
def command() -> None:
    """Bring in an office's earlier records, from CSV or a workbook."""


def _import(
    file: Path, dry_run: bool, accept_valid_rows: bool, rejects: Path | None, overlap: Any = None, **stated: Any
) -> None:
    open_register()
    from office.imports import importing
    from office.sheets.options import Options
    from office.sheets.tables import LIMITS
    from registry.access import operator

    given = {name: value for name, value in stated.items() if value}
    data = file_bytes(file, LIMITS.size)
    kind = str(click.get_current_context().command.name)
    batch = importing.new_batch(operator(), kind, click.format_filename(file.name), data, Options(**given))
    upload = importing.ImportFile(batch, data, importing.Consent(accept_valid_rows, overlap or "refuse"))
    try:
        (importing.dry_run if dry_run else importing.run_batch)(upload)
        importing.refuse_unless_allowed(batch.outcome, upload.consent)
    except Refusal as refusal:
        raise Refusal("\n".join([str(refusal), *_advice(batch, overlap), "Nothing was imported."])) from None
    finally:
        warn(map(str, batch.outcome.warnings))
        _write_rejects(batch, rejects)
    warn(map(str, batch.outcome.errors))
    click.echo("\n".join(_summary(batch, dry_run)))


def _advice(batch: "ImportBatch", overlap: str | None) -> list[str]:
    from office.sheets.headings import NUMBERED

    outcome, advice = batch.outcome, []
    if outcome.overlap and not overlap:
        advice.append("--overlap skip leaves the repeated lines out, and --overlap add confirms them.")
    for spelling, likely in outcome.doubtful_regions:
        advice.append(f'Give --region "{spelling}={likely}", or --region "{spelling}=new".')
    if outcome.rejected and not outcome.is_fatal:
        advice.append("--accept-valid-rows imports the other rows, and --rejects FILE saves these to be corrected.")
    if outcome.is_fatal and outcome.headings and all(NUMBERED.match(heading) for heading, _ in outcome.headings):
        advice.append("Give --no-headings, and each column by its number: --column 1=id --column 2=name.")
    elif outcome.errors:
        advice.append("--help lists the ways to state a date order, a decimal mark, a point type or a column.")
    return advice


def _write_rejects(batch: "ImportBatch", path: Path | None) -> None:
    from registry.exports.csv import to_csv

    if path and batch.rejects:
        try:
            path.write_bytes(to_csv(batch.rejects_report()))
        except OSError as error:
            warn([f"{path} cannot be written: {error.strerror}."])


def _summary(batch: "ImportBatch", dry_run: bool) -> list[str]:
    outcome = batch.outcome
    if outcome.same_as:
        return [f"This file has been imported already, as import {outcome.same_as}. Nothing was added."]
    counts = dict(outcome.counts) | {
        "Rows rejected": outcome.rejected,
        "Lines that an earlier file has too": outcome.overlap,
    }
    verdict = "A dry run: nothing was changed." if dry_run else f"Done, as import {batch.pk}."
    return [*(f"{what}: {count}" for what, count in counts.items() if count), verdict]


def _add_commands(sheets: dict[str, str], options: list[Option]) -> None:
    for name, columns in sheets.items():
        subcommand = command.command(name, help=columns)(_import)
        for option in options:
            option(subcommand)


_add_commands(SHEETS, OPTIONS)
for naming_regions in ("clubs", "players"):
    REGION_OPTION(command.commands[naming_regions])
_add_commands(SHEETS_OF_POINTS, OPTIONS + POINTS_OPTIONS)


@command.command()
@click.argument("number", type=click.IntRange(1, 2**62))
@click.option("--reason", required=True, help="It is kept on record.")
def undo(number: int, reason: str) -> None:
    """Undo an import, given its number."""
    open_register()
    from office.imports.undoing import undo
    from office.models.imports import ImportBatch
    from registry.access import operator

    if not (batch := ImportBatch.objects.filter(pk=number).first()):
        raise Refusal(f"There is no import {number}.")
    click.echo(undo(operator(), batch, reason))
