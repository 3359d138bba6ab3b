"""A confirmation, or a retry, does what its preview showed or nothing."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from awards.closings.committing import close_year
from awards.corrections.edition_dates import move_edition_start
from awards.corrections.events import restore_event
from awards.corrections.readings import change_reading
from awards.models.closings import Close, CloseSnapshot
from awards.posting import approval
from office.imports.importing import import_file
from office.models.imports import ImportBatch
from registry import jobs
from registry.access import operator
from registry.models.facts import Status
from registry.models.jobs import Job
from registry.models.register import ReadingChoice, Register, TableVersion
from registry.rule_choices import readings_on
from rulesets.catalogue import edition
from tests.corrections.records import event_of, points
from tests.made_up import DAY, draft_of, grant, make_officer, make_player, make_players
from tournaments.results import drafts

DEPRECIATION = "/year-ends/2024/depreciation/"
STALE = "Something has changed since the preview"
SHARE = {"value": "share", "starts": DAY, "reason": "Minute 5"}


def url(name, *args):
    return reverse(f"corrections:{name}", args=args)


def previewed(office, path, **values):
    """The form as the confirming button would send it."""
    return values | {"confirm": office.post(path, values).context["shown"]}


def follow(office, response):
    jobs.run_due()
    return office.get(response.url, follow=True).text


def previewed_close(office, path=DEPRECIATION):
    follow(office, office.post(f"{path}prepare/"))
    return {"confirm": office.get(path).context["token"]}


def choose(name, value, starts=DAY):
    change_reading(operator(), edition("bfi-2020"), name, value, starts, "Minute 6")


def tie_reading():
    return readings_on(edition("bfi-2020"), DAY)["last-place-tie"]


def failed(job):
    Job.objects.filter(pk=job.pk).update(state=Job.State.FAILED, message="The database was away.")
    return job


def try_now(office, job):
    response = office.post(reverse("jobs:retry", args=[job.pk]), follow=True)
    jobs.run_due()
    job.refresh_from_db()
    return response.text


@pytest.fixture
def rich(register):
    """Loses 50 under one reading of the cap, and 100 under the other."""
    grant(player := make_player(), date(2023, 1, 1), federation=2600, local=500)
    return player


@pytest.mark.parametrize("job_is_queued", [False, True])
def test_a_year_end_is_previewed_again_after_a_change_of_reading(office, rich, job_is_queued):
    form = previewed_close(office)
    assert Close.objects.get().effects.get().deducted == 50_00
    queued = office.post(DEPRECIATION, form) if job_is_queued else None
    choose("depreciation-cap", "points", date(2024, 1, 1))
    assert "This preview is out of date" in office.get(DEPRECIATION).text
    assert STALE in follow(office, queued or office.post(DEPRECIATION, form))
    assert (points(rich, "federation"), Close.objects.get().effects.get().deducted) == (2600_00, 100_00)
    follow(office, office.post(DEPRECIATION, {"confirm": office.get(DEPRECIATION).context["token"]}))
    assert points(rich, "federation") == 2500_00


def test_a_year_end_is_previewed_again_after_a_change_that_posts_nothing(office, rich):
    form = previewed_close(office)
    Status.objects.create(player=rich, kind="retired", starts=date(2024, 1, 1))
    assert STALE in follow(office, office.post(DEPRECIATION, form))
    assert (Close.objects.get().committed_at, Close.objects.get().effects.count()) == (None, 0)


def test_a_colleagues_newer_preview_is_not_confirmed_unseen(office, rich):
    form = previewed_close(office)
    choose("depreciation-cap", "points", date(2024, 1, 1))
    previewed_close(office)
    assert STALE in follow(office, office.post(DEPRECIATION, form))
    assert points(rich, "federation") == 2600_00


def test_a_later_years_result_does_not_spoil_the_preview_and_two_clicks_are_one_job(office, rich):
    form = previewed_close(office)
    grant(rich, date(2025, 2, 1), federation=5)
    assert office.post(DEPRECIATION, form).url == (second := office.post(DEPRECIATION, form)).url
    assert "Committed on" in follow(office, second)
    assert points(rich, "federation") == 2555_00


@pytest.mark.federation("sabf")
def test_restating_is_tied_to_its_preview_and_a_repeat_is_no_failure(office):
    path, reason = "/year-ends/2025/performance-index/", {"reason": "Minute 5"}
    grant(player := make_player(), red=10)
    close_year(operator(), 2025)
    grant(player, red=2)
    queued = office.post(path, previewed_close(office, path) | reason)
    grant(player, red=3)
    assert STALE in follow(office, queued)
    assert CloseSnapshot.objects.get(replaced_at=None).value == 10_00
    form = {"confirm": office.get(path).context["token"]} | reason
    for _click in range(2):
        assert "Amended" in follow(office, office.post(path, form))
    assert CloseSnapshot.objects.get(replaced_at=None).value == 15_00


def test_a_correction_is_previewed_again_when_its_effect_has_changed(office):
    event = event_of(players := make_players(20))
    path, paid = url("void", event.pk), points(players[0])
    form = previewed(office, path, reason="Never held")
    grant(players[0], local=200)
    again = office.post(path, form)
    assert STALE in again.text and "Club Master" in again.text
    assert points(players[0]) == paid + 200_00
    office.post(path, form | {"confirm": again.context["shown"]})
    assert points(players[0]) == 200_00


def test_a_form_sent_again_neither_fails_nor_reverses_a_later_decision(office, secretariat):
    event = event_of(players := make_players(20))
    path, paid = url("void", event.pk), points(players[0])
    form, other_tab = previewed(office, path, reason="Never held"), previewed(office, path, reason="A mistake")
    office.post(path, form)
    assert "already confirmed" in office.post(path, form, follow=True).text
    restore_event(secretariat, event, "It was held")
    assert "already confirmed" in office.post(path, form, follow=True).text
    assert STALE in office.post(path, other_tab).text
    assert points(players[0]) == paid
    office.post(path, previewed(office, path, reason="Never held"))
    assert points(players[0]) == 0


def test_a_reading_confirmed_twice_is_one_job_and_one_change(office):
    path = url("reading", "bfi-2020", "last-place-tie")
    forms = [previewed(office, path, **SHARE), previewed(office, path, **SHARE | {"reason": "A colleague's"})]
    for form in (forms[0], forms[0], forms[1]):
        office.post(path, form)
    jobs.run_due()
    office.post(path, forms[0])
    assert list(Job.objects.filter(name="change-reading").values_list("state", flat=True)) == ["done", "done"]
    assert ReadingChoice.objects.count() == 1


def test_a_failed_job_can_be_tried_again_while_nothing_has_changed(office):
    path = url("reading", "bfi-2020", "last-place-tie")
    office.post(path, previewed(office, path, **SHARE))
    try_now(office, job := failed(Job.objects.get(name="change-reading")))
    assert (job.state, tie_reading()) == ("done", "share")


def test_a_failed_job_never_reverses_a_later_decision_and_can_be_dismissed(office):
    path, first = url("reading", "bfi-2020", "last-place-tie"), tie_reading()
    office.post(path, previewed(office, path, **SHARE))
    job = failed(Job.objects.get(name="change-reading"))
    choose("last-place-tie", "share")
    choose("last-place-tie", first)
    try_now(office, job)
    assert (job.state, tie_reading()) == ("failed", first)
    listed = office.get("/jobs/").text
    assert STALE in listed and path in listed and "Jobs that failed" in office.get("/home/").text
    office.post(reverse("jobs:dismiss", args=[job.pk]))
    assert STALE not in office.get("/jobs/").text and "Jobs that failed" not in office.get("/home/").text


def test_a_queued_move_of_a_first_day_never_reverses_a_later_one(office):
    path, first = url("first-day", "bfi-2020"), Register.current().starts["bfi-2020"]
    queued = office.post(path, previewed(office, path, starts="2021-01-01", reason="Minute 5"))
    for day in (date(2022, 1, 1), first):
        move_edition_start(operator(), edition("bfi-2020"), day, "Minute 6")
    assert STALE in follow(office, queued)
    assert Register.current().starts["bfi-2020"] == first


@pytest.mark.federation("sabf")
def test_a_table_is_not_recorded_when_more_results_wait_than_were_shown(office):
    def waiting_result():
        event_of(make_players(32), scale="regional", form="teams", boards=48, rounds=7, format="league")

    waiting_result()
    path, about = url("upload", "sabf", "schedule-b"), {"label": "Sample", "starts": DAY, "reason": "Sent"}
    rows = office.get(url("template", "sabf", "schedule-b")).content + b"3,8,20,120 80 40 20,team"
    seen = office.post(path, about | {"file": SimpleUploadedFile("b.csv", rows)}).context
    queued = office.post(path, about | {"rows": seen["form"]["rows"].value(), "confirm": seen["shown"]})
    waiting_result()
    assert STALE in follow(office, queued)
    assert not TableVersion.objects.exists()


def test_an_import_is_checked_again_when_the_register_has_changed(office, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    text = b"ID,Name\n1,Made-up Asha\n2,Made-up Bina\n"
    follow(office, office.post("/moving-in/new/players/", {"file": SimpleUploadedFile("a.csv", text)}))
    batch = ImportBatch.objects.get()
    path, form = f"/moving-in/{batch.pk}/", {"confirm": batch.outcome.fingerprint(), "valid_rows": "on"}
    import_file(operator(), "players", "b.csv", b"ID,Name\n2,Made-up Chitra\n")
    assert STALE in follow(office, office.post(path, form))
    assert STALE in office.post(path, form).text
    batch.refresh_from_db()
    assert batch.state == "draft"
    assert "This file is imported" in follow(
        office, office.post(path, {"confirm": batch.outcome.fingerprint(), "valid_rows": "on"})
    )


def test_a_result_is_not_approved_when_its_awards_have_changed(office):
    colleague, players = make_officer("secretariat"), make_players(20)
    revision = approval.submit(colleague, drafts.start_event(colleague, draft_of(players)))
    form = {"awards": office.get(revision.path).context["awards_seen"]}
    Status.objects.create(player=players[0], kind="suspended", starts=DAY)
    assert STALE in follow(office, office.post(f"{revision.path}approve/", form))
    assert points(players[1]) == 0
    form = {"awards": office.get(revision.path).context["awards_seen"]}
    for _click in range(2):
        assert STALE not in follow(office, office.post(f"{revision.path}approve/", form))
    assert points(players[1]) > 0


def test_an_amended_result_is_approved_only_with_the_effects_shown(office):
    colleague, event = make_officer("secretariat"), event_of(players := make_players(20))
    revision = approval.submit(colleague, drafts.start_revision(colleague, event, draft_of(players[::-1]), "Upturned"))
    assert "Approve and post" not in office.get(revision.path).text
    form = {"effects": office.post(revision.path).context["preview"].fingerprint}
    grant(players[0], local=200)
    assert STALE in follow(office, office.post(f"{revision.path}approve/", form))
    assert points(players[-1]) == 0
    form = {"effects": office.post(revision.path).context["preview"].fingerprint}
    for _click in range(2):
        assert STALE not in follow(office, office.post(f"{revision.path}approve/", form))
    assert (points(players[0]), points(players[-1]) > 0) == (200_00, True)


def left_by_release_1(name, **arguments):
    return jobs.enqueue(name, actor=operator(), **arguments)


@pytest.mark.parametrize("state", ["queued", "failed"])
def test_a_stale_job_from_release_1_is_never_applied(office, state):
    first, about = tie_reading(), {"edition": "bfi-2020", "reading": "last-place-tie", "reason": "Minute 5"}
    job = left_by_release_1("change-reading", value="share", starts=DAY.isoformat(), **about)
    Job.objects.filter(pk=job.pk).update(state=state)
    choose("last-place-tie", "share")
    choose("last-place-tie", first)
    answer = try_now(office, job)
    assert (job.state, tie_reading()) == ("failed", first)
    assert STALE in job.message if state == "queued" else "Preview it again" in answer


@pytest.mark.parametrize("preview_is_kept", [False, True])
def test_a_stale_year_end_from_release_1_is_not_committed(office, rich, preview_is_kept):
    if preview_is_kept:
        previewed_close(office)
        Close.objects.update(previewed_rules="", previewed_state="")
    job = left_by_release_1("commit-close", year=2024, closing="depreciation")
    choose("depreciation-cap", "points", date(2024, 1, 1))
    try_now(office, job)
    assert (job.state, points(rich, "federation")) == ("failed", 2600_00)
