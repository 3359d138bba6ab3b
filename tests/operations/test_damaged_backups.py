"""A backup that says it is good is good, and a restore that is refused leaves nothing behind."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.base import ContentFile

from portal.operations.archive import check, opened
from portal.operations.backup import back_up
from registry.models.players import Player
from rulesets.refusal import Refusal
from tests.operations.backing_up import use_todays_models
from tests.released.conftest import environment, new_environment  # noqa: F401 (on PostgreSQL too, if it is in use)

RELEASE_1 = Path(__file__).parents[1] / "released/1/jobs/bfi/backup.zip"
PLAYERS, PHOTO = "tables/registry_player.jsonl", "uploads/photos/face.jpg"


def altered(source, target, change):
    """A valid ZIP, whose files `change` has edited."""
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        files = {name: old.read(name) for name in old.namelist()}
        change(files)
        for name, data in files.items():
            new.writestr(name, data)
    return target


DAMAGE = {
    "player.jsonl has 0 rows, and should have 1": lambda files: files.update({PLAYERS: b""}),
    "player.jsonl has been changed": lambda files: files.update({PLAYERS: files[PLAYERS].replace(b"Made", b"Maid")}),
    "player.jsonl is missing": lambda files: files.pop(PLAYERS),
    "face.jpg has been changed": lambda files: files.update({PHOTO: b"a phot0"}),
    "face.jpg is missing": lambda files: files.pop(PHOTO),
    "It has no manifest": lambda files: files.pop("manifest.json"),
}


def test_each_kind_of_damage_is_named(register, settings, tmp_path, monkeypatch):
    use_todays_models(monkeypatch)
    settings.MEDIA_ROOT, good = tmp_path / "uploads", tmp_path / "good.zip"
    Player.objects.create(number="1", name='Made-up "Player" \\ रा\n').photo.save("face.jpg", ContentFile(b"a photo"))
    back_up(good)
    with opened(good) as (archive, manifest):
        assert list(check(archive, manifest)) == ["photos/face.jpg"]
        assert 'Made-up "Player" \\ रा\n' in json.loads(archive.read(PLAYERS))
    for cause, change in DAMAGE.items():
        with pytest.raises(Refusal, match=cause), opened(altered(good, tmp_path / "bad.zip", change)) as parts:
            check(*parts)


def test_an_upload_cannot_be_unpacked_outside_its_folder(tmp_path):
    bad = altered(RELEASE_1, tmp_path / "bad.zip", lambda files: files.update({"uploads/../secret-key": b"mine"}))
    with pytest.raises(Refusal, match="outside the folder"), opened(bad) as parts:
        check(*parts)


def without_uploads(files):
    for name in [name for name in files if name.startswith("uploads/")]:
        del files[name]


def without_balances(files):
    manifest = json.loads(files["manifest.json"])
    manifest["tables"]["awards_balance"]["rows"] = 0
    files.update({"manifest.json": json.dumps(manifest), "tables/awards_balance.jsonl": b""})


def test_a_refused_restore_leaves_nothing_and_faults_can_be_accepted_knowingly(masterpoints, environment, tmp_path):  # noqa: F811
    def run(status, *words):
        done = masterpoints(*words, **environment)
        assert done.returncode == status, done.stderr
        return done.stderr

    uploads, later = Path(environment["MASTERPOINTS_HOME"], "uploads"), tmp_path / "later.zip"
    wrong = altered(RELEASE_1, tmp_path / "wrong.zip", without_balances)
    bare = altered(wrong, tmp_path / "bare.zip", without_uploads)
    assert run(1, "restore", bare).count("is missing") == 3
    assert not list(uploads.rglob("*"))
    # As in release 1, figures that differ from the ledger give status 1, and the register is there to be rebuilt.
    warnings = run(1, "restore", bare, "--allow-missing-files")
    assert ("differs from its ledger" in warnings, warnings.count("is missing")) == (True, 3)
    assert "The backup is restored" in warnings
    assert "Emails that were waiting when the backup was taken" in warnings
    run(0, "rebuild")
    assert [run(1, *words).count("is missing") for words in (["verify"], ["backup", later])] == [3, 3]
    assert not list(tmp_path.glob("later*"))
    assert run(0, "backup", later, "--allow-missing-files").count("is missing") == 3
    assert run(1, "verify", "--backup", later).count("is missing") == 3
