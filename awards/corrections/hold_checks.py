"""The background check of every award's hold.

It is too slow for a page on a large register. So the job notes whose holds are wrong, and a page judges only those.
"""

from django.db.models import Q, QuerySet

from awards.corrections.mending import find_faults
from awards.corrections.wrong_holds import find_wrong_holds
from awards.ledger.locking import consistent_read
from registry.access import require_secretariat
from registry.bulk import among
from registry.jobs import enqueue
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.users import User

CHECK_JOB = "check-holds"
NIGHTLY_JOB = "verify"  # checks the holds too


def start_check(actor: User) -> Job:
    require_secretariat(actor)
    return Job.objects.filter(name=CHECK_JOB, state=Job.State.QUEUED).first() or enqueue(CHECK_JOB, actor=actor)


def run_check(job: Job) -> QuerySet[Player]:
    """Note on the job whose holds are wrong, and return those players."""
    with consistent_read() as register:
        players = {wrong.player.pk for wrong in find_wrong_holds(register)}
    Job.objects.filter(pk=job.pk).update(outcome={"players": sorted(players)})
    return Player.objects.filter(among(players, "pk"))


def run_nightly_check(job: Job) -> list[str]:
    """Check the holds, and describe every fault in the records."""
    holds_of = run_check(job)
    with consistent_read() as register:
        return list(map(str, find_faults(register, holds_of)))


def last_check() -> Job | None:
    checks = Job.objects.filter(name__in=[CHECK_JOB, NIGHTLY_JOB], state=Job.State.DONE, outcome__isnull=False)
    return checks.order_by("finished_at", "pk").last()


def players_named_by(check: Job | None) -> QuerySet[Player]:
    """Return the players whose holds were wrong at that check, with any that they have since been merged into."""
    named = Player.objects.filter(pk__in=check.outcome["players"] if check and check.outcome else [])
    return Player.objects.filter(Q(pk__in=named) | Q(pk__in=named.values("merged_into")))
