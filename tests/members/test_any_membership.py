"""After any acts, in any order, every place that shows a member's standing agrees with the plain model.

`HISTORIES=50` plays that many.
"""

import html
import re
from datetime import date
from random import Random

import pytest
from django.utils.formats import date_format

from awards.corrections.wrong_holds import find_wrong_holds
from office.documents import cards
from office.entry_lists.member_list import member_list
from office.export import with_marks
from office.reports.changes import new_members
from office.reports.dues import dues_and_arrears
from office.reports.lists import wbf_file
from office.reports.scope import ReportScope
from registry.accounts import tokens
from registry.jobs import run_due
from registry.models.players import Player
from registry.models.register import Register
from registry.players.facts import holds_on
from registry.players.standing import MemberState, memberships_on, with_standing
from tests.made_up import make_member, region
from tests.members.history import History
from tests.members.model import DAY, GOOD, MEMBERS
from tests.sampling import seeds

STATE = re.compile(
    r'class="badge[^"]*">(In good standing|In grace|Lapsed|Suspended|Expelled|Deceased|Registration declined)<'
)


def acts_of(history):
    """Every kind of act is in every history."""
    yield from [history.import_list, history.join, history.join]
    acts = [history.renew] * 6 + [history.let_time_pass] * 4 + [history.import_list, history.join, history.approve]
    acts += [history.void, history.play, history.undo_list, history.transfer, history.penalise] * 2
    acts += [history.decline, history.die, history.pay_again]
    yield from history.chance.sample(acts, len(acts))


def numbers(history, wanted):
    return {life.number for life in history.lives if wanted(life)}


def listed(history, table):
    return {row[0]: row for row in table.rows if row[0] in numbers(history, bool)}


def check_days(history, register, records):
    assert set(records) == numbers(history, bool)
    for day in (history.today, history.lately(500), history.today + history.chance.randrange(400) * DAY):
        standings = memberships_on(register, [player.pk for player in records.values()], day)
        holds = holds_on(register, records.values(), day)
        for life in history.lives:
            pk = records[life.number].pk
            found = (standings[pk].state.label, standings[pk].paid_until, holds.get(pk, ""))
            assert found == (life.state(day), life.paid_until(day), life.hold(day)), (day, life)


def check_queries(history, register):
    day = history.today + history.chance.randrange(-500, 400) * DAY
    found = with_standing(Player.objects.exclude(region__code="AP"), register, day)
    states = {each.number: (MemberState(each.member_state).label, each.paid_until) for each in found}
    assert states == {life.number: (life.state(day), life.paid_until(day)) for life in history.lives}


def check_awards(history, register, records):
    for life in (life for life in history.lives if life.played):
        # An award older than last year is past pleading for, and is not judged again.
        for award in records[life.number].awards.filter(hundredths__gt=0, date__year__gte=history.today.year - 1):
            assert award.hold == life.hold(award.date), (award.date, life)
    assert not list(find_wrong_holds(register))


def check_reports(history, register):
    day, code = history.chance.choice([history.today, history.lately(400)]), history.chance.choice(["WB", "KL"])
    scope = ReportScope(register, region(code), new_year := date(day.year, 1, 1), day)
    here = [life for life in history.lives if life.region(day) == code]
    members = [life for life in here if life.state(day) in MEMBERS]
    arrears = {number: tuple(row[-2:]) for number, row in listed(history, dues_and_arrears(scope)[0]).items()}
    assert arrears == {life.number: (life.paid_until(day), life.state(day)) for life in members if life.unpaid(day)}
    paying = [life for life in members if not life.unpaid(day) or (life.paid_until(day) or date.min) >= new_year]
    assert set(listed(history, wbf_file(scope)[0])) == {life.number for life in paying}
    joiners = [life for life in here if life.registered(day) and (life.joined or date.min) >= new_year]
    assert set(listed(history, new_members(scope))) == {life.number for life in joiners}


def check_lists(history, register, desk):
    today, mine = history.today, numbers(history, bool)

    def rows(address):
        found = desk.get(address).context["rows"]
        return {
            player.number: (shown.state.label, shown.paid_until) for player, shown in found if player.number in mine
        }

    everybody = {life.number: (life.state(today), life.paid_until(today)) for life in history.lives}
    members = numbers(history, lambda life: life.state(today) in MEMBERS)
    assert rows("/members/") == everybody
    assert set(rows("/members/?only=lapsed")) == numbers(history, lambda life: life.state(today) == "Lapsed")
    year = today.year + history.chance.randrange(2)
    owing = members & numbers(history, lambda life: life.owes(year, today))
    assert rows(f"/members/renewals/?year={year}") == {number: everybody[number] for number in owing}
    assert set(listed(history, member_list(history.officer, register).tables[0])) == members
    exported = dict(with_marks(Player.objects.all()).values_list("number", "paid_until"))
    for life in history.lives:
        assert exported[life.number] == (life.paid_until(today) or (life.owes_from and life.owes_from - DAY))
    public = desk.get("/api/v1/players/?q=Madeup").json()["results"]
    assert {each["id"] for each in public} & mine == numbers(history, lambda life: not life.declined)
    looked_up = desk.get("/api/v1/members/?q=Madeup").json()["results"]
    can_earn = {each["id"]: each["can_earn"] for each in looked_up if each["id"] in mine}
    assert can_earn == {life.number: not life.hold(today) for life in history.lives}


def check_one_members_pages(history, register, desk, signed_in):
    if not (life := history.somebody(lambda life: life.has_a_past)):
        return
    player, today = history.record(life), history.today
    state, until = life.state(today), life.paid_until(today)
    for address in (f"/members/{player.pk}/", player.get_absolute_url(), f"/members/{player.pk}/dues/"):
        page = html.unescape(desk.get(address).text)
        assert set(STATE.findall(page)) == {state}, address
        assert re.findall(r"Paid until ([^.<]*)\.", page) == ([date_format(until)] if until else []), address
    payable = [year for year in (today.year, today.year + 1) if state in MEMBERS and life.owes(year, today)]
    assert re.findall(r"Pay for (\d+)", page) == [str(year) for year in payable]
    has_card = state not in ("Deceased", "Registration declined")
    assert cards.cardholders().filter(pk=player.pk).exists() == has_card
    if has_card:
        (printed,) = cards._printed_cards(register, [player])
        assert bool(printed.warning) == (state not in GOOD)
        assert dict(printed.details).get("Valid until") == (until and date_format(until))
        assert ("This card is good" in desk.get(player.cards.get().get_absolute_url()).text) == (state in GOOD)
        assert ("marked “Not valid”" in desk.get(f"/cards/{player.pk}/").text) == (state not in GOOD)
        own_desk = signed_in(getattr(player, "user", None) or make_member(player)).get("/home/").text
        assert ("Your membership has lapsed" in own_desk) == (state == "Lapsed")


@pytest.mark.parametrize("seed", seeds(2))
@pytest.mark.long
def test_every_place_agrees_with_the_model(secretariat, signed_in, today, seed):
    Register.objects.update(grace_days=(grace := seed % 2 * 30))
    history, register, desk = (
        History(Random(seed), secretariat, grace, today),
        Register.current(),
        signed_in(secretariat),
    )
    desk.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(secretariat, 'Made up')}"
    for step, act in enumerate(acts_of(history)):
        act()
        run_due()
        records = {player.number: player for player in Player.objects.exclude(region__code="AP")}
        check_days(history, register, records)
        check_awards(history, register, records)
        # The slower places take turns.
        if step % 2 == 0:
            check_queries(history, register)
            check_reports(history, register)
        elif step % 6 == 1:
            check_lists(history, register, desk)
        elif step % 6 == 5:
            check_one_members_pages(history, register, desk, signed_in)
