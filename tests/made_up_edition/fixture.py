"""Installs the made-up edition for one test, through a real entry point."""

import pytest

from rulesets import catalogue


@pytest.fixture
def made_up_edition(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    dist_info = site / "atlantis_rules-1.0.dist-info"
    dist_info.mkdir()
    (dist_info / "METADATA").write_text("Metadata-Version: 2.1\nName: atlantis-rules\nVersion: 1.0\n")
    (dist_info / "entry_points.txt").write_text(
        "[masterpoints.editions]\natlantis-2030 = tests.made_up_edition:edition\n"
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(site)
        catalogue.forget()
        yield catalogue.edition("atlantis-2030")
    catalogue.forget()
