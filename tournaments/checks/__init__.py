"""One check a module. Each reads, never writes, and yields its findings; all are reported together."""

import pkgutil
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module

from rulesets.refusal import Finding
from tournaments.checks.subject import Subject


@cache
def _checks() -> list[Callable[[Subject], Iterator[Finding]]]:
    modules = (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__))
    return [module.check for module in modules if hasattr(module, "check")]


def run(subject: Subject) -> list[Finding]:
    return [finding for check in _checks() for finding in check(subject)]
