"""After any acts, by any door, a visitor gets from the cache what would be drawn afresh."""

import datetime
from random import Random

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone

from office.privacy.erasure import erase
from registry import news, website
from registry.federation import change_details as change_register
from registry.federation import create_register
from registry.membership import details, places
from registry.models.notices import NewsItem
from registry.models.register import Register
from registry.models.website import SitePage
from tests.closings.eras import ERAS
from tests.closings.history import History
from tests.made_up import grant, make_club, make_players
from tests.routes.table import GROUPS
from tests.routes.world import world_of
from tests.sampling import seeds


class Acts:
    """A history of points, and what else a visitor can see change."""

    def __init__(self, era, chance, clock):
        self.history, self.chance, self.clock = History(create_register(era.federation), era, chance), chance, clock
        self.actor, self.club = self.history.actor, make_club()
        self.others = make_players(2, club=self.club)
        for player in self.others:
            grant(player, **{era.point_types[0]: 7})

    def in_any_order(self):
        history = self.history
        acts = [history.post_or_correct, history.merge_or_part, history.take_something_back, history.void_or_restore]
        acts += [history.enter_points, history.import_awards, history.die, history.suspend, history.close]
        acts += [self.hide, self.erase, self.rename_club, self.rename_register, self.write_page, self.pass_midnight]
        return [history.open, history.post_or_correct, self.hold_news, *self.chance.sample(acts, len(acts))]

    def hide(self):
        details.change_details(self.actor, self.others[0], "Asked", hidden=True)

    def erase(self):
        erase(self.actor, self.others[1], "Asked")

    def rename_club(self):
        places.save_place(self.actor, self.club, "Asked", name="Another Made-up Club")

    def rename_register(self):
        change_register(self.actor, name="Another Made-up Federation")

    def write_page(self):
        website.save_page(self.actor, SitePage.Name.ABOUT, "Made-up words")

    def hold_news(self):
        tomorrow = self.history.register.today() + datetime.timedelta(days=1)
        news.publish(self.actor, NewsItem(title="Made-up news", text="Held until midnight", date=tomorrow))

    def pass_midnight(self):
        self.clock.append(self.clock[-1] + datetime.timedelta(days=1))

    def addresses(self):
        player = self.chance.choice(self.history.players)
        choice = ["/log/", "/players/?q=made", "/api/v1/log/", f"/statements/{player.pk}/", "/events/"]
        pages = [player.get_absolute_url() for player in (player, *self.others)]
        return ["/", "/about/", f"/clubs/{self.club.pk}/", *pages, *self.chance.sample(choice, 2)]


def shown(client, address):
    cache.clear()  # the rate limits
    response = client.get(address)
    return response.status_code, response.getvalue()


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(1))
def test_no_page_is_ever_stale(db, pages, monkeypatch, seed):
    clock = [datetime.date(2028, 3, 1)]
    monkeypatch.setattr(Register, "today", lambda _register: clock[-1])
    chance = Random(seed)
    acts = Acts(chance.choice(list(ERAS.values())), chance, clock)
    visitor, uncached = Client(), Client(headers={"Cookie": "any=cookie"})
    addresses, before, changes = acts.addresses(), {}, 0
    for act in acts.in_any_order():
        act()
        for address in addresses:
            fresh = shown(uncached, address)
            assert shown(visitor, address) == fresh, (act.__name__, address)
            changes += before.get(address, fresh) != fresh
            before[address] = fresh
    assert changes > 15
    assert len(pages._cache) >= len(addresses)


@pytest.mark.long
def test_no_kept_page_depends_on_the_visitor_or_the_hour(db, pages, monkeypatch):
    """Every route that is open to all, so that a new page is checked too."""
    morning = timezone.now().replace(hour=1)
    with world_of("bfi") as world:
        addresses = [row.address for row in world.rows if row.method != "POST" and row.allowed == GROUPS["everyone"]]
        monkeypatch.setattr(timezone, "now", lambda: morning)
        kept = {address: page for address in addresses if (page := Client().get(address)).has_header("ETag")}
        pages.clear()
        monkeypatch.setattr(timezone, "now", lambda: morning + datetime.timedelta(hours=15, minutes=7))
        other = Client(REMOTE_ADDR="127.0.0.2", headers={"User-Agent": "Another", "Accept-Language": "hi"})
        assert [address for address, page in kept.items() if other.get(address).content != page.content] == []
    assert {"/", "/log/", "/race/", "/events/", "/calendar/", "/clubs/", "/api/v1/events/"} <= kept.keys()
    assert not [address for address in kept if address.startswith(("/accounts/login", "/check/", "/fees/"))]
