from registry.models.places import Region
from tests.made_up import grant, make_club, make_player


def test_every_text_in_a_row_of_the_log_stays_text(register, client):
    Region.objects.update_or_create(code="ZZ", defaults={"name": "<u>Region"})
    place = {"region": Region.objects.get(code="ZZ"), "club": make_club(name="<u>Club")}
    grant(make_player(name="<u>Name", number='<u>"1', **place), local=5)
    rows = client.get("/log/").text.partition("<tbody>")[2]
    assert "<u>" not in rows
    assert all(f"&lt;u&gt;{text}" in rows for text in ("Region", "Club", "Name", "&quot;1"))
