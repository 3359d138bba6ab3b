import pytest

from registry import jobs
from registry.models.notices import Notice
from registry.models.register import Register
from tests.calendar.planning import ahead, days, drafted, granted, submitted
from tests.made_up import make_officer, region
from tournaments.models.calendar import Tournament
from tournaments.sanctions.overdue import overdue, remind


@pytest.fixture
def director(register):
    return make_officer("director", director_class="State")


def missing():
    return [event.name for events in overdue(Tournament.objects.all(), ahead(0)).values() for event in events]


def test_an_event_is_overdue_after_a_week_until_its_final_result_is_submitted(director):
    granted("state", ahead(-7), region=region("MH"))
    granted("state", ahead(-8), region=region(), forms=["pairs", "teams"])
    drafted(director, "state", ahead(-8), region=region())
    submitted(director, "state", ahead(-8), region=region(), qualifying="yes")
    assert missing() == ["Made-up pairs", "Made-up teams"]
    submitted(director, "state", ahead(-8), region=region())
    assert missing() == ["Made-up teams"]


def test_the_daily_job_reminds_the_director(director):
    tournament = granted("state", ahead(-8), region=region(), director=director)
    jobs.enqueue_daily()
    jobs.run_due()
    notice = Notice.objects.get(subject__contains="overdue")
    assert (notice.user, notice.path) == (director, tournament.get_absolute_url())
    assert "Made-up pairs" in notice.body


def test_reminders_come_a_fortnight_apart_three_times_and_reach_the_secretary(director, monkeypatch):
    secretary, start = make_officer("region", region=region()), ahead(0)
    granted("state", ahead(-8), region=region(), director=director)
    told = {}
    for day in (0, 0, 1, 13, 14, 28, 42):
        Notice.objects.all().delete()
        monkeypatch.setattr(Register, "today", lambda _register, day=day: start + days(day))
        remind()
        told.setdefault(day, []).extend(Notice.objects.order_by("user").values_list("user", flat=True))
    both = [director.pk, secretary.pk]
    assert told == {0: [director.pk], 1: [], 13: [], 14: both, 28: both, 42: []}
