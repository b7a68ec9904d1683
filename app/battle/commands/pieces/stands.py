"""Adding stands and correcting them by hand."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt
from pydantic_core import to_json

from app.battle.commands.command import Command
from app.battle.commands.pieces.datasheets import NewWeapons, add_weapons, checked_datasheets
from app.battle.engine.action import check_action_size
from app.battle.engine.rights import make_room, on_the_table, own_stands, owner
from app.battle.events.stands import StandsAdded, StandsDeleted, StandsDeployed, StandsEdited
from app.battle.measure.ground import ground_at
from app.battle.model.pieces.datasheet import Carried, Datasheet, Label
from app.battle.model.pieces.look import Look
from app.battle.model.pieces.stand import Stand, StandKind
from app.battle.model.seats import Side
from app.battle.model.table import Changes, datasheets_of
from app.battle.resolving.resolution import Resolution
from app.battle.script.entry import arrival, check_arrival
from app.battle.secrecy.fog import MAX_BLIND_STANDS, screened, veiled
from app.core.model import Model
from app.core.refusal import malformed, not_now, too_large
from app.core.values import MAX_PROFILE_BYTES, MAX_STANDS, Count, Id, Ids, Name, Profile, Statuses, Trait, Word
from app.geometry.shapes import Base, Degrees, Inches


class NewStand(Model):
    name: Name
    base: Base
    x: Inches
    y: Inches
    z: Inches | None = Field(None, description="By default, the height of the ground there.")
    facing: Degrees = 0.0
    unit: Name | None = None
    kind: StandKind = "infantry"
    look: Look | None = None
    profile: Profile = Field(default_factory=dict)
    picture: Id | None = None
    reserve: StrictBool = False
    datasheet: Id | None = Field(None, description="A key of the command's `datasheets`, or of the table's.")
    statline: Label | None = None
    wargear: Carried = Field(default_factory=dict)


class Placing(Model):
    stand: Id
    x: Inches
    y: Inches
    facing: Degrees | None = None


Placings = Annotated[tuple[Placing, ...], Field(min_length=1, max_length=MAX_STANDS)]
_Listed = Annotated[dict[Word, StrictBool | Annotated[StrictInt, Field(ge=0, le=50)]], Field(max_length=100)]


class AddStands(Command):
    type: Literal["add_stands"] = "add_stands"
    side: Side
    hidden: StrictBool = False
    stands: Annotated[tuple[NewStand, ...], Field(min_length=1, max_length=MAX_STANDS)]
    datasheets: dict[Id, Datasheet] = Field(default_factory=dict, max_length=MAX_STANDS, description="By any key.")
    weapons: NewWeapons = Field(default_factory=dict)

    def decide(self, play: Resolution) -> None:
        owner(play, self.side)
        make_room(play.known.stands, len(self.stands), MAX_STANDS, "stands")
        sheets = checked_datasheets(play, self.datasheets.values())
        ids = {key: key for key in play.known.datasheets} | {key: it.id for key, it in self.datasheets.items()}
        stands = [self._stand(play, new, ids) for new in self.stands]
        if play.table.setup.double_blind:
            own = [stand for stand in play.known.stands.values() if stand.side == self.side]
            make_room(own, len(stands), MAX_BLIND_STANDS, "stands a side in double-blind play")
            stands = [stand if stand.hidden else veiled(stand) for stand in stands]
        add_weapons(play, self.weapons)
        play.emit(StandsAdded(stands=tuple(stands), datasheets=datasheets_of(stands, sheets)))

    def _stand(self, play: Resolution, new: NewStand, datasheet_ids: dict[str, str]) -> Stand:
        if new.datasheet and new.datasheet not in datasheet_ids:
            raise malformed(f"There is no datasheet “{new.datasheet}” for {new.name}.")
        _check_size(new.profile, {})
        play.rules.check_profile(new.profile)
        z = ground_at(play.table, (new.x, new.y)) if new.z is None else new.z
        own = {"id": play.new_id(), "side": self.side, "hidden": self.hidden, "z": z, "facing": new.facing % 360}
        return Stand.model_validate(dict(new) | own | {"datasheet": datasheet_ids.get(new.datasheet or "")})


_EDITS_PART_OF = {"add_status": "status", "clear_status": "status", "profile_lists": "profile"}


class EditStands(Command):
    """Sets the given fields on each stand. In `profile` and `counters`, null takes an entry away."""

    type: Literal["edit_stands"] = "edit_stands"
    stands: Ids
    name: Name | None = None
    unit: Name | None = None
    kind: StandKind | None = None
    look: Look | None = Field(None, description="Null, or a new `kind` alone, gives the usual figure for the kind.")
    base: Base | None = None
    z: Inches | None = None
    picture: Id | None = None
    profile: Profile | None = Field(None, description="Entries to set; the others stay.")
    profile_lists: Annotated[dict[Word, _Listed], Field(max_length=60)] | None = Field(
        None,
        description="Changes to lists in the profile, by list and word: true to have the word, false not to, or how"
        " many times. Each stand keeps its other words and their order.",
    )
    counters: Annotated[dict[Word, Count | None], Field(max_length=30)] | None = None
    status: Statuses | None = Field(None, description="The whole list.")
    add_status: Statuses | None = None
    clear_status: Statuses | None = None
    removed: StrictBool | None = None
    reserve: StrictBool | None = None
    aboard: Id | None = Field(None, description="A stand to embark on. `deploy` disembarks.")
    hidden: StrictBool | None = None

    def decide(self, play: Resolution) -> None:
        stands = own_stands(play, self.stands)
        fields = self.edits("stands", nullable=("unit", "look", "picture", "aboard"))
        if self.aboard:
            self._check_transport(play, stands)
        if self.hidden is False and play.table.setup.double_blind:
            # It stops lying low, and is known to the enemy only if they can see it.
            play.change(veiled(stand) for stand in stands if stand.hidden)
            del fields["hidden"]
        elif self.hidden is False:
            play.reveal(*(stand for stand in stands if not _carrier_hidden(play, stand)))
            del fields["hidden"]
        elif self.hidden:
            fields["unseen"] = False
        if not fields:
            return
        edited, size = [], 0
        for stand in stands:
            edited.append(self._edited(play, play.table.now(stand), fields))
            # The action repeats each stand whole, so a short command could make a huge one.
            size += len(to_json(edited[-1].profile))
            check_action_size(size)
        hiding = {stand.id for stand in edited if stand.hidden}
        passengers = [
            stand.replace(hidden=True)
            for stand in play.table.stands.values()
            if stand.aboard in hiding and not stand.hidden
        ]
        names = dict.fromkeys(_EDITS_PART_OF.get(name, name) for name in fields if name != "unseen")
        before = play.table
        arriving = [stand for stand in edited if self.aboard or (self.reserve is False and stand.in_play)]
        changes = Changes.of([*passengers, *edited]).then(arrival(before, arriving, in_view=False))
        play.emit(StandsEdited(changes=changes, fields=tuple(names)))
        check_arrival(play, before, arriving)

    def _check_transport(self, play: Resolution, stands: list[Stand]) -> None:
        (transport,) = on_the_table(own_stands(play, [self.aboard or ""]))
        carriers = {stand.aboard for stand in play.known.stands.values()}
        for stand in stands:
            if stand.id == transport.id or stand.id in carriers or stand.side != transport.side:
                raise not_now(f"{stand.name} cannot ride in {transport.name}.")

    def _edited(self, play: Resolution, stand: Stand, edits: dict[str, object]) -> Stand:
        fields = {name: value for name, value in edits.items() if name not in _EDITS_PART_OF}
        if self.kind not in (None, stand.kind):
            fields.setdefault("look", None)
        if self.profile is not None or self.profile_lists is not None:
            profile = stand.profile | (self.profile or {})
            for key, wanted in (self.profile_lists or {}).items():
                profile[key] = _relisted(key, profile.get(key), wanted) or None
            fields["profile"] = {key: it for key, it in profile.items() if it is not None}
        if self.counters is not None:
            counters = {**stand.counters, **self.counters}
            fields["counters"] = {key: count for key, count in counters.items() if count is not None}
        status = dict.fromkeys([*(stand.status if self.status is None else self.status), *(self.add_status or ())])
        fields["status"] = tuple(word for word in status if word not in (self.clear_status or ()))
        edited = stand.replace(**fields)
        if "profile" in fields:
            _check_size(edited.profile, stand.profile)
        play.rules.check_profile(edited.profile)
        return edited.replace(hidden=True) if _carrier_hidden(play, edited) else edited


def _check_size(profile: Profile, before: Profile) -> None:
    """An older battle may hold a larger profile, which can be edited but cannot grow."""
    size = len(to_json(profile))
    if size > MAX_PROFILE_BYTES and size > len(to_json(before)):
        raise too_large(f"A stand's profile may take at most {MAX_PROFILE_BYTES // 1000} kB.")


def _relisted(key: str, listed: Trait, wanted: _Listed) -> list[str]:
    if listed is not None and not isinstance(listed, list):
        raise malformed(f"The profile's “{key}” is not a list.")
    words = list(listed or ())
    for word, times in wanted.items():
        places = [place for place, it in enumerate(words) if it == word]
        count = max(len(places), 1) if times is True else int(times)
        for place in reversed(places[count:]):
            del words[place]
        words += [word] * (count - len(places))
    return words


class Deploy(Command):
    """Puts stands on the table from reserve or a transport. They cross no ground, so they set nothing off."""

    type: Literal["deploy"] = "deploy"
    stands: Placings

    def decide(self, play: Resolution) -> None:
        self.put_down(play, in_view=True)

    def put_down(self, play: Resolution, *, in_view: bool) -> None:
        """With `in_view`, secret reinforcements come out of hiding."""
        placings = {placing.stand: placing for placing in self.stands}
        deployed = []
        for stand in own_stands(play, placings):
            if stand.in_play:
                raise not_now(f"{stand.name} is already on the table. Move it instead.")
            at = placings[stand.id]
            facing = stand.facing if at.facing is None else at.facing % 360
            z = ground_at(play.table, (at.x, at.y))
            deployed.append(
                stand.replace(x=at.x, y=at.y, z=z, facing=facing, reserve=False, aboard=None, removed=False)
            )
        before = play.table
        play.emit(StandsDeployed(changes=screened(play, arrival(before, deployed, in_view=in_view))))
        check_arrival(play, before, deployed)
        play.rules.deployed(play, deployed)


class DeleteStands(Command):
    """For stands added by mistake. A casualty is `removed` instead, and stays listed."""

    type: Literal["delete_stands"] = "delete_stands"
    stands: Ids

    def decide(self, play: Resolution) -> None:
        stands = own_stands(play, self.stands)
        gone = {stand.id for stand in stands}
        stranded = [
            stand.replace(aboard=None, reserve=True)
            for stand in play.table.stands.values()
            if stand.aboard in gone and stand.id not in gone
        ]
        play.emit(StandsDeleted(changes=Changes.of(stranded, drop=stands)))


def _carrier_hidden(play: Resolution, stand: Stand) -> bool:
    """A passenger in plain view would give its hidden transport away."""
    carrier = play.table.stands.get(stand.aboard or "")
    return carrier is not None and carrier.hidden
