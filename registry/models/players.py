"""Players, and the numbers and names that they once had."""

from urllib.parse import quote

from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from registry.models.places import Club, Region
from registry.names import folded
from rulesets.result import id_key


class DerivedField(models.CharField):
    """A normalised copy of another field, set from `derive_<name>()` on every save and `bulk_create`."""

    def pre_save(self, model_instance: models.Model, add: bool) -> str:
        value: str = getattr(model_instance, f"derive_{self.attname}")()
        setattr(model_instance, self.attname, value)
        return value


class Numbered(models.Model):
    number = models.CharField(_("ID"), max_length=40)
    key = DerivedField(max_length=40, unique=True, editable=False)

    class Meta:
        abstract = True

    def derive_key(self) -> str:
        return id_key(self.number)


class Searchable(models.Model):
    name = models.CharField(_("name"), max_length=200)
    search_name = DerivedField(max_length=400, editable=False)

    class Meta:
        abstract = True

    def derive_search_name(self) -> str:
        return folded(self.name)[:400]


class Person(models.Model):
    """The private details that an applicant gives and a player's record keeps."""

    class Sex(models.TextChoices):
        FEMALE = "F", _("Female")
        MALE = "M", _("Male")

    email = models.EmailField(_("email"), blank=True, db_index=True)
    mobile = models.CharField(_("mobile"), max_length=40, blank=True)
    address = models.TextField(_("address"), blank=True)
    born = models.DateField(_("date of birth"), null=True, blank=True)
    sex = models.CharField(_("sex"), max_length=1, choices=Sex, blank=True)
    country = models.CharField(_("country"), max_length=60, blank=True)
    online_name = models.CharField(_("BBO name"), max_length=60, blank=True)
    photo = models.ImageField(_("photo"), upload_to="photos/", blank=True)

    class Meta:
        abstract = True


PERSONAL = tuple(field.name for field in Person._meta.fields)


class Player(Numbered, Searchable, Person):
    region = models.ForeignKey(Region, models.PROTECT, null=True, blank=True, related_name="players")
    club = models.ForeignKey(Club, models.PROTECT, null=True, blank=True, related_name="players")
    joined = models.DateField(_("joined"), null=True, blank=True)
    guest = models.BooleanField(_("unregistered foreign guest"), default=False)
    # Given an ID on the spot, and then not admitted.
    declined = models.BooleanField(_("registration declined"), default=False, db_default=False, editable=False)
    # Set when the registration's payment is taken back. Otherwise having no dues on record would count as paid up.
    owes_from = models.DateField(_("dues owed from"), null=True, blank=True, editable=False)
    hidden = models.BooleanField(_("hidden from public lists"), default=False)
    form_private = models.BooleanField(_("keep average percentages private"), default=False, db_default=False)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, editable=False, related_name="+")
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        indexes = [
            models.Index(fields=["search_name", "id"], name="player_by_name"),
            models.Index(fields=["region", "id"], name="players_of_region"),
            models.Index(Lower("online_name"), name="player_by_online_name"),
            models.Index(fields=["id"], condition=models.Q(hidden=True), name="hidden_players"),
        ]

    def __str__(self) -> str:
        return f"{self.name} ({self.number})"

    def get_absolute_url(self) -> str:
        return f"/players/{quote(self.number)}/"

    @property
    def is_live(self) -> bool:
        """Whether the record is neither erased nor merged into another."""
        return not (self.erased_at or self.merged_into_id)


class FormerNumber(Numbered):
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_numbers")

    def __str__(self) -> str:
        return self.number


class FormerName(Searchable):
    player = models.ForeignKey(Player, models.CASCADE, related_name="former_names")
    until = models.DateField(_("until"))

    def __str__(self) -> str:
        return self.name
