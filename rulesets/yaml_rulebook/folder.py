"""A rulebook's folder: its two files as text, the edition that they make, and the example to start from."""

from collections.abc import Mapping
from pathlib import Path

from yaml.reader import Reader, ReaderError

from rulesets.federation import Federation
from rulesets.refusal import Refusal
from rulesets.yaml_rulebook.checks import book_mistakes, federation_mistakes
from rulesets.yaml_rulebook.edition import YamlEdition
from rulesets.yaml_rulebook.rulebook import Rulebook
from rulesets.yaml_rulebook.scale_checks import scale_mistakes
from rulesets.yaml_rulebook.yaml_file import MOST_BYTES, YamlFile, refuse_mistakes

FEDERATION, RULEBOOK = FILES = ("federation.yaml", "rulebook.yaml")
STARTER = Path(__file__).with_name("starter")
REFERENCE = Path(__file__).with_name("reference.yaml")


def read_folder(folder: Path) -> dict[str, str]:
    """The text of each file, by its name."""
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. Name the folder that holds {FEDERATION} and {RULEBOOK}.")
    return {name: _read_text(folder / name) for name in FILES}


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        advice = f"A rulebook is {FEDERATION} and {RULEBOOK}; `masterpoints new-rulebook` writes an example."
        raise Refusal(f"{path} cannot be read: {error.strerror}. {advice}") from error
    if len(data) > MOST_BYTES:
        raise Refusal(f"{path.name} is larger than {MOST_BYTES // 1000} kB.")
    try:
        return data.decode(Reader(data).encoding or "utf-8")
    except (ReaderError, UnicodeDecodeError) as error:
        raise Refusal(f"{path.name} is not plain text in UTF-8. Save it again, and choose that encoding.") from error


def build_edition(files: Mapping[str, str], *, checked: bool = True) -> YamlEdition:
    """Build the edition.

    Pass `checked=False` for a stored rulebook, which must still load if checks become stricter.
    """
    about, rules = (YamlFile(name, files[name]) for name in FILES)
    federation, book = about.read(Federation), rules.read(Rulebook)
    refuse_mistakes(about, rules)
    if checked:
        for path, cause in federation_mistakes(federation):
            about.note(path, cause)
        for path, cause in (*book_mistakes(book), *scale_mistakes(book, federation)):
            rules.note(path, cause)
        refuse_mistakes(about, rules)
    return YamlEdition(federation, book)


def write_folder(folder: Path, files: Mapping[str, str]) -> None:
    """Write a rulebook's files, and beside them the reference to every key."""
    files = {**files, REFERENCE.name: REFERENCE.read_text(encoding="utf-8")}
    if taken := [name for name in files if (folder / name).exists()]:
        raise Refusal(f"{folder} already has {' and '.join(taken)}. Choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise Refusal(f"{folder} cannot be written to: {error.strerror}.") from error
