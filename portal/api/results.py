"""Sending results, and passing them along their route."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics, parsers, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from awards.posting import approval
from awards.posting.approval import submit_once
from portal.api.endpoints import Endpoint
from portal.api.errors import FindingSerializer
from portal.api.fields import Day
from portal.api.places import PlaceFilter
from registry import access
from registry.sheets.grid import Limits
from rulesets.shapes import SHAPES
from tournaments.models.events import Event, Revision
from tournaments.permissions import SENDERS, visible_revisions
from tournaments.results import route, uploads
from tournaments.results.drafts import Draft
from tournaments.results.scripted import StageOptions
from tournaments.stages.plans import slot_states

KEY = OpenApiParameter(
    "Idempotency-Key", str, "header", True, "Your own name for this sending, at most 200 characters."
)


class ResultSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    event = serializers.IntegerField(source="event_id")
    revision = serializers.IntegerField(source="number")
    name = serializers.CharField()
    date = serializers.DateField()
    scale = serializers.CharField(source="scale_key")
    state = serializers.ChoiceField(Revision.State.values)
    waiting_for = serializers.CharField(help_text="The office that holds it now.")


class StageSerializer(serializers.Serializer):
    name = serializers.CharField(source="slot.name")
    date = serializers.DateField(allow_null=True)
    entries = serializers.IntegerField(help_text="0 until the stage is in.")
    boards = serializers.IntegerField()


class ReviewedSerializer(ResultSerializer):
    stages = StageSerializer(many=True)
    findings = FindingSerializer(many=True)


class NewResultSerializer(PlaceFilter):
    file = serializers.FileField(required=False, help_text="A result in any format that the portal reads.")
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="Or the file's text.")
    part = serializers.IntegerField(required=False, min_value=1, help_text="Which section or event, of several.")
    name = serializers.CharField(max_length=200)
    date = Day()
    scale = serializers.CharField()
    facts = serializers.DictField(child=serializers.CharField(), required=False, help_text="In a form: facts.boards")
    shape = serializers.ChoiceField(list(SHAPES), required=False, help_text="How the event was played.")
    stage = serializers.CharField(required=False, help_text="The stage that this ranks, or `overall` for the places.")
    stages = serializers.CharField(required=False, help_text="All the event's stages, separated by commas.")
    event = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31, help_text="The event that this adds to or corrects."
    )
    reason = serializers.CharField(required=False, max_length=2000, help_text="Why a posted result is corrected.")
    more_to_come = serializers.BooleanField(default=False, help_text="A league or year-round event is not over.")
    separate = serializers.BooleanField(default=False, help_text="It is no part of a similar event sent before.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError("Give either file or text.")
        return attrs


class ResultFilter(serializers.Serializer):
    state = serializers.ChoiceField(Revision.State.values, required=False)
    waiting_for = serializers.CharField(required=False)


def reviewed(revision: Any, status: int = 200) -> Response:
    revision.findings = approval.review_of(revision).findings
    revision.stages = slot_states(revision.result)
    return Response(ReviewedSerializer(revision).data, status)


class Results(Endpoint, generics.ListAPIView):
    serializer_class = ResultSerializer
    parser_classes = [parsers.JSONParser, parsers.MultiPartParser]

    def get_queryset(self) -> Any:
        visible = visible_revisions(self.request.user).defer("stored_result")
        return visible.filter(**self.asked(ResultFilter)).order_by("pk")

    @extend_schema(parameters=[ResultFilter])
    def get(self, request: Request) -> Response:
        """The results that you sent or oversee, oldest first."""
        return self.list(request)

    @extend_schema(
        parameters=[KEY], request=NewResultSerializer, responses=dict.fromkeys((200, 201), ReviewedSerializer)
    )
    def post(self, request: Request) -> Response:
        """Submit a result, or one stage of it. The same key again gives 200 and the same result."""
        access.require(bool(access.offices(self.request.user, *SENDERS)))
        said, key = self.asked(NewResultSerializer), request.headers.get(KEY.name, "").strip()
        if not (0 < len(key) <= 200 and key.isprintable()):
            raise serializers.ValidationError(f"Send an {KEY.name} header of at most 200 characters.")
        file, user = said.get("file"), self.request.user
        data = file.read(Limits().size + 1) if file else said["text"].encode()
        received = uploads.receive(user, data, file.name if file else "result.txt", part=said.get("part"))
        draft = Draft(said["name"], said["date"], said["scale"], received.result, said.get("facts", {}))
        names = (said.get(name, "") for name in ("stage", "stages", "shape"))
        part = StageOptions.typed(*names, more_to_come=said["more_to_come"], separate=said["separate"])
        theirs = Event.objects.filter(pk__in=visible_revisions(user).values("event"))
        event = get_object_or_404(theirs, pk=said["event"]) if "event" in said else None
        hosts = said.get("region"), said.get("club")
        revision, is_new = submit_once(user, key, draft, received, *hosts, part, event, said.get("reason", ""))
        return reviewed(revision, 201 if is_new else 200)


class OfOneResult(Endpoint):
    serializer_class = ReviewedSerializer

    def get_object(self) -> Revision:
        return get_object_or_404(visible_revisions(self.request.user), pk=self.kwargs["pk"])


class OneResult(OfOneResult):
    """Where a result is, and what the checks find in it."""

    def get(self, request: Request, pk: int) -> Response:
        return reviewed(self.get_object())


@extend_schema(request=None)
class Forward(OfOneResult):
    """Pass a result that is with your office to the next."""

    def post(self, request: Request, pk: int) -> Response:
        return reviewed(approval.forward(self.request.user, self.get_object()))


@extend_schema(request=None)
class Approve(OfOneResult):
    """The final approval. The points are posted moments later."""

    def post(self, request: Request, pk: int) -> Response:
        return reviewed(approval.approve(self.request.user, self.get_object()))


class ReasonSerializer(serializers.Serializer):
    reason = serializers.CharField(max_length=2000)


@extend_schema(request=ReasonSerializer)
class SendBack(OfOneResult):
    """Return a result to its sender."""

    def post(self, request: Request, pk: int) -> Response:
        return reviewed(route.send_back(self.request.user, self.get_object(), self.asked(ReasonSerializer)["reason"]))
