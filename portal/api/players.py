"""Players, their results and statements, and the logs. No contact detail, birth date or hidden member is public."""

from dataclasses import replace
from typing import Any

from django.db.models import prefetch_related_objects
from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, serializers
from rest_framework.response import Response

from awards.closings.figures import latest_closes
from awards.ledger.holdings import NOTHING
from awards.logs.filters import TOTAL, Log
from awards.logs.groups import GROUP_KEYS, player_groups
from awards.logs.listing import LogListing
from awards.logs.ranks import filter_by_rank, rank_titles
from awards.models.ledger import Line
from awards.standings.player_results import PlayedEvent, filter_placings, placings_of, played_events
from awards.standings.statements import description, statement_lines
from portal.api.base import Pages
from portal.api.endpoints import Endpoint, Public
from portal.api.events import PersonSerializer
from portal.api.fields import Day, Points, StepSerializer
from portal.api.places import ClubSerializer, PeriodFilter, PlaceFilter, RegionSerializer
from portal.pages.limits import within_limit
from registry import access
from registry.models.players import Player
from registry.players.facts import holds_on
from registry.players.lookup import player_by_number
from registry.players.search import find_players, public_players
from rulesets.amounts import plain
from tournaments.permissions import SENDERS

MOST_FOUND = 50


class NamedSerializer(serializers.Serializer):
    id = serializers.CharField(source="number")
    name = serializers.CharField()


class PlayerSerializer(NamedSerializer):
    region = RegionSerializer(allow_null=True)
    club = ClubSerializer(allow_null=True)
    rank = serializers.SerializerMethodField()
    total = serializers.SerializerMethodField()
    points = serializers.SerializerMethodField()

    def get_rank(self, player: Player) -> str:
        if hasattr(player, "standing"):
            return player.standing.rank
        return str(self.context["request"].register.edition.rank(NOTHING).title)

    def get_total(self, player: Player) -> str:
        return plain(player.standing.total if hasattr(player, "standing") else 0)

    def get_points(self, player: Player) -> dict[str, str]:
        held = {balance.point_type: balance.hundredths for balance in player.balances.all()}
        return {key: plain(held.get(key, 0)) for key in self.context["request"].register.point_types}


class PlayerFilter(PlaceFilter):
    q = serializers.CharField(required=False, allow_blank=True, help_text="A name or an ID. Gives the likeliest 50.")


@extend_schema(parameters=[PlayerFilter])
class PlayerList(Public, generics.ListAPIView):
    """Members, with their points and rank."""

    serializer_class = PlayerSerializer

    def get_queryset(self) -> Any:
        wanted = self.asked(PlayerFilter)
        text = wanted.pop("q", "")
        players = public_players().filter(**wanted)
        return find_players(text, players, MOST_FOUND) if text else players.order_by("pk")

    def paginate_queryset(self, queryset: Any) -> Any:
        page = list(super().paginate_queryset(queryset) or ())
        prefetch_related_objects(page, "region", "club", "standing", "balances")
        return page


def public_player(number: str) -> Player:
    player = player_by_number(number)
    if player is None or player.hidden:
        raise Http404
    return player


class OnePlayer(Public, generics.RetrieveAPIView):
    """One member, by present or former ID."""

    serializer_class = PlayerSerializer

    def get_object(self) -> Player:
        return public_player(self.kwargs["number"])


class LineSerializer(serializers.Serializer):
    date = serializers.DateField()
    kind = serializers.CharField()
    description = serializers.SerializerMethodField()
    event = serializers.IntegerField(source="posting.revision.event_id", allow_null=True)
    edition = serializers.CharField(source="posting.edition")
    point_type = serializers.CharField()
    points = Points(source="hundredths")
    working = StepSerializer(source="steps", many=True)

    def get_description(self, line: Line) -> str:
        return description(line)


class LineFilter(PeriodFilter):
    point_type = serializers.CharField(required=False)
    kind = serializers.ChoiceField(Line.Kind.values, required=False)
    published = Day(required=False, help_text="Leaves out whatever was posted after this day.")


@extend_schema(parameters=[LineFilter])
class StatementList(Public, generics.ListAPIView):
    """A member's ledger lines, latest first, each with its working."""

    serializer_class = LineSerializer

    def get_queryset(self) -> Any:
        return statement_lines(public_player(self.kwargs["number"]), **self.asked(LineFilter))


class PlayedEventSerializer(serializers.Serializer):
    event = serializers.IntegerField(source="event.pk")
    name = serializers.CharField(source="revision.name")
    date = serializers.DateField(source="revision.date")
    tournament = serializers.CharField(source="event.tournament.name", allow_null=True)
    place = serializers.IntegerField(source="placing.place")
    tied = serializers.BooleanField(source="placing.tied")
    interim = serializers.BooleanField(source="placing.interim", help_text="True while more play is to come.")
    field = serializers.CharField(source="placing.field", help_text="`NS` or `EW` in an event with two winners.")
    entries = serializers.IntegerField(source="placing.entries", help_text="In the player's field.")
    score = serializers.SerializerMethodField(help_text="An exact decimal, or null where the result gave none.")
    score_unit = serializers.CharField(source="placing.score_unit", help_text="Empty where the result did not say.")
    partners = PersonSerializer(many=True, help_text="The partner, or the team-mates.")
    points = serializers.SerializerMethodField(help_text="What was paid so far, by point type. Empty until posted.")
    held = serializers.BooleanField(help_text="Whether points were won that are kept off the register.")
    provisional = serializers.BooleanField(help_text="True until the result is approved and posted.")

    def get_score(self, played: PlayedEvent) -> str | None:
        return played.placing.score or None

    def get_points(self, played: PlayedEvent) -> dict[str, str]:
        point_types = (
            () if played.provisional and not played.is_update else self.context["request"].register.point_types
        )
        return {key: plain(played.points.get(key, 0)) for key in point_types}


class PlayedEventFilter(PeriodFilter):
    q = serializers.CharField(
        required=False, allow_blank=True, help_text="Part of an event's, tournament's or club's name."
    )


@extend_schema(parameters=[PlayedEventFilter])
class ResultList(Public, generics.ListAPIView):
    """Every event that a member has played, newest first, whether or not it paid."""

    serializer_class = PlayedEventSerializer

    def get_queryset(self) -> Any:
        placings = placings_of(self.register, public_player(self.kwargs["number"]))
        return filter_placings(placings, **self.asked(PlayedEventFilter))

    def paginate_queryset(self, queryset: Any) -> Any:
        return played_events(super().paginate_queryset(queryset) or ())


class RowSerializer(serializers.Serializer):
    position = serializers.IntegerField()
    player = NamedSerializer()
    region = RegionSerializer(allow_null=True)
    rank = serializers.CharField()
    points = serializers.DictField(child=Points())


class LogFilter(PlaceFilter, PeriodFilter):
    kind = serializers.CharField(default=TOTAL, help_text="`total`, a point type, or the key of a year-end figure.")
    rank_level = serializers.IntegerField(required=False, min_value=0, max_value=99, help_text="In today's rules.")
    rank = serializers.CharField(required=False, help_text="A title, held on the log's day. In place of `rank_level`.")
    rank_at_start = serializers.BooleanField(default=False, help_text="Takes the rank held on the day before `since`.")
    group = serializers.ChoiceField(GROUP_KEYS, required=False, help_text="Ages are those at the end of this year.")
    with_deceased = serializers.BooleanField(default=False, help_text="Includes those who had died.")
    published = Day(required=False, help_text="Leaves out whatever was posted after this day.")


class LogPages(Pages):
    page: Any

    def get_paginated_response(self, data: Any) -> Response:
        response = super().get_paginated_response(data)
        response.data["warning"] = self.page.paginator.object_list.warning()
        return response

    def get_paginated_response_schema(self, schema: Any) -> Any:
        page = super().get_paginated_response_schema(schema)
        page["properties"]["warning"] = {"type": "string", "description": "Why the log is incomplete, if it is."}
        return page


@extend_schema(parameters=[LogFilter])
class Logs(Public, generics.ListAPIView):
    """A log. With `since` it counts what was earned in a period; otherwise what is held, or was on `until`."""

    serializer_class, pagination_class = RowSerializer, LogPages

    def get_queryset(self) -> Any:
        wanted = self.asked(LogFilter)
        title, level = wanted.pop("rank", ""), wanted.pop("rank_level", None)
        group = player_groups(self.register).get(wanted.pop("group", ""))
        log = Log(group=group, **wanted)
        if title := title or rank_titles(self.register).get(level):
            log = filter_by_rank(self.register, log, title)
        elif level is not None:
            log = replace(log, rank_level=-1)  # no rank has that level today, so the log is empty
        kinds = [TOTAL, *self.register.point_types, *(close.key for close in latest_closes())]
        if log.kind not in kinds:
            raise serializers.ValidationError({"kind": f"Use one of: {', '.join(kinds)}."})
        if log.is_summed and not within_limit(self.request, "summed_log"):
            raise exceptions.Throttled
        return LogListing(self.register, log)


class MemberSerializer(NamedSerializer):
    region = RegionSerializer(allow_null=True)
    can_earn = serializers.SerializerMethodField(help_text="False if an award won today would be held.")

    def get_can_earn(self, player: Player) -> bool:
        return player.pk not in self.context["view"].holds


class LookUp(serializers.Serializer):
    q = serializers.CharField(help_text="A name or an ID.")


@extend_schema(parameters=[LookUp])
class MemberList(Endpoint, generics.ListAPIView):
    """A director's look-up. It finds hidden members too."""

    serializer_class = MemberSerializer

    def get_queryset(self) -> Any:
        access.require(bool(access.offices(self.request.user, *SENDERS)))
        found = find_players(self.asked(LookUp)["q"], Player.objects.filter(erased_at=None), MOST_FOUND)
        self.holds = holds_on(self.register, found, self.register.today())
        return found
