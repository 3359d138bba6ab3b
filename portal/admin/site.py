"""The admin site, and its base tables: read-only, or written through a service."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Any, ClassVar

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from portal.admin.exports import Exportable
from portal.pages.edit_forms import EditForm
from registry import access
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import User
from registry.players.search import find_players
from registry.wording import worded_lazy
from rulesets.refusal import Refusal

MOST_COUNTED = 10_000
USUAL_REASON = _("Entered in error")
READ_ONLY = _("This record is read-only for you under All records, so nothing was saved.")
REGION = worded_lazy("%(region)s")
Link = tuple[str, object]  # an address and its label


class Site(admin.AdminSite):
    site_header = site_title = _("All records")
    index_title = _("The register's tables")
    site_url = "/home/"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return access.is_secretariat(request.user)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """List each table under the name that its own pages give it."""
        apps = super().get_app_list(request, app_label)
        for table in (table for app in apps for table in app["models"]):
            table["name"] = capfirst(self.get_model_admin(table["model"]).opts.verbose_name_plural)
        return apps

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """Uses the portal's sign-in, so that its second factor and its lock-out apply here too."""
        access.require(not request.user.is_authenticated)
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def password_change(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> Any:
        return redirect("account_change_password")


class CappedPaginator(Paginator):
    """Counts only up to `MOST_COUNTED` rows, since counting millions takes seconds."""

    @cached_property
    def count(self) -> int:
        return self.object_list.order_by()[:MOST_COUNTED].count()  # type: ignore[attr-defined, no-any-return]


class KindsInUse(admin.ChoicesFieldListFilter):
    """Offers only the choices that some row has, so none that the federation lacks."""

    def __init__(self, field: Any, *args: Any, **kwargs: Any) -> None:
        in_use = set(field.model._default_manager.order_by().values_list(field.name, flat=True).distinct())
        offered = copy(field)
        offered.choices = [(value, label) for value, label in field.flatchoices if value in in_use]
        super().__init__(offered, *args, **kwargs)


class RegionFilter(admin.RelatedFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = REGION


def _shown(register: Register, names: Iterable[Any]) -> list[Any]:
    lacking = register.lacking_fields | (set() if register.has_regions else {"region"})
    return [name for name in names if name not in lacking]


class ReadOnlyAdmin(Exportable, admin.ModelAdmin):
    """A read-only table. Each row links to the pages on which it can be changed."""

    paginator = CappedPaginator
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    actions = None
    ordering: ClassVar[Any] = ("-pk",)
    readonly_fields: ClassVar[Any] = ("pages",)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.has_permission(request)

    def is_used(self, register: Register) -> bool:
        """Whether the federation's rulebook has any use for this table."""
        return True

    def get_model_perms(self, request: Any) -> dict[str, bool]:
        """Leave a table out of the index if it is unused and empty. Its address still answers."""
        listed = self.is_used(request.register) or self.model._default_manager.exists()
        return super().get_model_perms(request) if listed else {}

    def get_list_display(self, request: Any) -> list[Any]:
        shown = _shown(request.register, super().get_list_display(request))
        return ["its_region" if name == "region" else name for name in shown]

    def get_list_filter(self, request: Any) -> list[Any]:
        shown = _shown(request.register, super().get_list_filter(request))
        return [(name, RegionFilter) if name == "region" else name for name in shown]

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        return super().get_form(request, obj, change, labels={"region": capfirst(REGION)}, **kwargs)

    def formfield_for_dbfield(self, db_field: Any, request: Any, **kwargs: Any) -> forms.Field | None:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "region":  # Django's buttons beside it would not use the federation's word
            field.widget = field.widget.widget
        return field

    def get_fields(self, request: Any, obj: Any = None) -> list[Any]:
        return _shown(request.register, super().get_fields(request, obj))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def links(self, row: Any) -> Iterable[Link]:
        raise NotImplementedError

    @admin.display(description=REGION)
    def its_region(self, row: Any) -> object:
        return row.region

    @admin.display(description=_("Pages"))
    def pages(self, row: Model) -> str:
        return format_html_join(" · ", '<a href="{}">{}</a>', self.links(row) if row.pk else ())


class SearchByPlayer(ReadOnlyAdmin):
    """Searched by a player's ID or name, as the portal's own search is."""

    search_fields = ("pk",)
    search_help_text = _("A player's ID or name.")
    list_select_related: ClassVar[Any] = ("player",)
    player_path = "player"

    def get_search_results(self, request: HttpRequest, queryset: QuerySet, search_term: str) -> tuple[QuerySet, bool]:
        if not search_term:
            return queryset, False
        found = [player.pk for player in find_players(search_term, Player.objects.all(), limit=50)]
        return queryset.filter(**{f"{self.player_path}__in": found}), False

    def links(self, row: Any) -> Iterable[Link]:
        return player_links(row.player) if row.player else ()


def player_links(player: Player) -> list[Link]:
    return [
        (reverse("public:player", args=[player.number]), _("Points")),
        (reverse("members:member", args=[player.pk]), _("Record")),
    ]


class AdminReasonForm(EditForm, forms.ModelForm):
    why = forms.CharField(label=_("Reason for this change"), max_length=500, widget=forms.TextInput({"size": 60}))
    refusal: Refusal | None = None

    def clean(self) -> None:
        super().clean()
        if self.refusal:
            raise forms.ValidationError(list(map(str, self.refusal.findings)))


class ServiceAdmin(ReadOnlyAdmin):
    """Never saves a row itself. `add` and `change` call the service that the pages call, and its refusal is shown."""

    form: Any = AdminReasonForm
    fixed_fields: tuple[str, ...] = ()  # given when a row is added, and read-only afterwards

    def add(self, actor: User, reason: str, **values: Any) -> Model:
        raise NotImplementedError

    def change(self, actor: User, stored: Any, reason: str, **values: Any) -> Model | None:
        """Returns the new row, if one has replaced `stored`."""
        raise NotImplementedError

    def may_change(self, actor: User, row: Any) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return self.has_module_permission(request) and (obj is None or self.may_change(request.user, obj))

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        return (*self.readonly_fields, *self.fixed_fields) if obj else ()

    def get_fields(self, request: Any, obj: Any = None) -> list[Any]:
        shown = _shown(request.register, self.fields or ())
        if obj is None:
            return [*shown, "why"]
        return ["pages", *shown, *(["why", "as_opened"] if self.may_change(request.user, obj) else [])]

    def get_form(self, request: Any, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, obj, change, **kwargs)  # a new class for each call
        form.refusal = getattr(request, "refusal", None)
        return form

    def changeform_view(self, request: Any, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except PermissionDenied as denied:
            raise PermissionDenied(str(denied) or READ_ONLY) from None
        except Refusal as refusal:
            request.refusal = refusal  # the second pass finds the form invalid, and shows it
            return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: Any, obj: Model, form: AdminReasonForm, change: bool) -> None:
        values = dict(form.cleaned_data)
        reason = values.pop("why")
        if change:
            # The form has already written its values to `obj`, and a service compares them with the old ones.
            saved = self.change(request.user, self.model._default_manager.get(pk=obj.pk), reason, **values)
        else:
            saved = self.add(request.user, reason, **values)
        obj.pk = (saved or obj).pk


class PlayerFactAdmin(ServiceAdmin, SearchByPlayer):
    """A dated fact about a player, which can also be removed."""

    autocomplete_fields = ("player",)
    fixed_fields: tuple[str, ...] = ("player",)
    delete_confirmation_template = "admin/delete_with_reason.html"

    def remove(self, actor: User, row: Any, reason: str) -> None:
        raise NotImplementedError

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_change_permission(request, obj)

    def get_deleted_objects(
        self, objs: Any, request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[Any]]:
        """List no related objects, since the service deals with whatever depends on the row."""
        return [], {}, set(), []

    def delete_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        try:
            return super().delete_view(request, object_id, {"usual_reason": USUAL_REASON})
        except PermissionDenied as denied:
            raise PermissionDenied(str(denied) or READ_ONLY) from None
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(request.path)

    def delete_model(self, request: Any, obj: Model) -> None:
        self.remove(request.user, obj, request.POST.get("why", str(USUAL_REASON)))
