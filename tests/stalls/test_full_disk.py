"""A full disk is named as such, at every door."""

import errno
import os
import sqlite3

import pytest
from click.testing import CliRunner
from django.core.files.base import ContentFile
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.db import OperationalError
from psycopg.errors import DiskFull

from portal.commands import masterpoints
from registry import disk, jobs
from registry.models.jobs import Job
from tests.desk.acting import file_of


def no_room(*_args, **_named):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


jobs.task("made-up-writing")(no_room)


def test_each_database_has_its_own_way_of_saying_it():
    small = sqlite3.connect(":memory:")
    small.execute("PRAGMA max_page_count = 1")
    with pytest.raises(sqlite3.OperationalError) as full:
        small.execute("CREATE TABLE t (a)")
    with pytest.raises(sqlite3.OperationalError) as other:
        small.execute("SELECT nothing_at_all")
    small.close()
    for cause, expected in [(full.value, True), (DiskFull(), True), (other.value, False), (PermissionError(), False)]:
        wrapped = OperationalError()
        wrapped.__cause__ = cause
        assert disk.is_full(wrapped) is expected


def test_an_upload_gets_a_clear_page_and_leaves_no_file(client, secretariat, settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path / "uploads"
    monkeypatch.setattr(ContentFile, "chunks", lambda _file: map(no_room, [1]))
    client.force_login(secretariat)
    page = client.post("/moving-in/new/players/", {"file": file_of("ID,Name\n1,Made Up\n", "members.csv")})
    assert page.status_code == 503
    assert "disk is full" in page.text
    assert [path.name for path in settings.MEDIA_ROOT.rglob("*")] == ["imports"]


def test_so_does_one_that_cannot_even_be_received(client, register, settings, monkeypatch):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE, client.raise_request_exception = 1, False
    monkeypatch.setattr(TemporaryFileUploadHandler, "receive_data_chunk", no_room)
    page = client.post("/desk/send/", {"file": file_of("made up", "a.csv")})
    assert page.status_code == 503
    assert "disk is full" in page.text


def test_readyz_fails_while_there_is_no_room(client, register, monkeypatch):
    assert client.get("/readyz").json()["disk"] == "ok"
    monkeypatch.setattr(disk, "LEAST_FREE", 2**62)
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["disk"]) == (503, "down")


def test_a_command_says_so_without_a_traceback(monkeypatch):
    monkeypatch.setattr("portal.commands.rebuild.open_register", no_room)
    done = CliRunner().invoke(masterpoints, ["rebuild"], catch_exceptions=False)
    assert done.exit_code == 1
    assert done.stderr.startswith("The disk is full")


def test_a_job_waits_for_room_without_using_up_its_tries(register):
    jobs.run(jobs.enqueue("made-up-writing").pk)
    job = Job.objects.get()
    assert (job.state, job.attempts, job.message) == ("queued", 0, "The server's disk is full.")
