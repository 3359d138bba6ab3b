"""Made-up records for each federation's world: one for every argument of a route."""

import datetime
import io

from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.files.base import ContentFile
from PIL import Image

from awards.closings import committing, grading, schedule
from awards.corrections import (
    adjustments,
    amendments,
    claims,
    deaths,
    honours,
    merges,
    points_sheets,
    retirements,
    tables,
)
from awards.logs import named_lists
from awards.models.lists import NamedList
from awards.models.results import Award
from awards.models.upgrades import ScoreCheck
from awards.posting import approval
from office import tickets
from office.documents import cards, certificates
from office.imports import drafts as imports
from office.imports import importing, reconciliation
from office.privacy import erasure
from office.reports import issuing
from office.reports.catalogue import HALF_YEARLY
from office.reports.scope import ReportScope
from office.sheets.options import Options
from registry import federation, jobs, news
from registry.accounts import codes
from registry.fees import club_renewals, payments, renewals
from registry.mail import unsubscribing
from registry.membership import details, discipline, joining, places, transfers
from registry.models.applications import Application, TransferRequest
from registry.models.jobs import Job
from registry.models.notices import NewsItem
from registry.models.places import Affiliation
from registry.models.register import Register
from rulesets.amendments import Changes
from rulesets.result import Slot
from tests.calendar.planning import applied, blank_pdf, granted
from tests.made_up import DAY, draft_of, grant, make_player, region
from tournaments.matching.spellings import Spelling
from tournaments.models.events import StageFile
from tournaments.results import drafts, remembering, route, stages, uploads
from tournaments.sanctions.prospectus import set_prospectus

TODAY = datetime.date(2026, 3, 10)
LONG_AGO = datetime.date(2022, 1, 1)


def picture():
    Image.new("RGB", (60, 60), "teal").save(file := io.BytesIO(), "PNG")
    return ContentFile(file.getvalue(), name="picture.png")


def bfi(users, club, players):
    records = {}
    for part in (_results, _membership, _corrections, _office):
        records |= part(users, club, players)
    return records


def nibu(users, club, players):
    return {
        "appeal": grading.appeal(users["player"], players[0], "I have improved."),
        "grade": grading.set_grade(users["secretariat"], players[1], "Senior", DAY, "Made up"),
    }


def sabf(users, club, players):
    edition = Register.current().edition
    rows = [dict(zip(edition.book.tables["schedule-a"].columns, ("4", "400", "1", "30 20 10"), strict=True))]
    about = {"label": "Made-up sample", "starts": DAY, "reason": "Made up"}
    return {"version": tables.record_table(users["secretariat"], edition, "schedule-a", rows, **about)}


def _results(users, club, players):
    director, state, host = users["director"], users["state"], {"region": club.region, "club": club}

    def submitted(weeks):
        draft = draft_of(players, date=DAY + datetime.timedelta(weeks=weeks))
        return approval.submit(director, drafts.start_event(director, draft, **host))

    grant(players[0], LONG_AGO, federation="1300", local="600")
    posted = approval.approve(users["secretariat"], route.forward(state, submitted(0)))
    jobs.run_due()
    ScoreCheck.objects.create(event=posted.event, revision=posted, verdict=ScoreCheck.Verdict.DOUBT)
    waiting, forwarded = submitted(1), route.forward(state, submitted(2))
    pairs = zip(players[::2], players[1::2], strict=True)
    sheet = "Place,Name 1,ID 1,Name 2,ID 2\n" + "".join(
        f"{place},{one.name},{one.number},{two.name},{two.number * (place != 3)}\n"
        for place, (one, two) in enumerate(pairs, 1)
    )
    described, upload = (
        uploads.store_upload(director, uploads.receive(director, text.encode(), "pairs.csv"))
        for text in (sheet, sheet.replace("\n2,", "\n1,"))
    )
    draft = drafts.Draft("Made-up Pairs", TODAY, "club", described.result, {"boards": "24"})
    coming = granted("zonal", TODAY + datetime.timedelta(days=200), director, director=director, region=club.region)
    application = applied(director, "all-india", TODAY + datetime.timedelta(days=300), **host)
    for tournament in (coming, application):
        set_prospectus(director, tournament, ContentFile(blank_pdf(), "prospectus.pdf"))
    staged = drafts.start_event(director, draft_of(players, date=DAY - datetime.timedelta(weeks=30)), **host)
    uploads.attach_file(staged, uploads.ReceivedResult(staged.result, sheet.encode(), "night 1.csv"))
    staged = stages.name_first_stage(director, staged, Slot("Night 1", "night"), 24)
    return {
        "staged": staged,
        "stage_file": StageFile.objects.get(),
        "event": posted.event,
        "award": Award.objects.filter(revision=posted).first(),
        "waiting": waiting,
        "unposted_event": waiting.event,
        "forwarded": forwarded,
        "draft": uploads.create_draft(director, described, draft, drafts.HostAndOrigin(**host))[0],
        "upload": upload,
        "alias": remembering.remember(director, club, Spelling("name", "Made-up Ace"), players[1], approval.review_of),
        "granted": coming,
        "plan": coming.plans.get(),
        "applied": application,
    }


def _membership(users, club, players):
    player, member, state, register = players[0], users["player"], users["state"], Register.current()
    details.change_photo(member, player, picture())
    details.change_details(state, players[-1], "A junior", hidden=True)
    newcomer = Application(name="Made-up Newcomer", region=club.region, born=datetime.date(1980, 1, 1))
    application = joining.apply(newcomer, picture())
    payments.confirm(users["secretariat"], application.charge, "Made-up transfer")
    discipline.impose(state, players[5], "suspended", TODAY, TODAY, "Made up")
    transfers.request_transfer(member, player, region("KL"), TODAY, "Moving house")
    renewals.state_period(users["secretariat"], player, LONG_AGO, datetime.date(2023, 12, 31), "Made up")
    charge = renewals.renewal_charge(member, player, TODAY.year)
    places.set_affiliation(state, affiliation := Affiliation(club=club), LONG_AGO, None, "Made up")
    erasure.request_erasure(member, player)
    cards.print_card(member, register, player)
    attainment = certificates.attainments(player)[0].key
    club_renewals.collect(users["club"], club, [(players[6], TODAY.year)])
    (club_payment,) = club_renewals.send_on(users["club"], club)
    club_renewals.collect(users["club"], club, [(players[7], TODAY.year)])
    return {
        "club_payment": club_payment,
        "collected": club.collected_renewals.unsent().get(),
        "hidden": players[-1],
        "hidden_number": players[-1].number,
        "application": application,
        "application_token": application.token,
        "paid_token": application.charge.token,
        "charge": charge,
        "charge_token": charge.token,
        "penalty": players[5].statuses.get(),
        "transfer": TransferRequest.objects.get(),
        "period": player.dues.get(),
        "affiliation": affiliation,
        "card_token": player.cards.get().token,
        "attainment": attainment,
        "certificate_token": certificates.issue_certificate(member, player, attainment).token,
        "code": codes.paper_code(state, players[2]),
        "unsubscribe_token": unsubscribing.token_for(player.pk, "club"),
    }


def _corrections(users, club, players):
    player, member, secretariat, register = players[0], users["player"], users["secretariat"], Register.current()
    approval.post_directly(secretariat, "HELD", draft_of(players, date=datetime.date(2026, 1, 5)))
    event = Award.objects.latest("pk").revision.event
    dead, duplicate = make_player(club=club), make_player(club=club)
    deaths.record_death(secretariat, dead, TODAY, "Made up")
    entered = adjustments.AdjustmentDetails("local", 100, DAY, "Made-up award", "Minute 1")
    honours.record_honour(secretariat, player, next(iter(honours.honour_labels(register))), DAY, "Made up")
    ranking = adjustments.AdjustmentDetails("ranking", 0, DAY, "Made-up Ranking Points", "Minute 2")
    points_sheets.enter_sheet(secretariat, {player: 1000}, ranking, "Made up")
    lists = [NamedList(name="Made-up List", kind="total", since=LONG_AGO, public=public) for public in (True, False)]
    return {
        "named_list": named_lists.save_list(secretariat, lists[0], [], []),
        "private_list": named_lists.save_list(secretariat, lists[1], [], []),
        "amendment": amendments.amend(secretariat, "bfi-2020", Changes({"online": "0.4"}), TODAY, "Made-up minute"),
        "sheet_entry": player.adjustments.get(point_type="ranking"),
        "claim": claims.make_claim(member, player, [event], "I was away."),
        "line": player.lines.first(),
        "query": tickets.raise_ticket(member, tickets.build_ticket(register, player, event=event), "We were first."),
        "retirement": retirements.propose_retirement(secretariat, player, TODAY, "Made up"),
        "death": dead.statuses.get(),
        "adjustment": adjustments.adjust(secretariat, [player], entered, "Made up")[0],
        "merge": merges.merge(secretariat, players[3], duplicate, "Made up"),
        "honour": player.honours.first(),
    }


def _office(users, club, players):
    secretariat, register = users["secretariat"], Register.current()
    federation.change_logo(secretariat, picture())
    news.publish(secretariat, item := NewsItem(title="Made-up news", text="Nothing happened.", date=TODAY))
    history = "ID,Date,Type,Points,Event\n{},2019-05-01,Local,2,Made-up Pairs\n"
    imported = importing.import_file(secretariat, "history", "old.csv", history.format(players[2].number).encode())
    signed = reconciliation.sign(secretariat, reconciliation.imported_batches(), "Made up")
    batch = imports.start(secretariat, "history", "more.csv", history.format("NOBODY").encode(), Options())
    committing.close_year(secretariat, 2024)
    committing.start_preview(secretariat, schedule.close_of(register, 2025, "depreciation"))
    jobs.run_due()
    TOTP.activate(secretariat, generate_totp_secret())
    RecoveryCodes.activate(secretariat)
    half_year = ReportScope(register, club.region, datetime.date(2025, 1, 1), datetime.date(2025, 6, 30))
    return {
        "logo": Register.current().logo.name,
        "news": item,
        "imported": imported,
        "signed": signed,
        "batch": batch,
        "issued": issuing.issue(secretariat, HALF_YEARLY, half_year),
        "job": Job.objects.create(name="post-result", key="made-up", actor=secretariat, state=Job.State.FAILED),
    }
