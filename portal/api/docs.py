"""The API's own page of documentation, drawn from its schema, with no script."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.generators import SchemaGenerator

Node = dict[str, Any]


def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html", {"operations": _operations()})


@cache
def _operations() -> list[Node]:
    schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    shapes = schema["components"]["schemas"]

    def fields(message: Node | None) -> list[tuple[str, str]]:
        return list(_fields(message["content"]["application/json"]["schema"], shapes)) if message else []

    return [
        {
            "title": f"{method.upper()} {path}",
            "text": operation["description"],
            "open": {} in operation["security"],
            "takes": [(each["name"], each.get("description", "")) for each in operation.get("parameters", ())]
            + fields(operation.get("requestBody")),
            "gives": fields(operation["responses"]["200"]),
        }
        for path, methods in schema["paths"].items()
        for method, operation in methods.items()
    ]


def _fields(node: Node, shapes: Node, path: str = "") -> Iterator[tuple[str, str]]:
    """Every leaf of a schema, by its dotted path."""
    inner = node["allOf"][0] if "allOf" in node else node
    inner = shapes[inner["$ref"].rsplit("/", 1)[1]] if "$ref" in inner else inner
    if "properties" in inner:
        for name, child in inner["properties"].items():
            yield from _fields(child, shapes, f"{path}.{name}".lstrip("."))
    elif "items" in inner:
        yield from _fields(inner["items"], shapes, f"{path}[]")
    else:
        yield path, f"{inner.get('format', inner.get('type', ''))}. {node.get('description', '')}"
