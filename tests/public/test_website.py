"""The site's own colour, pages and links, and the officers' menu."""

import random
import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from portal.pages.menu import menu_items
from portal.pages.website.colours import brand_stylesheet, contrast
from registry.models.players import PERSONAL
from registry.models.website import SitePage
from tests.made_up import make_member

IN_THE_NOTICE = {
    **{"email": "email address", "mobile": "mobile number", "address": "and address", "born": "date of birth"},
    **{"sex": "sex", "country": "country", "online_name": "BBO name", "photo": "photo"},
}


def test_the_default_notice_names_every_personal_detail_and_is_on_the_forms(office):
    for path in ("/privacy/", "/join/details/"):
        page = office.get(path).text
        assert [name for name in PERSONAL if IN_THE_NOTICE[name] not in page] == []


def test_an_edited_page_stays_text_and_can_go_back_to_its_default(office):
    typed = "# <i>Ours</i>\r\n<script>alert(1)</script> {{ user }} javascript:alert(1) https://example.org/a"
    office.post("/website/privacy/", {"text": typed})
    for path in ("/privacy/", "/join/details/"):
        page = office.get(path).text
        assert "<h2>&lt;i&gt;Ours&lt;/i&gt;</h2>" in page and "&lt;script&gt;" in page and "{{ user }}" in page
        assert '<a href="https://example.org/a"' in page and 'href="javascript' not in page
    office.post("/website/privacy/", {"text": ""})
    default = office.get("/website/privacy/").context["form"].initial["text"]
    office.post("/website/privacy/", {"text": default.replace("\n", "\r\n")})
    assert "What anyone can see" in office.get("/privacy/").text and not SitePage.objects.exists()
    assert office.get("/website/other/").status_code == 404


def test_the_colour_and_the_links_are_on_every_page(office):
    form = {"colour": "#1A3C8F", "senior_from": 60, "label-2": "<Zone>", "url-2": "example.org"}
    assert "brand.css" not in office.get("/log/").text
    for bad in ({"url-2": "javascript:alert(1)"}, {"url-2": "ftp://example.org"}, {"url-2": ""}, {"colour": "red}"}):
        assert "errorlist" in office.post("/website/", form | bad).text
    assert office.post("/website/", form).status_code == 302
    office.logout()
    page = office.get("/log/").text
    assert "/brand.css?1a3c8f" in page and '<a href="https://example.org" rel="noreferrer">&lt;Zone&gt;</a>' in page
    assert "--baize: #1a3c8f" in office.get("/brand.css").text


def test_any_colour_keeps_its_contrast_with_the_stylesheet():
    def themes(css):
        light, dark = css.split("/* Text */")[0].replace("var(--ivory)", "#fbf8f1").split("@media")
        found = [dict(re.findall(r"--([\w-]+): (#\w+)", part.replace("#fff;", "#ffffff;"))) for part in (light, dark)]
        return found[0], found[0] | found[1]

    assert contrast("#000000", "#ffffff") == pytest.approx(21) and round(contrast("#767676", "#ffffff"), 2) == 4.54
    usual, chance = themes(Path(finders.find("masterpoints.css")).read_text()), random.Random(1)
    for colour in ("#ffffff", "#000000", "#ffff00", "#0000ff", *(f"#{chance.getrandbits(24):06x}" for _ in range(40))):
        for theme, brand in zip(usual, themes(brand_stylesheet(colour)), strict=True):
            shown = theme | brand
            backgrounds = [name for name in shown if name.endswith("tint")] + ["page", "card", "on-brand"]
            pairs = [(text, name) for text in ("brand", "link") for name in backgrounds]
            pairs += [(text, name) for text in ("ivory", "gilt") for name in ("baize", "baize-deep")]
            assert [pair for pair in pairs if contrast(*map(shown.get, pair)) < 4.5] == [], colour


def test_officers_have_their_menu_on_every_page_and_it_asks_nothing(office, django_assert_num_queries):
    response = office.get("/about/")
    with django_assert_num_queries(0):
        items = menu_items(response.wsgi_request)
    assert len(items) > 20 and all(f'href="{item.url}"' in response.text for item in items)
    assert office.get("/home/").text.partition("<main")[2].count("<strong>") < 12
    office.force_login(make_member())
    assert "office-menu" not in office.get("/about/").text
