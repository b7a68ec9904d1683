"""What a program written against one OpenAPI schema would find broken in another.

Each schema is spread out into places, such as `POST /commands takes <move>.legs[]<Turn>.about`. A place may never go.
What a program sends may only be given more freedom. What it receives may gain fields, enum values and tagged kinds,
which it is told to ignore, but no other type.
"""

import re
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

Schema = dict[str, Any]

_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


class Place(NamedTuple):
    sent: bool
    schema: Schema
    # The types of its forms. Each form is a place of its own.
    types: frozenset[str] = frozenset()


def breaking_changes(old: Schema, new: Schema) -> list[str]:
    after, found = dict(_Spread(new).places()), list[str]()
    gone = None
    for name, before in _Spread(old).places():
        if name in after:
            found += [f"{name}: {fault}" for fault in _faults(before, after[name])]
        elif gone is None or not re.match(rf"{re.escape(gone)}[ .<\[{{]", name):
            gone = name
            found.append(f"{name}: has gone")
    return found


def _faults(before: Place, after: Place) -> Iterator[str]:
    old, new = before.schema, after.schema
    if "enum" in new and (lost := [it for it in old.get("enum", ["any other value"]) if it not in new["enum"]]):
        yield f"no longer has {lost}"
    if old.get("operationId") != new.get("operationId"):
        yield "has another operationId"
    was, now = set(old.get("required", ())), set(new.get("required", ()))
    if not before.sent:
        yield from (f"may now leave out {field}" for field in sorted(was - now))
        yield from (f"may now be {kind}" for kind in sorted(after.types - before.types))
        return
    yield from (f"now needs {field}" for field in sorted(now - was))
    yield from (f"has a higher {key}" for key in _FLOORS if new.get(key, -inf) > old.get(key, -inf))
    yield from (f"has a lower {key}" for key in _CEILINGS if new.get(key, inf) < old.get(key, inf))
    if "pattern" in new and new["pattern"] != old.get("pattern"):
        yield "has another pattern"
    if "default" in old and new.get("default") != old["default"]:
        yield "has another default"


class _Spread:
    def __init__(self, openapi: Schema) -> None:
        self._openapi = openapi

    def places(self) -> Iterator[tuple[str, Place]]:
        """Each place comes just before those inside it."""
        for path, operations in self._openapi["paths"].items():
            for method, operation in operations.items():
                yield from self._operation(f"{method.upper()} {path}", operation)
        socket = self._openapi["x-socket"]
        yield from self._value(f"WS {socket['path']} takes ", socket["sent"], sent=True)
        yield from self._value(f"WS {socket['path']} gives ", socket["received"], sent=False)

    def _operation(self, name: str, operation: Schema) -> Iterator[tuple[str, Place]]:
        parameters, body = operation.get("parameters", ()), operation.get("requestBody", {})
        needs = [it["name"] for it in parameters if it.get("required")]
        needs += ["a body"] * bool(body.get("required")) + ["a token"] * bool(operation.get("security"))
        yield name, Place(True, {"operationId": operation["operationId"], "required": needs})
        for parameter in parameters:
            yield from self._value(f"{name} {parameter['in']} {parameter['name']}", parameter["schema"], sent=True)
        for media, content in body.get("content", {}).items():
            yield from self._value(f"{name} takes {media} ", content.get("schema", {}), sent=True)
        for status, response in operation["responses"].items():
            yield f"{name} gives {status}", Place(False, {})
            for media, content in response.get("content", {}).items():
                yield from self._value(f"{name} gives {status} {media} ", content.get("schema", {}), sent=False)

    def _value(self, name: str, schema: Schema, *, sent: bool) -> Iterator[tuple[str, Place]]:
        forms = list(self._forms(schema))
        default = {key: it for key, it in schema.items() if key == "default"}
        yield name, Place(sent, default, frozenset(form.get("type", "anything") for form in forms))
        for form in forms:
            # A program loses nothing when what it receives is never null any more.
            if sent or form.get("type") != "null":
                yield from self._form(f"{name}<{_label(form)}>", form, sent=sent)

    def _form(self, name: str, form: Schema, *, sent: bool) -> Iterator[tuple[str, Place]]:
        facts = {key: it for key, it in form.items() if key != "default"}
        yield name, Place(sent, facts | ({"enum": [form["const"]]} if "const" in form else {}))
        inner = {f".{field}": it for field, it in form.get("properties", {}).items()}
        inner |= {f"[{index}]": it for index, it in enumerate(form.get("prefixItems", ()))}
        values = next(iter(form.get("patternProperties", {}).values()), form.get("additionalProperties"))
        inner |= {"[]": form.get("items"), "{}": values, "{key}": form.get("propertyNames")}
        for step, schema in inner.items():
            if isinstance(schema, dict):
                yield from self._value(name + step, schema, sent=sent)

    def _forms(self, schema: Schema) -> Iterator[Schema]:
        if "$ref" in schema:
            yield from self._forms(self._openapi["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        elif members := schema.get("anyOf") or schema.get("oneOf"):
            for member in members:
                yield from self._forms(member)
        else:
            yield schema


def _label(form: Schema) -> str:
    """A client generated from the schema has a class for each title, so a title is part of the promise."""
    return str(form.get("title", "object") if "properties" in form else form.get("type", "anything"))
