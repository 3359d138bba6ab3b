"""Nightly backups: which are kept, what the desk says, and uploads that are lost."""

from datetime import date, timedelta

import pytest
from django.core.files.base import ContentFile
from django.db import transaction

from awards.models.ledger import Posting
from portal.operations import nightly
from portal.operations.tasks import BACKUP_JOB
from registry import jobs
from registry.models.notices import Notice
from registry.models.players import Player
from registry.models.register import Register
from registry.uploaded_files import faults_on_disk
from rulesets.refusal import Refusal
from tests.operations.backing_up import use_todays_models

FIRST = date(2026, 3, 1)


@pytest.fixture(autouse=True)
def _folders(settings, tmp_path, register, monkeypatch):
    settings.MEDIA_ROOT, settings.BACKUP_FOLDER, settings.BACKUPS_KEPT = tmp_path / "uploads", tmp_path / "backups", 2
    use_todays_models(monkeypatch)


@pytest.fixture
def photo(settings):
    player = Player.objects.create(number="1", name="Made-up Player")
    player.photo.save("face.jpg", ContentFile(b"a photo"))
    return settings.MEDIA_ROOT / player.photo.name


@pytest.fixture
def on_night(monkeypatch):
    def run(number, *, backs_up=True):
        monkeypatch.setattr(Register, "today", lambda _register: FIRST + timedelta(days=number - 1))
        if backs_up:
            jobs.run(jobs.enqueue(BACKUP_JOB).pk)
        return [backup.path.stem.removeprefix("nightly-2026-03-") for backup in nightly.kept_backups()]

    return run


@pytest.fixture
def desk(client, secretariat):
    client.force_login(secretariat)

    def read():
        tiles = client.get("/home/").context["tiles"]
        return next((section, tile.text) for section in tiles for tile in tiles[section] if tile.title == "Backups")

    return read


def test_the_last_few_are_kept_and_the_desk_gives_their_age(on_night, desk, settings):
    assert desk() == ("upkeep", "The first nightly backup has not been taken yet.")
    on_night(1)
    (settings.BACKUP_FOLDER / "nightly-mine.zip").touch()
    (settings.BACKUP_FOLDER / f"{nightly.UNFINISHED}.crashed").mkdir()
    assert [on_night(night) for night in (2, 2, 3)] == [["02", "01"], ["02-2", "02", "01"], ["03", "02-2", "02"]]
    assert len(list(settings.BACKUP_FOLDER.iterdir())) == 4
    assert desk() == ("upkeep", "The newest complete backup is from today.")
    on_night(6, backs_up=False)
    assert desk() == ("waiting", "The newest complete backup is 3 days old.")


@pytest.mark.parametrize("content", [None, b"", b"a phot0"])
@pytest.mark.long
def test_backups_that_lack_a_file_push_out_no_whole_one(on_night, desk, photo, client, content):
    on_night(1), on_night(2)
    photo.unlink() if content is None else photo.write_bytes(content)
    assert [on_night(night) for night in (3, 4, 5)][-1] == ["05-incomplete", "04-incomplete", "02", "01"]
    assert desk() == ("waiting", "The last backup is incomplete. The newest complete backup is 3 days old.")
    assert Notice.objects.filter(subject="The nightly backup is incomplete").count() == 3
    assert "photos/face.jpg" in client.get("/backups/").text
    photo.write_bytes(b"a photo")
    assert on_night(6) == ["06", "02"]


def test_once_a_lost_file_is_given_up_backups_are_whole_and_still_name_it(on_night, desk, photo, client):
    photo.unlink()
    assert on_night(1) == ["01-incomplete"]
    client.post("/backups/give-up-files/", {"file": "photos/face.jpg", "reason": " "})
    assert not faults_on_disk()[0].is_given_up
    client.post("/backups/give-up-files/", {"file": "photos/face.jpg", "reason": "The old disk is gone"})
    jobs.run_due(jobs.Lane.DOWNLOADS)
    assert (on_night(1, backs_up=False), desk()[0]) == (["01-2"], "upkeep")
    assert "face.jpg is missing. It has been given up" in str(nightly.kept_backups()[0].manifest().file_faults[0])


def test_a_register_that_has_lost_its_ledger_does_not_push_out_the_backup_that_has_it(on_night, secretariat):
    with transaction.atomic():
        Posting.objects.create(key="made-up", source="made-up", actor=secretariat)
        on_night(1)
        transaction.set_rollback(True)
    assert [on_night(night) for night in (2, 3, 4)][-1] == ["04", "03", "01"]


def test_a_register_restored_from_an_older_backup_does_not_replace_todays(on_night):
    with transaction.atomic():
        Player.objects.create(number="1", name="Made-up Player")
        on_night(1)
        transaction.set_rollback(True)
    on_night(1)
    assert [backup.manifest().tables["registry_player"].rows for backup in nightly.kept_backups()] == [0, 1]


def test_a_backup_that_was_cut_short_afterwards_is_not_called_complete(on_night, desk):
    on_night(1), on_night(2)
    newest = nightly.kept_backups()[0].path
    newest.write_bytes(newest.read_bytes()[:-100])
    assert desk() == ("waiting", "The last backup is incomplete. The newest complete backup is 1 day old.")
    assert on_night(3) == ["03", "01"]


def test_a_backup_that_does_not_read_back_removes_nothing_and_is_reported(on_night, desk, monkeypatch, client):
    on_night(1), on_night(2)
    monkeypatch.setattr(nightly, "back_up", lambda path, **_options: path.write_bytes(b"PK cut short"))
    assert on_night(3) == ["02", "01"]
    assert desk() == ("waiting", "The last backup failed. The newest complete backup is 1 day old.")
    assert "is not a whole backup" in client.get("/backups/").text
    assert Notice.objects.filter(subject="The nightly backup failed").exists()


def test_a_folder_that_cannot_be_made_is_named(settings, photo):
    settings.BACKUP_FOLDER = photo / "backups"
    with pytest.raises(Refusal, match="backups cannot be used"):
        nightly.take_backup(FIRST)


def test_they_can_be_turned_off(on_night, desk, settings):
    settings.BACKUPS_KEPT = 0
    assert (on_night(1), desk()) == ([], ("upkeep", "Nightly backups are turned off."))
