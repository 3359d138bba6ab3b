"""Every way of sending an event in parts gives the same ledger, or is stopped with a question.

To be quick, each rulebook and shape gets one event, sent as one sheet and in two of the other ways.
`EVENTS=10` generates ten for each, and sends them in every way.
"""

import datetime
import os
from collections import Counter
from random import Random

import pytest
from django.db import transaction

from portal.commands import post
from rulesets.calculator import CalculatorEvent, estimate
from tests.desk.acting import latest
from tests.stages import sending
from tests.stages.events import AT_TABLE, make_event
from tests.stages.sending import approve, begin, describe, put, questions
from tournaments.models.events import Event, Revision
from tournaments.stages.boards import grid_of
from tournaments.stages.plans import missing_slots

RECENT, BEFORE_2020 = datetime.date(2025, 5, 3), datetime.date(2015, 5, 2)
KINDS = [
    ("bfi", "state", "pairs", "sessions", RECENT, {}),
    ("bfi", "state", "pairs", "qualifying-final", RECENT, {}),
    ("bfi", "club", "individual", "qualifying-final", RECENT, {}),
    ("bfi", "state", "teams", "groups-knock-out", RECENT, {}),
    ("bfi", "state", "teams", "knock-out", RECENT, {}),
    ("bfi", "club", "pairs", "sessions", BEFORE_2020, {}),
    ("bfi", "state-championship", "pairs", "qualifying-final", BEFORE_2020, {}),
    ("bfi", "club", "teams", "groups-knock-out", BEFORE_2020, {"format": "swiss-ko", "boards_per_match": 16}),
    ("bfi", "state", "teams", "knock-out", BEFORE_2020, {"format": "ko", "boards_per_match": 32}),
    ("sabf", "club", "pairs", "sessions", RECENT, {}),
    ("sabf", "regional", "pairs", "qualifying-final", RECENT, {}),
    ("sabf", "regional", "teams", "groups-knock-out", RECENT, {}),
    ("sabf", "regional", "teams", "knock-out", RECENT, {}),
    ("nibu", "club", "pairs", "sessions", RECENT, {}),
    ("nibu", "national-local", "teams", "sessions", RECENT, {}),
    ("nibu", "national-local", "pairs", "qualifying-final", RECENT, {}),
    ("hkcba", "tier2-year-round", "pairs", "sessions", RECENT, {}),
    ("hkcba", "tier1-open", "pairs", "qualifying-final", RECENT, {}),
    ("hkcba", "tier2", "teams", "qualifying-final", RECENT, {}),
    ("hkcba", "tier1-open", "teams", "groups-knock-out", RECENT, {}),
    ("hkcba", "tier1-open", "teams", "knock-out", RECENT, {}),
]


class Ways:
    """Each method sends the whole event, and sees it posted."""

    def __init__(self, event, random, director, office, club, folder):
        self.event, self.random, self.folder = event, random, folder
        self.director, self.office, self.club = director, office, club

    def shuffled(self):
        return self.random.sample(self.event.stages, len(self.event.stages))

    def finish(self, revision):
        for slot in missing_slots(latest(revision).result):
            assert all(not sending.same_stage(slot.name, stage.name) for stage in self.event.stages)
            sending.press(self.director, revision, remove=slot.name)
        return approve(self.director, self.office, revision)

    def begin(self, stage):
        event = self.event
        return begin(
            self.director, event.file_of(stage), stage.date, event.scale, event.shape, stage.name, **event.facts
        )

    def one_sheet(self):
        event = self.event
        page = describe(self.director, event.one_sheet(), event.stages[0].date, event.scale, event.shape, **event.facts)
        for stage in event.stages:
            put(self.director, page.context["revision"], stage.name, stage.date)
        return self.finish(page.context["revision"])

    def a_file_for_each(self):
        first, *rest = self.shuffled()
        revision = self.begin(first)
        for stage in rest:
            assert stage.name.startswith("Night") or questions(revision) >= {"stage-missing"}
            put(self.director, revision, stage.name, stage.date, self.event.file_of(stage))
        return self.finish(revision)

    def typed(self):
        """Only the first stage has a file. The others are ticked off or placed, and the boards go in the grid."""
        first, *rest = self.event.stages
        revision = self.begin(first)
        for stage in rest:
            boxes = {}
            for index, entry in self.entries_of(revision).items():
                if entry in stage.order:
                    place, score = stage.order.index(entry) + 1, stage.scores.get(entry, "")
                    boxes |= {f"played{index}": "on", f"place{index}": place, f"score{index}": score}
            put(self.director, revision, stage.name, stage.date, boards=stage.boards, **boxes)
        boxes, entries = {}, self.entries_of(revision)
        for index, columns in grid_of(latest(revision)).columns.items():
            for number, column in enumerate(columns):
                stage = next(each for each in self.event.stages if sending.same_stage(each.name, column.title))
                boxes |= {f"boards-{index}-{number}-{seat}": n for seat, n in enumerate(stage.counts[entries[index]])}
        if boxes:
            assert {"boards-not-given", "boards-left-out"} & {
                each.code for each in sending.approval.review_of(latest(revision)).findings
            }
            self.director.fill(f"{revision.path}boards/", boxes)
        return self.finish(revision)

    def entries_of(self, revision):
        homes = {players[0].number: entry for entry, players in enumerate(self.event.entries)}
        return {index: homes[each.seats[0].player_id] for index, each in enumerate(latest(revision).result.entries)}

    def over_weeks(self):
        """The first stage is posted as an event of its own. The whole, sent later, is stopped and takes its place."""
        event, first = self.event, self.event.stages[0]
        facts = {"qualifying": "on", "interim": "on"} | event.facts
        page = describe(self.director, event.file_of(first), first.date, event.scale, "session", **facts)
        if "stage" in getattr(page.context.get("form"), "fields", ()):  # a year-round event has only nights
            page = self.director.fill(page, stage="Night 1")
        earlier = approve(self.director, self.office, page.context["revision"])
        revision = self.begin(event.stages[-1])
        for stage in event.stages[:-1]:
            put(self.director, revision, stage.name, stage.date, event.file_of(stage))
        assert "part-of-another" in questions(revision)
        page = self.director.post(f"{revision.path}joins/{earlier.event_id}/", follow=True)
        assert page.context["revision"].event_id == earlier.event_id
        return self.finish(page.context["revision"])

    def api(self):
        event, sent = self.event, {"stages": ", ".join(stage.name for stage in self.event.stages)}
        for stage in self.shuffled():
            said = sent | {"stage": stage.name, "facts": event.facts}
            reply = sending.by_api(self.director, self.club, event.file_of(stage), stage.date, event.scale, **said)
            assert reply.status_code == 201, reply.json()
            sent = {"event": reply.json()["event"]}
        assert reply.json()["state"] == "waiting", reply.json()
        return self.finish(Revision.objects.get(pk=reply.json()["id"]))

    def command(self):
        event, words = self.event, ["--stages", ",".join(stage.name for stage in self.event.stages)]
        words += [word for name, value in event.facts.items() for word in ("--set", f"{name}={value}")]
        for stage in [*self.shuffled(), event.stages[0]]:
            done = sending.by_command(
                self.folder, event.file_of(stage), stage.date, event.scale, "--stage", stage.name, *words
            )
            assert done.exit_code == 0, done.stderr
        assert "Nothing was changed" in done.stderr
        return Event.objects.get().posted

    def again(self):
        """Once it is posted, neither its first stage nor its one sheet gets past as a new event."""
        event, first = self.event, self.event.stages[0]
        posted = self.a_file_for_each()
        alone = describe(self.director, event.file_of(first), first.date, event.scale, "session", **event.facts)
        assert "part-of-another" in questions(alone.context["revision"])
        whole = describe(self.director, event.one_sheet(), first.date, event.scale, event.shape, **event.facts)
        assert questions(whole.context["revision"]) & {"sent-before", "part-of-another"}
        return posted


@pytest.mark.parametrize("seed", range(int(os.environ.get("EVENTS", "1"))))
@pytest.mark.parametrize(
    "kind",
    [pytest.param(kind[1:], marks=pytest.mark.federation(kind[0]), id="-".join(map(str, kind[:5]))) for kind in KINDS],
)
@pytest.mark.long
def test_every_way_gives_the_same_ledger(kind, seed, register, director, office, club, tmp_path, monkeypatch):
    monkeypatch.setattr(post, "open_register", lambda: register)
    random = Random(f"{kind[:3]} {seed}")
    event = make_event(random, *kind)
    ways = Ways(event, random, director, office, club, tmp_path)
    sends = [ways.again, ways.typed, ways.api, ways.command]
    ledgers = {}
    # A knock-out's first round is no event of its own, and SABF pays a teams qualifying stage only for its IMPs.
    stands_alone = event.shape != "knock-out" and (event.scale, event.form) != ("regional", "teams")
    sends += [ways.over_weeks] * stands_alone
    for send in [ways.one_sheet, *(sends if "EVENTS" in os.environ else random.sample(sends, 2))]:
        with transaction.atomic():
            posted = send()
            ledgers[send.__name__] = sending.ledger()
            places = {entry: posted.result.entries[index].place for index, entry in ways.entries_of(posted).items()}
            assert (places, posted.date) == (event.places, event.stages[0].date), send.__name__
            edition = posted.edition
            transaction.set_rollback(True)
    expected = ledgers["one_sheet"]
    assert event.stages[-1].date in {day for _player, _type, day in expected}
    for way, ledger in ledgers.items():
        assert ledger == expected, way
    _assert_calculator_agrees(event, edition, expected)


def _assert_calculator_agrees(event, edition, ledger):
    """For the entries that the calculator describes: no spare player, no tie, and the same place in qualifying."""
    facts = {name: str(value) for name, value in event.facts.items()}
    qualifying, later = (
        [s for s in event.stages if s.name == "Qualifying"],
        [s for s in event.stages if s.name != "Qualifying"],
    )
    asked = CalculatorEvent(
        event.scale,
        event.form,
        len(event.entries),
        facts | {"boards": str(sum(stage.boards for stage in later))},
        qualifiers=len(later[0].order) if qualifying else None,
        qualifying_boards=48 if qualifying else None,
        knock_out="knock-out" in event.shape,
    )
    rows = estimate(edition, asked, {}, {}).places
    paid = Counter()
    for (number, point_type, _day), hundredths in ledger.items():
        paid[number, point_type] += hundredths
    compared = 0
    for entry, place in event.places.items():
        row = [each for each in rows if each.place <= place][-1]
        tied = sum(other == place for other in event.places.values())
        same_in_qualifying = not qualifying or qualifying[0].order.index(entry) + 1 == place
        if len(event.entries[entry]) == AT_TABLE[event.form] and tied == row.shared_by and same_in_qualifying:
            player = event.entries[entry][0].number
            assert {a.point_type: a.hundredths for a in row.awards} == {
                a.point_type: paid[player, a.point_type] for a in row.awards
            }, place
            compared += 1
    assert compared
