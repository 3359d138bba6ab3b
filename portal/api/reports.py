"""The reports that the token's owner may read."""

from typing import Any

from django.http import Http404, HttpResponseBase
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from office.reports import permissions
from portal.api.endpoints import Endpoint
from portal.api.fields import Day
from portal.pages.reports.forms import ReportScopeForm
from portal.pages.reports.making import MadeReport, report_to_show
from registry import access


class KindSerializer(serializers.Serializer):
    key = serializers.CharField()
    title = serializers.CharField()
    places = serializers.DictField(child=serializers.CharField())


class Reports(Endpoint, generics.ListAPIView):
    """Each report, with the places that you may ask it for."""

    serializer_class = KindSerializer

    def get_queryset(self) -> Any:
        user, register = self.request.user, self.register
        return [
            {"key": kind.key, "title": kind.title, "places": {key: place or register for key, place in places.items()}}
            for kind in permissions.kinds_for(user, register)
            for places in [permissions.places_for(user, kind)]
        ]


class BriefSerializer(serializers.Serializer):
    place = serializers.CharField(required=False)
    starts = Day(required=False)
    ends = Day(required=False)
    published = Day(required=False, help_text="Leaves out whatever was posted after this day.")


class TableSerializer(serializers.Serializer):
    title = serializers.CharField()
    columns = serializers.ListField(child=serializers.CharField())
    rows = serializers.ListField(child=serializers.ListField(child=serializers.CharField(allow_null=True)))
    total = serializers.ListField(child=serializers.CharField(allow_null=True))


class ReportSerializer(serializers.Serializer):
    title = serializers.CharField()
    subtitle = serializers.CharField()
    tables = TableSerializer(many=True)


class OneReport(Endpoint):
    """A whole report. The defaults are your own place and the usual period."""

    @extend_schema(parameters=[BriefSerializer], responses=ReportSerializer)
    def get(self, request: Request, key: str) -> HttpResponseBase:
        user, register = self.request.user, self.register
        kind = next((kind for kind in permissions.kinds_for(user, register) if kind.key == key), None)
        if kind is None:
            raise Http404
        self.asked(BriefSerializer)
        usual = permissions.usual_period(kind, permissions.periods_for(register, kind))
        form = ReportScopeForm(request.query_params, register, kind, permissions.places_for(user, kind), usual)
        if not form.is_valid():
            access.require(not form.has_error("place"), "That place is not one that you look after.")
            raise serializers.ValidationError({name: list(map(str, errors)) for name, errors in form.errors.items()})
        made = report_to_show(request._request, user, kind, form.scope)
        return Response(ReportSerializer(made.report).data) if isinstance(made, MadeReport) else made
