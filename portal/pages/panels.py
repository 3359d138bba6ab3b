"""Which areas add items to the officers' menu, tiles to the desk, and panels to the pages of other areas."""

from portal.pages.accounts import panels as accounts
from portal.pages.backups import panels as backups
from portal.pages.bank import panels as bank
from portal.pages.calendar import panels as calendar
from portal.pages.closings import panels as closings
from portal.pages.clubs import panels as clubs
from portal.pages.corrections import panels as corrections
from portal.pages.demo import panels as demo
from portal.pages.desk import panels as desk
from portal.pages.documents import panels as documents
from portal.pages.home import panels as home
from portal.pages.imports import panels as imports
from portal.pages.jobs import panels as jobs
from portal.pages.mail import panels as mail
from portal.pages.members import panels as members
from portal.pages.public import panels as public
from portal.pages.reports import panels as reports
from portal.pages.statistics import panels as statistics
from portal.pages.tickets import panels as tickets
from portal.pages.tokens import panels as tokens

# The areas that people use most come first. The menu is on every page, so its providers count nothing.
MENU = [
    desk.menu,
    clubs.menu,
    members.menu,
    bank.menu,
    calendar.menu,
    documents.menu,
    closings.menu,
    corrections.menu,
    tickets.menu,
    imports.menu,
    accounts.menu,
    public.menu,
    demo.menu,
    jobs.menu,
    backups.menu,
    mail.menu,
    home.menu,
    reports.menu,
    statistics.menu,
    tokens.menu,
]
TILES = [
    desk.tiles,
    public.tiles,
    members.tiles,
    clubs.tiles,
    calendar.tiles,
    documents.tiles,
    closings.tiles,
    corrections.tiles,
    tickets.tiles,
    imports.tiles,
    accounts.tiles,
    home.tiles,
    jobs.tiles,
    backups.tiles,
    mail.tiles,
]
PLAYER_PANELS = [
    closings.player_panels,
    corrections.player_panels,
    desk.player_panels,
    documents.player_panels,
    members.player_panels,
    tickets.player_panels,
]
MEMBER_PANELS = [clubs.member_panels, accounts.member_panels, closings.player_panels, corrections.player_panels]
EVENT_PANELS = [
    calendar.event_panels,
    corrections.event_panels,
    desk.event_panels,
    documents.event_panels,
    tickets.event_panels,
]
FRONT_PANELS = [calendar.front_panels]
