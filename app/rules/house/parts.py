"""What a system's numbers are made of, read from its models. The reference and the editor are generated from this."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field, JsonValue

from app.core.model import Model
from app.rules.house.labels import choice_labels, field_label, kind_label

Schema = dict[str, Any]
Path = tuple[str, ...]


class RulesPart(Model):
    """A `record` has `fields`; a `list` or `map` has an `item`; a `union` is the one of `variants` named by `tag`."""

    kind: Literal["number", "flag", "text", "choice", "record", "list", "map", "union", "any"]
    label: str = ""
    optional: bool = Field(False, description="Whether it may be null.")
    required: bool = False
    default: JsonValue = None
    least: float | None = Field(None, description="Of a number, or of the length of anything else.")
    most: float | None = None
    whole: bool = False
    choices: tuple[tuple[str | int, str], ...] = Field((), description="Values and their labels; for a map, its keys.")
    model: str = ""
    fields: dict[str, "RulesPart"] = Field(default_factory=dict)
    item: "RulesPart | None" = None
    tag: str = ""
    variants: dict[str, "RulesPart"] = Field(default_factory=dict)

    def settled(self, value: JsonValue) -> "RulesPart":
        """For a union, the variant that this value is."""
        variant = self.variants.get(str(value.get(self.tag))) if isinstance(value, dict) else None
        return variant or self

    def child(self, key: str) -> "RulesPart":
        return self.item or self.fields.get(key) or ANY


ANY = RulesPart(kind="any")


@cache
def parts_of(model: type[BaseModel]) -> RulesPart:
    schema = model.model_json_schema()
    return _part(schema, schema.get("$defs", {}))


def entries(value: JsonValue) -> dict[str, JsonValue]:
    """What is inside a value, by the word that a dotted path uses: a key, a row's `id`, or else its place from 0."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    named = {str(row["id"]): row for row in value if isinstance(row, dict) and "id" in row}
    return dict(named) if len(named) == len(value) else {str(place): row for place, row in enumerate(value)}


def at(value: JsonValue, path: Path) -> JsonValue:
    """Raises KeyError if there is nothing there."""
    for key in path:
        value = entries(value)[key]
    return value


def walk(part: RulesPart, value: JsonValue, path: Path = ()) -> Iterator[tuple[Path, RulesPart, JsonValue]]:
    part = part.settled(value)
    yield path, part, value
    for key, inner in entries(value).items():
        yield from walk(part.child(key), inner, (*path, key))


def _part(schema: Schema, named: Schema) -> RulesPart:
    if "$ref" in schema:
        return _part(named[schema["$ref"].rpartition("/")[2]], named)
    if "anyOf" in schema:
        kinds = [each for each in schema["anyOf"] if each.get("type") != "null"]
        part = _part(kinds[0], named) if len(kinds) == 1 else ANY
        return part.model_copy(update={"optional": len(kinds) < len(schema["anyOf"])})
    if "discriminator" in schema:
        tag, mapping = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
        return RulesPart(
            kind="union", tag=tag, variants={key: _part({"$ref": ref}, named) for key, ref in mapping.items()}
        )
    if "enum" in schema or "const" in schema:
        return RulesPart(kind="choice", choices=_choices(schema))
    match schema.get("type"):
        case "integer" | "number":
            whole = schema["type"] == "integer"
            return RulesPart(kind="number", whole=whole, least=schema.get("minimum"), most=schema.get("maximum"))
        case "boolean":
            return RulesPart(kind="flag")
        case "string":
            return RulesPart(kind="text", least=schema.get("minLength"), most=schema.get("maxLength"))
        case ["string", "number"]:
            return RulesPart(kind="text", most=schema.get("maxLength"), model="Term")
        case "array":
            item = _part(schema["items"] if "items" in schema else schema["prefixItems"][0], named)
            return RulesPart(
                kind="list", item=item, least=schema.get("minItems"), most=schema.get("maxItems"), default=[]
            )
        case "object":
            return _record(schema, named) if "properties" in schema else _map(schema, named)
    return ANY


def _choices(schema: Schema) -> tuple[tuple[str | int, str], ...]:
    values = [schema["const"]] if "const" in schema else schema.get("enum", ())
    return tuple(zip(values, choice_labels([*map(str, values)]), strict=True))


def _record(schema: Schema, named: Schema) -> RulesPart:
    fields = {}
    for name, field in schema["properties"].items():
        label = field_label(schema["title"], name, field.get("description", ""))
        stated = {"default": field["default"]} if "default" in field else {}
        required = name in schema.get("required", ())
        if "const" in field and (kind := kind_label(schema["title"])):
            stated["choices"] = ((field["const"], kind),)
        fields[name] = _part(field, named).model_copy(update={"label": label, "required": required, **stated})
    return RulesPart(kind="record", model=schema["title"], fields=fields)


def _map(schema: Schema, named: Schema) -> RulesPart:
    item = next(iter(schema.get("patternProperties", {}).values()), None) or schema.get("additionalProperties")
    return RulesPart(
        kind="map",
        item=_part(item, named) if isinstance(item, dict) else ANY,
        choices=_choices(schema.get("propertyNames", {})),
        least=schema.get("minProperties"),
        most=schema.get("maxProperties"),
        default={},
    )
