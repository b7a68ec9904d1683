"""The base of every model."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler
from pydantic_core import CoreSchema

_set = object.__setattr__


def _fail_fast(schema: Any) -> None:
    """By default pydantic keeps an error for every bad entry, at thousands of times the size of the input."""
    if isinstance(schema, list | tuple):
        for inner in schema:
            _fail_fast(inner)
    elif isinstance(schema, dict):
        if schema.get("type") in ("list", "tuple", "set", "frozenset", "dict"):
            schema.setdefault("fail_fast", True)
        for key, inner in schema.items():
            if key.endswith("schema") or key in ("fields", "choices", "steps"):
                _fail_fast(list(inner.values()) if key in ("fields", "choices") and isinstance(inner, dict) else inner)


class Model(BaseModel):
    """An immutable value that refuses fields it does not know. Its lists and tables stop at their first bad entry."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /) -> CoreSchema:
        schema = handler(source)
        if not cls.__pydantic_complete__:
            _fail_fast(handler.resolve_ref_schema(schema))
        return schema

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """As pydantic's, in a third of the time. It shares the set of given fields, which can outweigh the fields."""
        if deep or not update:
            return super().model_copy(update=update, deep=deep)
        copy, given = object.__new__(type(self)), self.__pydantic_fields_set__
        _set(copy, "__dict__", {**self.__dict__, **update})
        _set(copy, "__pydantic_fields_set__", given if given.issuperset(update) else given.union(update))
        _set(copy, "__pydantic_extra__", self.__pydantic_extra__)
        _set(copy, "__pydantic_private__", self.__pydantic_private__)
        return copy


class Value(Model):
    def replace(self, **fields: object) -> Self:
        """A checked copy with some fields changed."""
        return self.model_validate({**{name: getattr(self, name) for name in type(self).model_fields}, **fields})
