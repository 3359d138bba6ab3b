"""Reading the news and, for the secretariat, writing it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from portal.middleware import Request, SignedInRequest
from portal.pages.edit_forms import EditModelForm
from portal.pages.gates import secretariat_only
from portal.pages.paging import page_of
from registry import access, news
from registry.models.notices import NewsItem

ITEMS_A_PAGE = 10


class NewsForm(EditModelForm):
    class Meta:
        model = NewsItem
        fields = ["title", "text", "date"]


def archive(request: Request) -> HttpResponse:
    editor = access.is_secretariat(request.user)
    items = NewsItem.objects.all() if editor else news.published(request.register)
    page = page_of(request, items, ITEMS_A_PAGE)
    return render(request, "public/news.html", {"page": page, "editor": editor})


@secretariat_only
def write(request: SignedInRequest, pk: int | None = None) -> HttpResponse:
    item = NewsItem(date=request.register.today()) if pk is None else get_object_or_404(NewsItem, pk=pk)
    form = NewsForm(request.POST or None, instance=item)
    if form.is_valid():
        news.publish(request.user, item)
        messages.success(request, _("The news is saved."))
        return redirect("public:news")
    return render(request, "public/write_news.html", {"form": form, "item": item})


@secretariat_only
@require_POST
def withdraw(request: SignedInRequest, pk: int) -> HttpResponse:
    news.withdraw(request.user, get_object_or_404(NewsItem, pk=pk))
    messages.success(request, _("The news is withdrawn."))
    return redirect("public:news")
