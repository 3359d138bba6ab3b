import datetime
from collections import Counter

import pytest
from django.test import Client

from awards.corrections.held import held_awards
from awards.models.closings import Close
from awards.models.ledger import Line
from awards.models.standings import Standing
from awards.posting.approval import review_of
from awards.verification import differences
from portal.demo import amendment, championship, league, people, recent_games
from portal.demo.building import build_demo
from portal.demo.club_nights import everyday_scale
from portal.demo.samples import sample_files
from registry import jobs
from registry.access import operator
from registry.models.fees import Charge
from rulesets.days import days_played
from rulesets.refusal import Refusal
from tests.desk.acting import FormValues, Visitor, file_of
from tournaments.models.events import Event, Revision
from tournaments.readers import read
from tournaments.results import drafts

# Each is built once, on a day that is awkward for it: the first of a year, its middle, and the day of a year end.
DAYS = {"bfi": "2027-01-01", "sabf": "2027-07-03", "nibu": "2027-09-01", "hkcba": "2028-02-29"}


class Guest(Visitor):
    """Signs in only by the guide's buttons."""

    def __init__(self):
        Client.__init__(self)

    def begin(self, username, path):
        form = {"login": username, "password": people.PASSWORD, "next": str(path)}
        page = self.post("/demo/", form, follow=True)
        assert (page.status_code, page.context["user"].username) == (200, username)
        return page

    def fetch(self, name):
        return file_of(self.get(f"/demo/{name}").getvalue().decode(), name)

    def things(self):
        return {thing.key: thing for thing in self.get("/demo/").context["things"]}


@pytest.mark.parametrize("federation", DAYS)
def test_a_demonstration_is_alive_and_everything_that_it_offers_can_be_finished(db, monkeypatch, federation):
    now = datetime.datetime.fromisoformat(f"{DAYS[federation]}T09:00Z")
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    register, guest = build_demo(federation, players=70, years=1), Guest()
    check_contents(register)
    check_club_games(register)
    things = guest.things()
    assert [*things] == ["working", "send", "correct", "held", "final" if federation == "hkcba" else "close"]
    assert not any(thing.is_done for thing in things.values())
    for thing in things.values():
        TRIES[thing.key](guest, thing, guest.begin(thing.username, thing.path), register)
    assert [thing.is_done for thing in guest.things().values()] == [False, False, True, True, True]
    check_other_samples(guest, register)
    for login in guest.get("/demo/").context["logins"]:
        assert guest.begin(login.user.username, "").redirect_chain == [("/home/", 302)]
    guest.begin("club", "")
    assert guest.get("/my-club/", follow=True).context["active"] > 30
    assert list(differences()) == []


def check_contents(register):
    assert len(set(Standing.objects.values_list("rank_level"))) >= len(register.edition.book.ranks) * 3 // 4
    assert {"draft", "returned", "waiting", "posted"} <= set(Revision.objects.values_list("state", flat=True))
    events = Event.objects.in_bulk(field_name="code")
    assert len({event.scale_key for event in events.values() if event.posted_id}) > 2
    assert events[recent_games.CORRECTED].posted.number == 2
    assert {len(entry.stages) for entry in events[championship.FINISHED].posted.result.entries} == {1, 2}
    jubilee, [amended] = events[amendment.CODE].posted, register.amendments
    assert amended.reason in jubilee.scale.clause
    if amended.decided.values:
        assert amended.reason in str(jubilee.awards.order_by("place")[0].working)
    table = events[league.CODE].revisions.get()
    assert table.result.interim
    assert Line.objects.filter(posting__revision=table).exists() == table.scale.in_instalments
    # The past is posted without its checks, so all but the weekly games, and some of those, are checked here.
    posted = Revision.objects.filter(state="posted").order_by("date")
    weekly = posted.filter(scale_key=everyday_scale(register.edition))
    for revision in [*posted.exclude(pk__in=weekly), *weekly[::12]]:
        assert review_of(revision).errors == []
        assert days_played(revision.result, revision.date)[-1] <= register.today()


def check_club_games(register):
    games = Revision.objects.filter(scale_key=everyday_scale(register.edition), number=1, event__code__regex=r"^\d")
    assert len(games) >= 47 and len({game.date.weekday() for game in games}) == 1
    pairs = Counter(
        tuple(seat.player_id for seat in entry.seats) for game in games for entry in game.result.entries
    ).most_common(8)
    assert pairs[-1][1] > len(games) / 2
    for game in games:
        scores = [entry.score for entry in game.result.entries]
        assert 25 < min(scores) < max(scores) < 75 and round(sum(scores) / len(scores)) == 50


def see_working(guest, thing, page, register):
    assert page.text.count('<ol class="working">') > 5


def send(guest, thing, page, register):
    page = guest.post(thing.path, {"file": guest.fetch(thing.file)}, follow=True)
    host = f"club:{people.regulars()[0].club_id}"
    answers = {"scale": everyday_scale(register.edition), "shape": "session", "host": host}
    for _further_questions in range(2):
        page = page if "revision" in page.context else guest.fill(page, answers)
    submit(guest, page.context["revision"])


def submit(guest, revision, **data):
    review = review_of(revision := Revision.objects.get(pk=revision.pk))
    assert review.errors == [] and any(award.hundredths for award in review.scoring.awards)
    guest.press(revision, "submit", **data)
    assert revision.state == "waiting"


def correct(guest, thing, page, register):
    revision, seen = page.context["revision"], guest.post(thing.path)
    guest.press(revision, "approve", effects=FormValues(seen).values["effects"])
    assert revision.state == "posted"
    assert Line.objects.filter(posting__revision=revision, hundredths__lt=0).exists()


def pay_held(guest, thing, page, register):
    award, held = page.context["award"], held_awards().count()
    member = next(each for each in page.context["candidates"] if each.name == award.name_in_result)
    page = guest.fill(page, answers := {"player": member.number, "reason": "The director knows them."})
    guest.fill(page, answers, confirm=page.context["shown"])
    assert held_awards().count() < held
    assert Line.objects.filter(player=member, posting__revision=award.revision).exists()


def close_year(guest, thing, page, register):
    committed = Close.objects.committed().count()
    guest.post(f"{thing.path}prepare/")
    jobs.run_due()
    page = guest.get(thing.path)
    assert page.context["sums"]["players"] > 0
    guest.post(thing.path, {"confirm": page.context["token"]})
    jobs.run_due()
    assert Close.objects.committed().count() == committed + 1


def send_final(guest, thing, page, register):
    guest.fill(page, file=guest.fetch("championship-final.xml"))
    submit(guest, page.context["revision"])


TRIES = {
    "working": see_working,
    "send": send,
    "correct": correct,
    "held": pay_held,
    "close": close_year,
    "final": send_final,
}


def check_other_samples(guest, register):
    samples, club = sample_files(register), people.regulars()[0].club
    for name in ("a-row-for-each-player.csv", "a-row-for-each-pair.csv", "a-player-with-no-id.csv"):
        draft = drafts.Draft(
            name, register.today(), everyday_scale(register.edition), read(samples[name].content).result
        )
        review = review_of(drafts.start_event(operator(), draft, club=club))
        assert sum(not member.player or bool(member.hold) for member in review.members.values()) == ("no-id" in name)
        assert any(award.hundredths for award in review.scoring.awards)
    page = guest.begin("director", samples["championship-final.xml"].path)
    if page.context["revision"].state == "draft":
        send_final(guest, None, page, register)
    for sample in (samples["rescored-game.csv"], samples["league.csv"]):
        if not str(sample.path).endswith("/rescored/"):  # a night, which is added as a stage
            event = guest.get(str(sample.path)).context["event"]
            page = guest.post(f"/desk/events/{event.pk}/amend/", follow=True)
            revision = page.context["revision"]
            guest.fill(f"{revision.path}stages/{league.PLAYED}/", file=guest.fetch(sample.name), date=register.today())
            revision = Revision.objects.get(pk=revision.pk)
            assert {len(entry.stages) for entry in revision.result.entries} == {league.PLAYED + 1}
        else:
            revision = guest.post(str(sample.path), {"file": guest.fetch(sample.name)}, follow=True).context["revision"]
        submit(guest, revision, reason="Rescored.")
    assert ("bank-statement.csv" in samples) == register.has.fees
    if statement := samples.get("bank-statement.csv"):
        waiting = Charge.objects.filter(state__in=Charge.OPEN)
        page = guest.fill(guest.begin(statement.role, statement.path), file=guest.fetch(statement.name))
        assert page.context["sure_count"] == waiting.count() > 1
        guest.fill(page)
        assert not waiting.exists()


def test_a_real_register_never_gets_demonstration_logins(register, client):
    with pytest.raises(Refusal, match="real register"):
        build_demo("bfi", players=70, years=1)
    assert client.get("/demo/").status_code == client.post("/demo/").status_code == 404
