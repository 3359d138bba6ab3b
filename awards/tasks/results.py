"""Posting approved results."""

from awards.posting import post_revision
from registry.jobs import task
from registry.models.jobs import Job


@task("post-result")
def post_result(job: Job, revision: int) -> None:
    post_revision(revision)
