"""The office's page about mail: a test mail, mail that is held up, and the addresses that fail."""

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.middleware import SignedInRequest
from portal.pages.gates import refusals_on, secretariat_only
from portal.pages.jobs.progress import progress_page
from portal.pages.paging import page_of
from portal.validation import key_in
from registry.mail import failures
from registry.notices import address_of


class TestMailForm(forms.Form):
    address = forms.EmailField(label=_("Send a test mail to"), max_length=254)


@secretariat_only
def overview(request: SignedInRequest) -> HttpResponse:
    form = TestMailForm(request.POST or None, initial={"address": address_of(request.user)})
    if form.is_valid():
        with refusals_on(form):
            job = failures.send_test(request.user, form.cleaned_data["address"])
            return redirect(progress_page(job.pk, reverse("mail:overview", query={"tested": job.pk})))
    context = {
        "form": form,
        "tested": failures.test_was_sent(key_in(request.GET.get("tested", ""))),
        "sender": settings.DEFAULT_FROM_EMAIL,
        "held_up": failures.held_up().first(),
        "page": page_of(request, failures.failing_addresses()),
    }
    return render(request, "mail/overview.html", context)
