"""What a check is handed."""

from dataclasses import dataclass

from registry.models.register import Register
from tournaments.members import Members
from tournaments.models.events import Revision


@dataclass(frozen=True)
class Subject:
    register: Register
    revision: Revision
    members: Members
