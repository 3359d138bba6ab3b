"""The reference is all that a rulebook's writer has, so its examples work and it names every key."""

import re
from fractions import Fraction

import pytest
from msgspec import Struct

from rulesets.yaml_rulebook import methods, year_ends
from rulesets.yaml_rulebook.folder import (
    FEDERATION,
    REFERENCE,
    RULEBOOK,
    STARTER,
    build_edition,
    read_folder,
    write_folder,
)
from rulesets.yaml_rulebook.rulebook import INHERITED
from tests.yaml_rulebook.writing import paid, ranking, rulebook

TEXT = REFERENCE.read_text(encoding="utf-8")
LOWER = re.findall(r"# +(\{method.*\})\n +# +(12(?:, [\d.]+){3}):", TEXT)


def test_it_is_written_beside_a_new_rulebook_and_works_as_one(tmp_path):
    write_folder(tmp_path, read_folder(STARTER))
    edition = build_edition(read_folder(tmp_path) | {RULEBOOK: (tmp_path / "reference.yaml").read_text("utf-8")})
    assert paid(edition, ranking(12, boards=36), "county", "local", online="yes") == [4500, 3400, 2300, 1100]
    assert len(edition.printed_tables()) == 6


@pytest.mark.parametrize(("method", "awards"), LOWER)
def test_its_lower_places_are_what_is_paid(method, awards):
    edition = rulebook(f"top: {{method: fixed, points: 12}}, places: {{method: number, number: 4}}, lower: {method}")
    assert paid(edition, ranking(9)) == [Fraction(award) * 100 for award in awards.split(", ")]


def test_it_names_every_key_and_method():
    shapes = [each for module in (methods, year_ends) for each in vars(module).values() if isinstance(each, type)]
    own = [shape for shape in shapes if issubclass(shape, Struct) and "yaml_rulebook" in shape.__module__]
    words = {word for shape in own for word in (*shape.__struct_fields__, shape.__struct_config__.tag)} | {*INHERITED}
    unwritten = {None, "terms", "rule", "Method", "AwardRule", "YearEnd"}  # of base classes and of a stored close
    # A key is named where it is given a value, is quoted, or heads a line of explanation. Plain prose does not count.
    used = re.findall(r"(?:method|for): ([\w-]+)|([\w-]+):\s|`(\w+)`|# {3}(\w+)(?:, (\w+))? {2}", TEXT)
    assert (words - unwritten - {word for found in used for word in found}, len(LOWER)) == (set(), 10)


def test_the_federations_keys_that_stand_in_comments_work():
    files = read_folder(STARTER)
    uncommented, count = re.subn(r"^( *)# (?=[a-z_]+: )", r"\1", files[FEDERATION], flags=re.MULTILINE)
    federation = build_edition(files | {FEDERATION: uncommented}).federation
    assert (count, federation.words.office, federation.director_classes) == (4, "registrar", ("Club", "National"))
