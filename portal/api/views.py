"""The bases of endpoints, and the fields that many of them show."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import generics, permissions, serializers

from portal.api.frame import IsOfficer
from portal.screening import plausible_day
from registry.models.register import Register
from rulesets.amounts import plain


class Endpoint(generics.GenericAPIView):
    """For an officer's token, unless it is `Public`."""

    permission_classes: Any = [IsOfficer]
    request: Any

    @property
    def register(self) -> Register:
        register: Register = self.request.register
        return register

    def asked(self, shape: type[serializers.Serializer]) -> dict[str, Any]:
        """The validated query string of a GET, or the body of a POST."""
        given = shape(data=self.request.data if self.request.method == "POST" else self.request.query_params.dict())
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)


class Public(Endpoint):
    permission_classes = [permissions.AllowAny]


@extend_schema_field({"type": "string", "example": "12.50"})
class Points(serializers.Field):
    """Exact, so it is written as text."""

    def to_representation(self, value: int) -> str:
        return plain(value)


class Day(serializers.DateField):
    default_validators = [plausible_day]


class Key(serializers.PrimaryKeyRelatedField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(pk_field=serializers.IntegerField(min_value=1, max_value=2**62), required=False, **kwargs)


class StepSerializer(serializers.Serializer):
    text = serializers.CharField()
    clause = serializers.CharField()
    reading = serializers.CharField()


class AwardSerializer(serializers.Serializer):
    point_type = serializers.CharField()
    points = Points(source="hundredths")
    provisional = serializers.BooleanField()
    working = StepSerializer(many=True)
