"""One module for each subject. Import a model from its own module."""

from registry.models import (
    applications,
    audit,
    clubs,
    facts,
    fees,
    files,
    jobs,
    notices,
    places,
    players,
    register,
    rulebook,
    users,
    website,
)

__all__ = [
    "applications",
    "audit",
    "clubs",
    "facts",
    "fees",
    "files",
    "jobs",
    "notices",
    "places",
    "players",
    "register",
    "rulebook",
    "users",
    "website",
]
