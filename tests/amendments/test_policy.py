"""Every fee, quota, deadline and limit that is listed changes what the register charges, allows or asks for."""

import datetime
from contextlib import suppress
from types import SimpleNamespace

import pytest
from django.db import transaction
from django.utils import timezone

from awards.corrections import held
from awards.corrections.claims import make_claim
from awards.models.results import Award
from awards.posting.approval import review_of
from office.entry_lists.eligibility import _registered_late
from office.tickets import deadline_for
from portal.pages.home.panels import tiles
from registry.access import operator
from registry.models.places import District
from registry.models.register import Register
from rulesets.figure_list import list_figures
from rulesets.refusal import Refusal
from tests.amendments.amending import amend
from tests.calendar.planning import days, drafted, plan, problems
from tests.corrections.records import event_of, lapse
from tests.made_up import draft_of, make_club, make_officer, make_player, make_players, post, region
from tournaments.checks.context import CheckContext
from tournaments.models.calendar import Tournament
from tournaments.models.events import Revision
from tournaments.results.drafts import start_event
from tournaments.sanctions import online, terms

YEARS = {"bfi-2020": 2025, "bfi-2002": 2018, "sabf": 2025, "nibu-2016": 2025}


def fee(register, figure, day):
    if figure.names[-1] == "amount":
        return register.fee_amount(figure.path[3])
    return [online.half_year_of(register, day.replace(month=month)) for month in range(1, 13)]


def deadline(register, figure, day):
    officer = SimpleNamespace(
        user=OFFICERS[register.edition.book.policy.deadlines[figure.path[3]].role], register=register
    )
    due = []
    for month in range(1, 13):
        register.today = lambda month=month: day.replace(month=month, day=1)
        due.append([tile.day for tile in tiles(officer)])
    return due


def quota(register, figure, day):
    rule = register.edition.book.policy.quotas[figure.path[3]]
    district = District.objects.create(name="Made-up District", region=region())
    host = {"region": region()} if rule.host == "region" else {"club": make_club(district=district)}
    if figure.names[-1] == "notice_days":
        tournament = Tournament(name="Made-up Congress", starts=day + days(370), ends=day + days(370), **host)
        terms.prepare(register, tournament, plans := [plan(rule.scales[0], tournament.starts)])
        return [finding.code for finding in terms._notice(register, plans[0])]
    over, size = [], 100 if rule.scales[0] == "zonal" else 40
    for _attempt in range(5):
        revision = drafted(operator(), rule.scales[0], day, players=size, boards=40, **host)
        over.append("over-quota" in problems(revision))
        if over[-1]:
            break
        Revision.objects.filter(pk=revision.pk).update(state=Revision.State.APPROVED, submitted_at=timezone.now())
    return over


def claims(register, figure, day):
    players = make_players(24)
    lapse(players[0], 2010)
    events = [event_of(players, date=day.replace(month=month)) for month in (2, 3)]
    if figure.names[-1] == "year_starts_in":
        award = Award.objects.filter(player=players[0]).earliest("date")
        last_day = held.expires_on(award)
        for today in (last_day, last_day + days(1)):
            register.today = lambda today=today: today
            assert Award.objects.filter(held.expired_filter(register), pk=award.pk).exists() == (today > last_day)
        return last_day
    try:
        return bool(make_claim(operator(), players[0], events, "Away"))
    except Refusal as refusal:
        return refusal.findings[0].code


def checks(register, figure, day):
    guest = make_player(guest=True, born=datetime.date(day.year - 20, 1, 1), joined=day - days(5))
    players = [guest, *make_players(23)]
    post(players, date=day - days(1))
    reviewed = review_of(revision := start_event(operator(), draft_of(players, date=day, category="junior")))
    late = _registered_late(CheckContext(register, revision, reviewed.members))
    return sorted(finding.code for finding in [*reviewed.findings, *late])


OFFICERS = {}
LOOKS = {"fees": fee, "deadlines": deadline, "quotas": quota, "claims": claims}
LOOKS |= dict.fromkeys(("junior_under", "foreign_tournaments", "register_days_before"), checks)
LOOKS |= {"query_months": lambda register, _figure, day: deadline_for(register, day)}


def seen(figure, day, value=None):
    """What the register does, with the figure amended to that value. None if the amendment is refused."""
    with transaction.atomic():
        found = None
        with suppress(Refusal):
            if value is not None:
                amend({figure.key: value}, day.replace(month=1, day=1))
            found = [LOOKS[figure.names[0]](Register.current(), figure, day)]
        transaction.set_rollback(True)
    return found


@pytest.mark.long
@pytest.mark.parametrize("key", [pytest.param(key, marks=pytest.mark.federation(key.split("-")[0])) for key in YEARS])
def test_every_figure_of_policy_changes_what_the_register_does(key, register, today):
    today(YEARS[key], 6, 7)
    day, edition = register.today(), register.edition_for_ranks(register.today())
    place = {"club": {"club": make_club()}, "region": {"region": region()}}
    OFFICERS.update(
        {each.role: make_officer(each.role, **place.get(each.role, {})) for each in edition.book.policy.deadlines}
    )
    figures = [each for each in list_figures(edition).values() if each.area == "policy"]
    idle = []
    for figure in figures:
        printed = seen(figure, day)
        assert printed, figure.key
        others = (400,) if figure.names[-1] == "notice_days" else (1, 2, 7)
        if all(seen(figure, day, other) in (None, printed) for other in others):
            idle.append(figure.key)
    assert figures
    assert idle == []


def test_an_amended_fee_stands_over_the_one_typed_at_set_up_from_its_day(register, today):
    Register.objects.update(fee_amounts={"renewal": 250_00})
    amend({"fees.renewal.amount": "300"}, "2026-04-01")
    assert Register.current().fee_amount("renewal") == 250_00
    today(2026, 4, 1)
    assert Register.current().fee_amount("renewal") == 300_00
