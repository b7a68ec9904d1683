"""A place in the rules: what is there, what the standard rules have there, and whether it is a house value."""

from dataclasses import dataclass, replace

from pydantic import JsonValue

from app.rules.house.parts import Path, RulesPart, entries
from app.rules.house.words import name_of, words


@dataclass(frozen=True, slots=True)
class Cell:
    text: str
    house: bool = False
    # What the standard rules say, where that differs.
    was: str | None = None


@dataclass(frozen=True, slots=True)
class ReferenceLocation:
    part: RulesPart
    value: JsonValue
    standard: JsonValue
    house_paths: frozenset[str]
    path: Path = ()
    name: str = ""
    # Whether the standard rules lack it altogether.
    added: bool = False

    def __getitem__(self, key: str) -> "ReferenceLocation":
        value, old = entries(self.value)[key], entries(self.standard)
        added = self.added or (key not in old and self.part.kind != "record")
        return replace(
            self,
            part=self.part.child(key).settled(value).model_copy(update=self._role(key)),
            value=value,
            standard=value if added else old.get(key),
            path=(*self.path, key),
            name=name_of(self.part, key, value),
            added=added,
        )

    def _role(self, key: str) -> dict[str, object]:
        child = self.part.child(key)
        return {"default": child.default, "required": child.required or self.part.kind != "record"}

    def inside(self) -> list["ReferenceLocation"]:
        return [self[key] for key in entries(self.value)]

    def lost(self) -> list[str]:
        """The names of the standard rules' entries that are not here."""
        here = entries(self.value)
        return [name_of(self.part, key, old) for key, old in entries(self.standard).items() if key not in here]

    @property
    def key(self) -> str:
        return self.path[-1]

    @property
    def changed(self) -> bool:
        return self.value != self.standard

    @property
    def house(self) -> bool:
        """Whether it is marked here. What is inside a marked table is not marked again."""
        return ".".join(self.path) in self.house_paths

    @property
    def holds_house(self) -> bool:
        return self.house or any(path.startswith(f"{'.'.join(self.path)}.") for path in self.house_paths)

    def cell(self) -> Cell:
        was = words(self.part, self.standard) if self.changed else None
        return Cell(words(self.part, self.value), self.holds_house, was)
