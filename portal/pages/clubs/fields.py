from django import forms

from registry.models.places import Club, Region


class PlaceField(forms.ModelChoiceField):
    """A choice of club or region. Clubs often share a name, so each says where it is."""

    def label_from_instance(self, place: Club | Region) -> str:
        where = (place.town, place.region, place.code) if isinstance(place, Club) else (place.code,)
        return " · ".join(str(part) for part in (place, *where) if part)
