"""The daily look for results that have not come."""

from registry.jobs import task
from registry.models.jobs import Job
from tournaments.sanctions import overdue


@task("chase-results", daily=True)
def chase_results(job: Job) -> None:
    overdue.remind()
