"""The iCalendar feeds. They are written with `icalendar`, and read back here with another library, `vobject`."""

import re

import vobject

from registry.access import operator
from tests.calendar.planning import ahead, applied, granted, plan
from tests.made_up import region
from tournaments.sanctions import applications

AWKWARD = "Made-up; Open, C:\\Hall\r\nEND:VEVENT\x0b " + "橋牌 ब्रिज " * 12


def events_in(response):
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    lines = response.content.split(b"\r\n")
    assert lines.pop() == b""
    for line in lines:  # 3.1: at most 75 octets, whole characters, and no control character
        assert len(line) <= 75
        assert not re.search(r"[\x00-\x08\x0a-\x1f\x7f]", line.decode())
    calendar = vobject.readOne(response.text, validate=True)
    assert (calendar.version.value, bool(calendar.prodid.value)) == ("2.0", True)
    assert list(calendar.components())
    return {event.uid.value.partition("@")[0]: event for event in calendar.contents.get("vevent", [])}


def test_an_empty_calendar_is_valid(client, register):
    assert events_in(client.get("/calendar.ics")) == {}


def test_a_tournament_is_whole_days_and_its_text_stays_text(client, register):
    about = {"name": AWKWARD, "venue": "Hall 1, Pune", "entries_close": ahead(50)}
    tournament = granted("zonal", ahead(60), length=2, region=region(), **about)
    for path in ("/calendar.ics", f"/calendar/{tournament.pk}.ics"):
        play, closing = events_in(client.get(path)).values()
        assert (play.dtstart.value, play.dtend.value, closing.dtstart.value) == (ahead(60), ahead(63), ahead(50))
        assert play.summary.value == AWKWARD.replace("\r", "").replace("\x0b", "")
        assert (play.location.value, play.dtstamp.value.utcoffset().seconds) == ("Hall 1, Pune", 0)
        assert play.url.value.endswith(tournament.get_absolute_url())


def test_a_subscriber_follows_changes_and_sees_no_application(client, register):
    listed = granted("state", ahead(60), region=region("WB"))
    private = applied(operator(), "zonal", ahead(60), region=region("WB"))
    granted("state", ahead(60), region=region("MH"))
    path, uid = f"/calendar.ics?region={region('WB').pk}", f"tournament-{listed.pk}"
    seen = [events_in(client.get(path))]
    listed.starts = listed.ends = ahead(70)
    applications.change(operator(), listed, [plan("state", ahead(70))])
    seen.append(events_in(client.get(path)))
    applications.cancel(operator(), listed, "No hall")
    seen.append(events_in(client.get(path)))
    assert [list(events) for events in seen] == [[uid]] * 3
    first, moved, cancelled = (events[uid] for events in seen)
    assert int(first.sequence.value) < int(moved.sequence.value) < int(cancelled.sequence.value)
    assert (moved.dtstart.value, cancelled.status.value) == (ahead(70), "CANCELLED")
    assert client.get(f"/calendar/{private.pk}.ics").status_code == 404


def test_the_feeds_queries_do_not_grow(client, register, django_assert_max_num_queries):
    for day in range(6):
        granted("state", ahead(400 * day // 2), region=region(), name=f"Made-up {day}")
    client.cookies["any"] = "cookie"  # so that the page cache, with its own query, is passed by
    with django_assert_max_num_queries(3):
        assert len(events_in(client.get("/calendar.ics"))) == 6
