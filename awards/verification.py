"""`verify` and `rebuild`: comparing everything derived with the ledger, and storing it afresh."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from django.db.models import Sum

from awards.closings.batch import PlayerBatch
from awards.closings.calculation import find_unrecorded
from awards.closings.recording import self_restating_closes
from awards.corrections.mending import find_faults
from awards.ledger import triggers, year_totals
from awards.ledger.holdings import PlayerHoldings
from awards.ledger.locking import consistent_read, locked_register
from awards.ledger.timelines import Timelines, read_timelines
from awards.models.ledger import Line
from awards.models.results import Award
from awards.models.standings import Balance, Standing
from awards.posting.placings import placed_revisions, placings_differ, store_placings
from awards.standings import kept_ranks, rank_history, rank_replay, totals
from registry import version_triggers
from registry.bulk import among, batches
from registry.jobs import Progress, ignore_progress
from registry.models.players import Player
from registry.models.register import Register
from rulesets.amounts import plain
from tournaments.models.events import Revision

ComparedRow = tuple[object, ...]
Found = list[tuple[int, str]]  # players, each with a difference
Mapper = Callable[[Callable[[list[int]], Found], list[list[int]]], Iterable[Found]]
REVISIONS_AT_ONCE = 50


def differences(progress: Progress = ignore_progress) -> Iterator[str]:
    yield from ledger_differences(progress)
    yield from record_faults()


def record_faults() -> list[str]:
    """Describe the faults in players' records, such as wrong holds. `mend` fixes these, and `rebuild` does not."""
    with consistent_read() as register:
        return list(map(str, find_faults(register)))


def ledger_differences(progress: Progress = ignore_progress, mapper: Mapper = map) -> Iterator[str]:
    """Describe each stored figure that differs from the ledger. Each batch is one snapshot, so postings may go on.

    `mapper` may share the batches among several processes.
    """
    for name in triggers.missing_triggers():
        yield f"The ledger's trigger {name} is missing. `masterpoints manage migrate` puts it back."
    if not version_triggers.are_in_place():
        yield "A trigger that keeps cached pages fresh is missing. `masterpoints manage migrate` puts it back."
    numbers = dict(Player.objects.order_by("pk").values_list("pk", "number"))
    for index, found in enumerate(mapper(_of_batch, list(batches(numbers, rank_history.PLAYERS_AT_ONCE)))):
        progress(index * rank_history.PLAYERS_AT_ONCE, len(numbers))
        yield from (f"Player {numbers[player]}: {text}" for player, text in found)
    for pks in _revision_batches():
        with consistent_read():
            revisions = placed_revisions().filter(pk__in=pks).select_related("event")
            wrong = [revision for revision in revisions if placings_differ(revision)]
        for revision in wrong:
            yield f"Event {revision.event.code}: the places stored for revision {revision.number} are not its result's."


def _revision_batches() -> Iterator[list[int]]:
    return batches(placed_revisions().order_by("pk").values_list("pk", flat=True), REVISIONS_AT_ONCE)


def _of_batch(players: list[int]) -> Found:
    with consistent_read() as register:
        timelines = read_timelines(players)
        holdings = PlayerHoldings.from_timelines(players, timelines)
        return [*_of_players(register, holdings, timelines), *_of_closes(register, holdings)]


def _of_players(register: Register, holdings: PlayerHoldings, timelines: Timelines) -> Iterator[tuple[int, str]]:
    theirs = among(holdings.players)
    due_standings, due_balances = totals.due_rows(register, holdings)
    stored_standings = Standing.objects.filter(theirs).values_list(*totals.STANDING_COLUMNS)
    yield from _compare("total and rank", due_standings, stored_standings)
    stored_balances = Balance.objects.filter(theirs).values_list(*totals.BALANCE_COLUMNS)
    yield from _compare("balance", due_balances, stored_balances)
    yield from _compare("year's total", year_totals.due_rows(timelines), year_totals.stored_rows(holdings.players))
    yield from _compare("kept rank", set(kept_ranks.due_rows(register, holdings)), kept_ranks.stored_rows(holdings))
    stored_ranks = rank_history.derived_rows(holdings.players).values_list(*rank_replay.RankMove._fields)
    yield from _compare(
        "change of rank", rank_replay.replay_ranks(register, holdings, timelines=timelines), stored_ranks
    )
    paid = Award.objects.filter(theirs, revision__state=Revision.State.POSTED, hold="")
    posted = Line.objects.filter(theirs).exclude(posting__revision=None)
    yield from _compare(
        "award in event",
        posted.values_list("player", "posting__revision__event__code", "date", "point_type")
        .annotate(n=Sum("hundredths"))
        .exclude(n=0),
        paid.values_list("player", "revision__event__code", "date", "point_type")
        .annotate(n=Sum("hundredths"))
        .exclude(n=0),
    )


def _of_closes(register: Register, holdings: PlayerHoldings) -> Iterator[tuple[int, str]]:
    """Check the closes that replay automatically. The others may differ until an officer restates them."""
    closes = self_restating_closes()
    if not closes:
        return
    batch = PlayerBatch(register, holdings, closes)
    for close in closes:
        owed = find_unrecorded(close, batch)
        for line in owed.lines:
            yield line.player_id, f"{close} is out by {plain(line.hundredths)} on {line.date}."
        for player in owed.snapshots:
            yield player, f"the figure stored for {close} does not follow from the ledger."


def _compare(what: str, from_ledger: Iterable[ComparedRow], stored: Iterable[ComparedRow]) -> Iterator[tuple[int, str]]:
    due, there = Counter(from_ledger), Counter(stored)
    if due.items() == there.items():  # far quicker than subtracting
        return
    for rows, verdict in (
        (due - there, "follows from the ledger but is not stored"),
        (there - due, "is stored in error"),
    ):
        for player, *figures in rows:
            yield int(str(player)), f"the {what} ({', '.join(map(str, figures))}) {verdict}."


def rebuild() -> None:
    """Store every total, rank and placing afresh. The lock is taken for one batch at a time, so postings may go on."""
    triggers.install()
    version_triggers.install()
    for batch in batches(Player.objects.order_by("pk").values_list("pk", flat=True), rank_history.PLAYERS_AT_ONCE):
        with locked_register() as register:
            timelines = read_timelines(batch)
            year_totals.rebuild(batch, timelines)
            holdings = PlayerHoldings.from_timelines(batch, timelines)
            kept_ranks.store(register, holdings)
            totals.store(register, holdings)
            rank_history.update_ranks(register, holdings, timelines=timelines)
    for pks in _revision_batches():
        with locked_register():
            for revision in placed_revisions().filter(pk__in=pks).select_for_update():
                if placings_differ(revision):
                    store_placings(revision)


def rebuild_year_totals() -> None:
    """For a restore, since a backup leaves them out."""
    for batch in batches(Player.objects.order_by("pk").values_list("pk", flat=True), rank_history.PLAYERS_AT_ONCE):
        year_totals.rebuild(batch, read_timelines(batch))
