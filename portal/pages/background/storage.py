"""One folder for each answer, named by its ticket: the request, and then the response or a refusal."""

import datetime
import pickle
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from django.utils import timezone

from office import prepared_files
from registry.models.jobs import Job
from registry.version import register_version

PUBLIC_JOB, OFFICE_JOB = "prepare-download", "prepare-for-officer"
TICKET_LIFE = datetime.timedelta(minutes=15)  # from when the answer was made
MOST_BYTES = 300 * 2**20


class ShelfGone(Exception):
    """The folder has been removed, by an erasure or by tidying."""


@contextmanager
def _unless_gone() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        raise ShelfGone from error


@dataclass(frozen=True)
class Head:
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    messages: list[tuple[int, str]] = field(default_factory=list)
    refusal: str = ""


@dataclass(frozen=True)
class Shelf:
    ticket: str

    @property
    def folder(self) -> Path:
        return prepared_files.folder() / self.ticket

    def has(self, name: str) -> bool:
        return (self.folder / name).exists()

    def make(self) -> None:
        prepared_files.folder().mkdir(mode=0o700, exist_ok=True)
        self.folder.mkdir(exist_ok=True)

    @contextmanager
    def writing(self, name: str) -> Iterator[IO[bytes]]:
        """The file appears whole or not at all."""
        with _unless_gone():
            file = tempfile.NamedTemporaryFile(dir=self.folder, delete=False)  # noqa: SIM115
        try:
            with file:
                yield file
            with _unless_gone():
                Path(file.name).replace(self.folder / name)
        finally:
            Path(file.name).unlink(missing_ok=True)

    def put(self, name: str, value: object) -> None:
        with self.writing(name) as file:
            pickle.dump(value, file)

    def get(self, name: str) -> Any:
        with self.open(name) as file:
            return pickle.load(file)

    def open(self, name: str) -> IO[bytes]:
        with _unless_gone():
            return (self.folder / name).open("rb")

    def size(self) -> int:
        body = self.folder / "body"
        return body.stat().st_size if body.exists() else 0

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def tidy() -> None:
    """Remove answers whose tickets have run out, except those of the present version while there is room."""
    version, room, old = register_version(), MOST_BYTES, timezone.now() - TICKET_LIFE
    ours = Job.objects.filter(name__in=[PUBLIC_JOB, OFFICE_JOB])
    for job in ours.exclude(finished_at=None).order_by("-finished_at"):
        assert job.finished_at
        shelf = Shelf(job.arguments["ticket"])
        is_spent = job.finished_at < old and job.arguments["version"] != version
        if is_spent or room < 0:
            job.delete()
            shelf.remove()
        else:
            room -= shelf.size()
    _remove_strays(ours.values_list("arguments__ticket", flat=True), old)


def _remove_strays(tickets: Iterable[str], old: datetime.datetime) -> None:
    """Such as a request whose job could not be saved, or the answers of a register that has been restored."""
    known = set(tickets)
    for path in prepared_files.folder().glob("*"):
        with suppress(FileNotFoundError):
            if path.name not in known and path.stat().st_mtime < old.timestamp():
                Shelf(path.name).remove()
