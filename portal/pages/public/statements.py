"""A player's statement, to filter and to download."""

from django import forms
from django.http import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from awards.models.ledger import Line
from awards.standings.explanations import explain_corrections
from awards.standings.statements import as_table, explained_lines, fold_cancelled, statement_lines, sums_of
from portal.middleware import Request
from portal.pages.downloads import download_public_table, formats_for
from portal.pages.paging import page_of
from portal.pages.public.fields import PeriodForm
from portal.pages.public.players import require_visible
from registry import access
from registry.models.players import Player

LINES_A_PAGE = 40


class StatementForm(PeriodForm):
    point_type = forms.ChoiceField(label=_("Type of points"), required=False)
    kind = forms.ChoiceField(label=_("Kind of line"), required=False, choices=[("", _("All")), *Line.Kind.choices])
    published = forms.DateField(label=_("As published on"), required=False)

    def __init__(self, request: Request) -> None:
        super().__init__(request)
        self.offer("point_type", {"": _("All"), **{key: kind.label for key, kind in self.register.point_types.items()}})
        if not self.register.has.deductions:  # not offered, but an address that asks for them still answers
            kinds = self.fields["kind"].widget
            kinds.choices = [choice for choice in kinds.choices if choice[0] != Line.Kind.DEDUCTION]


def statement(request: Request, pk: int) -> HttpResponseBase:
    player = require_visible(request, Player.objects.filter(pk=pk).first())
    if player.merged_into:
        return redirect("public:statement", require_visible(request, player.merged_into).pk)
    form = StatementForm(request)
    context = {"player": player, "form": form}
    if not form.is_valid():
        return render(request, "public/statement.html", context, status=400)
    lines = statement_lines(player, **form.cleaned_data)
    explanations = explain_corrections(player) if access.may_see_private(request.user, player) else None
    if "format" in request.GET:
        table = as_table(request.register, lines.iterator(), explanations)
        return download_public_table(request, table, lines.count(), gettext("Statement"), str(player))
    groups = fold_cancelled(lines)
    page = page_of(request, groups, LINES_A_PAGE)
    shown = {
        "page": page,
        "lines": explained_lines(lines, page, explanations or {}),
        "filtered": any(form.cleaned_data.values()),
        "sums": sums_of(lines),
        "formats": formats_for(sum(map(len, groups))),
        "with_reasons": explanations is not None,
    }
    return render(request, "public/statement.html", context | shown)
