"""The steps that every federation's results take, for journeys that are about what differs."""

from django.conf import settings
from django.test import Client

from tests.made_up import make_officer


def officer(visit, role, *, phone=False, **place):
    """Already signed in."""
    client, visitor = Client(), visit(phone=phone)
    client.force_login(make_officer(role, **place))
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    visitor.context.add_cookies([{"name": cookie.key, "value": cookie.value, "url": visitor.site}])
    return visitor


def teams_sheet(players, size=4, **columns):
    """Teams in finishing order. Each further column has a cell for each team."""
    rows = [",".join(["Place", "Entry", "Team", "Name", "ID", *columns])]
    for index, player in enumerate(players):
        team = index // size
        cells = [team + 1, team + 1, f"Team {'ABCDEFGH'[team]}", player.name, player.number]
        rows.append(",".join(map(str, [*cells, *(column[team] for column in columns.values())])))
    return "\n".join(rows)


def preview(sender, sheet, answers, further=None):
    """From a pasted sheet to its draft. `further` answers what the kind of event goes on to ask."""
    sender.open("/desk/send/").fill({"Or paste": sheet}).click("Read the result")
    sender.fill(answers).click("Show the preview")
    if further is not None:
        sender.sees("further questions").fill(further).click("Show the preview")
    return sender


def approve(office, sender):
    """The result that the sender has on screen."""
    return office.open(sender.page.url).click("Approve and post")
