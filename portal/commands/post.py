"""`masterpoints post`."""

import datetime
from pathlib import Path

import click

from portal.commands._options import (
    day,
    facts_option,
    file_argument,
    file_bytes,
    part_option,
    read_result,
    scale_option,
    warn,
)
from portal.commands._register import open_register
from rulesets.refusal import Finding


@click.command()
@file_argument
@click.option("--event", "code", required=True, metavar="CODE", help="Your own name for the event, for ever.")
@click.option("--date", required=True, type=day, metavar="DATE", help="The day it was played, as 2026-01-31.")
@scale_option
@facts_option
@part_option
@click.option("--reason", default="", metavar="TEXT", help="Why the event's earlier result is corrected.")
@click.option("--stage", default="", metavar="NAME", help="The stage that the file ranks, or `overall` for the places.")
@click.option("--stages", default="", metavar="NAMES", help="All the event's stages, separated by commas.")
@click.option("--shape", default="", metavar="SHAPE", help="How it was played, such as session or league.")
@click.option("--more-to-come", is_flag=True, help="A league or year-round event is not over.")
@click.option("--separate", is_flag=True, help="It is no part of the similar event that was posted before.")
def command(
    file: Path,
    code: str,
    date: datetime.date,
    scale: str,
    facts: dict[str, str],
    part: int | None,
    reason: str,
    stage: str,
    stages: str,
    shape: str,
    more_to_come: bool,
    separate: bool,
) -> None:
    """Submit, approve and post a result as the operator."""
    code = code.strip()
    if not 0 < len(code) <= 60:
        raise click.BadParameter("An event's code has 1 to 60 characters.", param_hint="--event")
    register = open_register()
    from awards.posting.approval import post_directly
    from registry.access import operator
    from tournaments.checks.stages import is_incomplete
    from tournaments.results.drafts import Draft
    from tournaments.results.scripted import StageOptions
    from tournaments.results.uploads import ReceivedResult

    data = file_bytes(file)
    result = read_result(data, file.name, register.federation.code_page, part)
    draft = Draft(result.title or code, date, scale, result, facts)
    said = StageOptions.typed(stage, stages, shape, more_to_come=more_to_come, separate=separate)
    review = post_directly(operator(), code, draft, reason, ReceivedResult(result, data, file.name), said)
    warn(review.findings if review else ())
    if review and is_incomplete(review.findings):
        click.echo(f"Kept {stage} for {code}. Nothing is posted until the rest is in.", err=True)
        return
    warn(_paid_anyway(code, review.findings) if review else ())
    click.echo(f"Posted {code}." if review else f"{code} already has this result. Nothing was changed.", err=True)


def _paid_anyway(code: str, findings: list[Finding]) -> list[str]:
    """The desk stops at these questions. This command pays, so it says what it has assumed and how to undo that."""
    from tournaments.checks.stages import BOARDS_NOT_GIVEN, PART_OF_ANOTHER, STAGES_INCOMPLETE
    from tournaments.matching.repeats import SENT_BEFORE

    again = f"post {code} again with --reason"
    notes = {
        (SENT_BEFORE, PART_OF_ANOTHER): (
            f"{code} has been paid as an event of its own. Any play that is in both has now been paid twice: "
            f"if so, void {code} from its page in the portal."
        ),
        (BOARDS_NOT_GIVEN,): (
            f"Players whose boards are not given have been paid in full. To give their boards, {again}."
        ),
        STAGES_INCOMPLETE: f"{code} has been paid on what was sent. To add what is missing, {again}.",
    }
    return [note for codes, note in notes.items() if any(finding.code in codes for finding in findings)]
