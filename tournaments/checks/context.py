"""The input to every check, with helpers that build an error or a warning about one seat."""

from collections.abc import Iterator
from dataclasses import dataclass

from registry.models.players import Player
from registry.models.register import Register
from rulesets.policy import Policy
from rulesets.refusal import Finding
from tournaments.matching.members import Position, SeatMatches
from tournaments.models.events import Revision


@dataclass(frozen=True)
class CheckContext:
    register: Register
    revision: Revision
    members: SeatMatches

    @property
    def policy(self) -> Policy:
        return self.revision.edition.book.policy

    def players(self) -> Iterator[tuple[Position, Player]]:
        return ((position, member.player) for position, member in self.members.items() if member.player)

    def may_name(self, other: Revision) -> bool:
        """Whether a finding may name this other result. Another host's is private until it is posted."""
        return bool(other.event.posted_id) or other.event.host == self.revision.event.host

    def objection(self, at: Position, code: str, message: str, clause: str = "") -> Finding:
        """Build an error about one seat. It blocks approval until it is corrected or waived."""
        return Finding(code, message, clause, "error", True, self.members[at].seat.row, *at)

    def remark(self, at: Position, code: str, message: str, clause: str = "") -> Finding:
        return Finding(code, message, clause, "warning", False, self.members[at].seat.row, *at)
