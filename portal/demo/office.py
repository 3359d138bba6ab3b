"""The demonstration's office work: sanctions, and something waiting on each desk."""

import datetime
import random

from django.utils import timezone

from awards.corrections import claims
from awards.corrections.held import payable_awards
from office import tickets
from portal.demo.names import made_up_name
from portal.demo.officers import Officers
from portal.demo.people import regulars
from registry import news
from registry.fees import payments
from registry.membership import joining
from registry.models.applications import Application
from registry.models.notices import NewsItem
from registry.models.places import Club, Region
from registry.models.register import Register
from registry.models.users import User
from rulesets.book import Scale
from rulesets.result import Form
from tournaments.models.calendar import PlannedEvent, Tournament
from tournaments.sanctions import applications
from tournaments.sanctions.terms import terms_of

NO_SUCH_ACCOUNT = {"payment_details": "Made-up Bank, account 0000 0000", "payment_address": "made-up@example"}


def hosts(scale: Scale, club: Club) -> tuple[Region | None, Club | None]:
    return None if scale.host == "federation" else club.region, club if scale.host in ("club", "district") else None


def short_title(scale: Scale) -> str:
    return scale.title.partition(" (")[0]


def apply_for(register: Register, director: User, day: datetime.date, key: str, form: Form, club: Club) -> Tournament:
    scale = register.edition_on(day).scale(key)
    region, host = hosts(scale, club)
    name = f"{short_title(scale)} {day.year}"
    tournament = Tournament(name=name, starts=day, ends=day, region=region, club=host, director=director)
    tournament.venue = club.name
    plan = PlannedEvent(name=f"Open {form}", date=day, scale_key=key, form=form)
    return applications.apply(director, tournament, [plan])


def grant(register: Register, secretariat: User, tournament: Tournament) -> None:
    if tournament.charge:
        payments.confirm(secretariat, tournament.charge, "Made-up transfer")
    obstacles = terms_of(register, tournament, list(tournament.plans.all())).errors
    applications.grant(secretariat, tournament, "Made-up history", [finding.code for finding in obstacles])


def leave_work(register: Register, chance: random.Random, officers: Officers) -> None:
    director, secretariat = officers.director, officers.secretariat
    today, member = register.today(), regulars()[0]
    Register.objects.update(signatory=secretariat.name, set_up_at=timezone.now(), **NO_SUCH_ACCOUNT)
    Region.objects.update(**NO_SUCH_ACCOUNT)
    clubs, scales = list(Club.objects.order_by("pk")), register.edition.book.scales
    for month, key in enumerate([key for key, scale in scales.items() if scale.host != "club"][:4], 1):
        day = today + datetime.timedelta(days=30 * month)
        tournament = apply_for(register, director, day, key, scales[key].forms[0], chance.choice(clubs))
        if month < 4:
            grant(register, secretariat, tournament)
    name, sex = made_up_name(chance, register.federation.country)
    born = today - datetime.timedelta(days=40 * 365)
    joining.apply(Application(name=name, sex=sex, born=born, region=member.region, email="newcomer@example.org"))
    _leave_claim(register, secretariat)
    if award := member.awards.order_by("-revision__date").first():
        query = tickets.build_ticket(register, member, event=award.revision.event)
        tickets.raise_ticket(member.user, query, "I believe that we finished one place higher.")
    text = "Everyone and everything here is made up. Look up a player, open an award, or sign in and send a result."
    news.publish(secretariat, NewsItem(title="Welcome to the demonstration", text=text, date=today))


def _leave_claim(register: Register, secretariat: User) -> None:
    """Leave a claim for held points. Its fee is on the sample bank statement."""
    award = payable_awards(register).exclude(player=None).last()
    if award and award.player and register.edition.book.policy.claims:
        claims.make_claim(secretariat, award.player, [award.revision.event], "I was abroad when the renewal fell due.")
