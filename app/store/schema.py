"""The tables. A change here needs a migration, and REVISION names the last one."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

from app.battle.model.seats import SEATS

REVISION = "0005"

metadata = MetaData()


def _battle_id(*, primary_key: bool = False) -> Column[str]:
    parent = ForeignKey("battles.id", ondelete="CASCADE")
    return Column("battle_id", Text, parent, nullable=False, primary_key=primary_key)


# All but the id and the seed repeat what every seat knows from the log, so that a list of battles loads none of them.
battles = Table(
    "battles",
    metadata,
    Column("id", Text, primary_key=True),
    Column("seed", Text, nullable=False),
    Column("created", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("phase", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
)

actions = Table(
    "actions",
    metadata,
    _battle_id(primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("time", Text, nullable=False),
    Column("holder_id", Text),
    Column("command_id", Text),
    # One bit for each seat that heard anything of it, in the order of SEATS.
    Column("hearers", Integer, nullable=False),
    *(Column(f"{seat}_{count}", Integer, nullable=False) for seat in SEATS for count in ("seq", "action")),
    Column("body", Text, nullable=False),
    UniqueConstraint("battle_id", "holder_id", "command_id", name="one_action_a_command"),
)

positions = Table(
    "positions",
    metadata,
    _battle_id(primary_key=True),
    Column("stand_id", Text, primary_key=True),
    Column("side", Text, nullable=False),
    *(Column(measure, Double, nullable=False) for measure in ("x", "y", "z", "facing")),
    Column("removed", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
)

snapshots = Table(
    "snapshots",
    metadata,
    _battle_id(primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("body", LargeBinary, nullable=False),
)

# One person's place in a seat. Until it is taken it is only an invitation.
holders = Table(
    "holders",
    metadata,
    Column("id", Text, primary_key=True),
    _battle_id(),
    Column("seat", Text, nullable=False),
    Column("player", Text),
    Column("taken", Boolean, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("created", Text, nullable=False),
    # The last of the seat's events that the player has seen, on any device.
    Column("seen", Integer),
    Index("holders_of_a_battle", "battle_id"),
)

keys = Table(
    "keys",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("holder_id", Text, ForeignKey("holders.id", ondelete="CASCADE"), primary_key=True),
    Column("kind", Text, nullable=False),
    Index("keys_of_a_holder", "holder_id"),
)

uploads = Table(
    "uploads",
    metadata,
    _battle_id(primary_key=True),
    Column("id", Text, primary_key=True),
    Column("media_type", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# A finished battle's read-only link. It is kept as it is, so that it can be shown again: it opens no seat.
shares = Table(
    "shares",
    metadata,
    _battle_id(primary_key=True),
    Column("token", Text, nullable=False),
    UniqueConstraint("token", name="one_battle_a_share"),
)

# A set-up that a browser saved. It outlives the battle that it came from.
scenarios = Table(
    "scenarios",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("device", "name", "rules", "briefing", "created")),
    Column("body", LargeBinary, nullable=False),
    Index("scenarios_of_a_device", "device"),
)

# An army that a browser saved for later battles. `device` is its owner: see `owner_of` in recoveries.py.
armies = Table(
    "armies",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("device", "name", "created", "body")),
    Column("stands", Integer, nullable=False),
    Index("armies_of_a_device", "device"),
)

# A game that a browser made. `system` is the rule system that it is built on.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("device", "name", "summary", "system", "created", "body")),
    Index("games_of_a_device", "device"),
)

# Where a player is told that it is their go. It goes with the key that set it, so whoever is shut out hears no more.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("holder_id", Text, primary_key=True),
    *(Column(name, Text, nullable=False) for name in ("key_hash", "url", "service", "server_url", "created")),
    # The length of the log from which the outbox was last filled, and whether the battle was over by then.
    Column("reviewed", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    # Unix time. A process keeps it in the future while the player has a socket open there.
    Column("present_until", Double, nullable=False),
    *(Column(name, Text) for name in ("last_sent", "failing_since")),
    ForeignKeyConstraint(["key_hash", "holder_id"], ["keys.hash", "keys.holder_id"], ondelete="CASCADE"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    Column("holder_id", Text, ForeignKey("subscriptions.holder_id", ondelete="CASCADE"), nullable=False),
    *(Column(name, Text, nullable=False) for name in ("kind", "topic", "text")),
    # Unix time. Null once it is sent or given up: the row then keeps the same notice from being queued again.
    Column("due", Double),
    Column("attempts", Integer, nullable=False),
    Index("outbox_of_a_holder", "holder_id"),
    Index("outbox_by_due", "due"),
)

# A row for each battle's running timers, and for each side whose standing orders have a prompt to answer.
deadlines = Table(
    "deadlines",
    metadata,
    _battle_id(primary_key=True),
    Column("kind", Text, primary_key=True),
    # Unix times. `watched` is when a server was last known to be running.
    Column("due", Double, nullable=False),
    Column("watched", Double),
)

# The browsers that made or used each recovery link.
recoveries = Table(
    "recoveries",
    metadata,
    Column("device_hash", Text, primary_key=True),
    Column("link_hash", Text, nullable=False),
    Index("devices_of_a_link", "link_hash"),
)
