"""A small register is counted when it is asked for. A large one is counted by a job, and pages read that count."""

import msgspec

from awards.models.placings import Placing
from office.models.statistics import StoredStatistics
from office.statistics.counting import Statistics, count_statistics
from registry import access, jobs
from registry.models.jobs import Job
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User

JOB = "count-statistics"
LARGE = {Player: 2_000, Placing: 100_000}


def is_large() -> bool:
    return any(model._base_manager.order_by()[rows:].exists() for model, rows in LARGE.items())


def stored_statistics() -> Statistics | None:
    stored = StoredStatistics.objects.first()
    return msgspec.json.decode(stored.counted, type=Statistics) if stored else None


def store_statistics(register: Register) -> None:
    if is_large():
        counted = msgspec.json.encode(count_statistics(register))
        StoredStatistics.objects.update_or_create(pk=1, defaults={"counted": counted})


def count_again(actor: User) -> Job:
    access.require_secretariat(actor)
    under_way = Job.objects.filter(name=JOB, state__in=Job.UNFINISHED).first()
    return under_way or jobs.enqueue(JOB, actor=actor)
