"""The menu items, tiles and panels that an area adds to other pages. Each provider decides who may see them."""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from portal.middleware import Request

Section = Literal["waiting", "due", "upkeep", "mine"]
MenuGroup = Literal["results", "members", "reports", "register", "site"]
PanelSubject = TypeVar("PanelSubject")
AnyRequest = TypeVar("AnyRequest", bound=Request)


@dataclass(frozen=True)
class MenuItem:
    group: MenuGroup
    title: str
    url: str
    text: str
    on_desk: bool = False  # used so often that the desk shows it too


@dataclass(frozen=True)
class Tile:
    section: Section
    title: str
    url: str
    text: str = ""
    count: int | None = None  # a tile with a count of 0 is left out
    day: datetime.date | None = None  # on which it falls due; the desk shows it only once that is near


@dataclass(frozen=True)
class Panel:
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)


def render_panels(
    providers: Iterable[Callable[[AnyRequest, PanelSubject], Iterable[Panel]]],
    request: AnyRequest,
    subject: PanelSubject,
) -> list[SafeString]:
    panels = (panel for provide in providers for panel in provide(request, subject))
    return [render_to_string(panel.template, panel.context, request) for panel in panels]
