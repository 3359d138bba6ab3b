"""The list of officers and directors, and appointing them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.middleware import SignedInRequest
from portal.pages.gates import officers_only
from portal.pages.members.form_pages import (
    Fields,
    day_field,
    form_of,
    form_page,
    reason_field,
    region_field,
    regions_of,
)
from portal.pages.paging import page_of
from registry import access, audit
from registry.access import Role
from registry.accounts.holders import Holder, holders_named
from registry.membership import offices
from registry.membership.lookalikes import CLOSE_NAME, resemblance
from registry.membership.places import clubs_of
from registry.models.places import District, Zone
from registry.models.players import Player
from registry.models.register import Register
from registry.models.users import Appointment, User
from rulesets.refusal import Refusal


@officers_only()
def listing(request: SignedInRequest) -> HttpResponse:
    usual = "secretaries" if access.offices(request.user, *access.SECRETARIES) else "directors"
    view, today = request.GET.get("view", usual), request.register.today()
    past, director = ~Q(pk__in=Appointment.objects.not_over_on(today)), Q(role=Role.DIRECTOR)
    shown = {"past": past, "directors": ~past & director}.get(view, ~past & ~director)
    page = page_of(request, offices.staff_of(request.user).filter(shown).order_by("-role", "user__name", "pk"))
    return render(request, "members/staff.html", {"page": page, "view": view, "to_fill": _offices_to_fill(request)})


@officers_only()
def office(request: SignedInRequest, pk: int) -> HttpResponse:
    office, user = _office(request, pk), request.user
    running = office.ends is None or office.ends >= request.register.today()
    appoints = running and offices.may_appoint(user, office)
    context = {
        "office": office,
        "expelled": running and not Appointment.objects.not_over_on(request.register.today()).filter(pk=pk).exists(),
        "may_hand_over": running and offices.may_hand_over(user, office),
        "may_end": appoints or (running and office.user == user),
        "may_reclassify": appoints and office.role == Role.DIRECTOR and request.register.federation.director_classes,
        "may_issue_code": running and access.is_secretariat(user),
        "page": page_of(request, audit.trail_of(office)),
    }
    return render(request, "members/office.html", context)


@officers_only(*offices.APPOINTERS)
def appoint(request: SignedInRequest, role: str) -> HttpResponse:
    if not (title := _offices_to_fill(request).get(role)):
        raise Http404
    fields = _holder_fields() | _place_fields(request, role)
    if role == Role.DIRECTOR and request.register.federation.director_classes:
        fields["director_class"] = _class_field(request.register)
    fields |= {"starts": day_field(request.register, _("From")), "reason": reason_field(required=False)}

    def save(who: str, name: str, email: str, reason: str, **post: Any) -> None:
        offices.appoint(request.user, Appointment(role=role, **post), _holder(who, name, email), reason)

    back = reverse("members:staff") + ("?view=directors" if role == Role.DIRECTOR else "")
    done = _("Appointed. If they have no password yet, a link goes to their email, or they need a code on paper.")
    if not settings.SENDS_MAIL:
        done = _("Appointed. If they have no password yet, they need a code on paper.")
    return form_page(
        request,
        form_of(request, fields),
        save,
        back,
        done=done,
        title=_("Appoint: %s") % title,
    )


@officers_only()
def hand_over(request: SignedInRequest, pk: int) -> HttpResponse:
    office = _office(request, pk)
    access.require(offices.may_hand_over(request.user, office))
    about = _("The successor has the queue from this day. Past approvals keep the name of whoever gave them.")
    fields = _holder_fields() | {"day": day_field(request.register, _("From"), about), "reason": reason_field()}

    def save(who: str, name: str, email: str, **terms: Any) -> None:
        offices.hand_over(request.user, office, _holder(who, name, email), **terms)

    return _ask_about(request, office, fields, save, _("Hand over the office"))


@officers_only()
def end(request: SignedInRequest, pk: int) -> HttpResponse:
    office = _office(request, pk)
    fields = {"leaves_on": day_field(request.register, _("First day without the office")), "reason": reason_field()}
    return _ask_about(request, office, fields, partial(offices.end, request.user, office), _("End the appointment"))


@officers_only(*offices.APPOINTERS)
def reclassify(request: SignedInRequest, pk: int) -> HttpResponse:
    office = _office(request, pk)
    fields = {"director_class": _class_field(request.register, office.director_class), "reason": reason_field()}
    return _ask_about(request, office, fields, partial(offices.reclassify, request.user, office), _("Change the class"))


def _office(request: SignedInRequest, pk: int) -> Appointment:
    return get_object_or_404(offices.staff_of(request.user), pk=pk)


def _ask_about(
    request: SignedInRequest, office: Appointment, fields: Fields, save: Callable[..., object], title: str
) -> HttpResponse:
    """Show a form about an office. Its own holder returns to the desk, since they may lose access to the staff list."""
    back = reverse("home:desk") if office.user == request.user else reverse("members:office", args=[office.pk])
    lead = ", ".join(map(str, filter(None, [office.user, office.place])))
    return form_page(request, form_of(request, fields), save, back, title=title, lead=lead)


def _offices_to_fill(request: SignedInRequest) -> dict[str, str]:
    """Return the roles that the user may appoint to, with their titles."""
    titles = {str(role): capfirst(title) for role, title in request.register.federation.roles.items()}
    if access.is_secretariat(request.user):
        return titles
    regional = access.offices(request.user, Role.REGION)
    return {role: title for role, title in titles.items() if regional and role in offices.REGIONAL_GIFTS}


def _holder_fields() -> dict[str, forms.Field]:
    about = _("A member's ID, or an officer's user name. For somebody who is neither, choose a new user name.")
    return {
        "who": forms.CharField(label=_("ID or user name"), help_text=about, max_length=150),
        "name": forms.CharField(
            label=_("Name"), help_text=_("Needed only with a new user name."), max_length=200, required=False
        ),
        "email": forms.EmailField(label=_("Email"), help_text=_("Only with a new user name."), required=False),
    }


def _holder(who: str, name: str, email: str) -> Holder:
    """Return the member or officer who is meant, or a new account. A name given with an ID must be its holder's."""
    found = holders_named(who)
    if not found and len(words := re.findall(r"[^\s(),]+", who)) > 1:  # such as "Asha Rao (WB000123)"
        numbers = [word for word in words if any(map(str.isdigit, word))]
        if len(numbers) == 1 and (found := holders_named(numbers[0])):
            name = name or " ".join(word for word in words if word not in numbers)
    if name and not any(isinstance(holder, Player) for holder in found):
        if not re.match(UnicodeUsernameValidator.regex, who):
            raise Refusal(_("A user name has only letters, digits and . _ - @ +"))
        return User(username=who, name=name, email=email)
    if len(found) != 1:
        raise Refusal(_("No one person has the ID or user name %s. For a new officer, give their name too.") % who)
    holder = found[0]
    if name and resemblance(name, holder.name) < CLOSE_NAME:
        message = _("That ID belongs to %(holder)s, not to %(name)s. Correct the ID or the name.")
        raise Refusal(message % {"holder": holder, "name": name})
    if email and email.casefold() != holder.email.casefold():
        raise Refusal(_("That is not the email on record for %s. Leave it empty, or change the record first.") % holder)
    return holder


def _place_fields(request: SignedInRequest, role: str) -> dict[str, forms.Field]:
    user, register = request.user, request.register
    anywhere, regions = access.is_secretariat(user), regions_of(user)
    match role:
        case Role.DIRECTOR if register.federation.has_regions:
            about = _("Whose panel they join. With none, they may direct anywhere.") if anywhere else ""
            return {"region": region_field(register, regions, required=not anywhere, help_text=about)}
        case Role.CLUB:
            return {"club": forms.ModelChoiceField(clubs_of(user, register.today()), label=_("Club"))}
        case Role.DISTRICT:
            return {
                "district": forms.ModelChoiceField(District.objects.filter(region__in=regions), label=_("District"))
            }
        case Role.REGION:
            return {"region": region_field(register)}
        case Role.ZONE:
            return {"zone": forms.ModelChoiceField(Zone.objects.all(), label=_("Zone"))}
    return {}


def _class_field(register: Register, initial: str = "") -> forms.ChoiceField:
    classes = [(name, name) for name in register.federation.director_classes]
    return forms.ChoiceField(label=_("Class"), choices=classes, initial=initial)
