"""The pages, one package for each area. An area has `urls`, and may add to other areas' pages through `panels`."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType


@cache
def area_modules(name: str) -> list[ModuleType]:
    paths = (f"{__name__}.{area.name}.{name}" for area in pkgutil.iter_modules(__path__) if area.ispkg)
    return [import_module(path) for path in paths if find_spec(path)]
