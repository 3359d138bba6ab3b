"""The personal download holds everything, and goes on doing so as tables are added."""

import io
import zipfile
from datetime import date

from django.apps import apps
from django.core.files.base import ContentFile

from awards.corrections.merges import merge
from office.privacy import personal_tables as tables
from registry.models.players import Player
from registry.models.users import User
from tests.corrections.records import event_of, lapse
from tests.made_up import make_member, make_player, make_players


def test_every_link_to_a_player_or_an_account_is_in_the_download_or_left_out_for_a_reason():
    links = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model in (Player, User)
    }
    listed = [*((each.model, each.links) for each in tables.SECTIONS), *tables.OFFICERS_WORK.items()]
    covered = {f"{model}.{link}" for model, paths in listed for link in paths.split() if "__" not in link}
    assert links == covered | tables.WRITTEN_BY_HAND | tables.LEFT_OUT.keys(), "See office/privacy/personal_tables.py"


def test_the_archive_has_the_photo_held_points_and_merged_records_and_nobody_elses(secretariat, signed_in, bengal):
    player, double, others = make_player(), make_player(name="Made-up Double"), make_players(19)
    player.photo.save("face.jpg", ContentFile(b"a photo"))
    for each in (player, others[0]):
        lapse(each, 2010)
    others[0].statuses.create(kind="censured", starts=date(2020, 1, 1), reason="Not theirs to read")
    event_of([player, *others], name="Monsoon Pairs", date=date(2026, 1, 5))
    merge(secretariat, player, double, "One person")
    account, path = make_member(player), f"/members/{player.pk}/data.zip"

    archive = zipfile.ZipFile(io.BytesIO(signed_in(account).get(path).content))

    assert archive.namelist() == ["personal-data.xlsx", "personal-data.csv", "photo-1.jpg"]
    assert archive.read("photo-1.jpg") == b"a photo"
    text = archive.read("personal-data.csv").decode()
    assert "2026-01-05,Monsoon Pairs,Local,1.50," in text.partition("Held points")[2]
    assert f"{double.number},Made-up Double" in text and "photo-1.jpg" in text
    assert "Not theirs to read" not in text and account.password not in text
    assert signed_in(bengal).get(path).status_code == 403
