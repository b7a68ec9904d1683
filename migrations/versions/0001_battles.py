"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _battle_id(*, primary_key: bool = False) -> sa.Column[str]:
    parent = sa.ForeignKey("battles.id", ondelete="CASCADE")
    return sa.Column("battle_id", sa.Text, parent, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("seed", "created", "name", "rules")),
        sa.Column("turn", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
    )
    op.create_table(
        "actions",
        _battle_id(primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("time", sa.Text, nullable=False),
        sa.Column("holder_id", sa.Text),
        sa.Column("command_id", sa.Text),
        sa.Column("hearers", sa.Integer, nullable=False),
        *(
            sa.Column(f"{seat}_{count}", sa.Integer, nullable=False)
            for seat in ("red", "blue", "spectator", "referee")
            for count in ("seq", "action")
        ),
        sa.Column("body", sa.Text, nullable=False),
        sa.UniqueConstraint("battle_id", "holder_id", "command_id", name="one_action_a_command"),
    )
    op.create_table(
        "positions",
        _battle_id(primary_key=True),
        sa.Column("stand_id", sa.Text, primary_key=True),
        sa.Column("side", sa.Text, nullable=False),
        *(sa.Column(name, sa.Double, nullable=False) for name in ("x", "y", "z", "facing")),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("removed", "hidden")),
    )
    op.create_table(
        "snapshots",
        _battle_id(primary_key=True),
        *(sa.Column(name, sa.Integer, primary_key=True, autoincrement=False) for name in ("position", "version")),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "holders",
        sa.Column("id", sa.Text, primary_key=True),
        _battle_id(),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("player", sa.Text),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("taken", "archived")),
        sa.Column("created", sa.Text, nullable=False),
    )
    op.create_index("holders_of_a_battle", "holders", ["battle_id"])
    op.create_table(
        "keys",
        sa.Column("hash", sa.Text, primary_key=True),
        sa.Column("holder_id", sa.Text, sa.ForeignKey("holders.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
    )
    op.create_index("keys_of_a_holder", "keys", ["holder_id"])
    op.create_table(
        "uploads",
        _battle_id(primary_key=True),
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("media_type", sa.Text, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "shares",
        _battle_id(primary_key=True),
        sa.Column("token", sa.Text, nullable=False),
        sa.UniqueConstraint("token", name="one_battle_a_share"),
    )
    op.create_table(
        "scenarios",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("device", "name", "rules", "briefing", "created")),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_index("scenarios_of_a_device", "scenarios", ["device"])
    op.create_table(
        "armies",
        sa.Column("id", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("device", "name", "created", "body")),
        sa.Column("stands", sa.Integer, nullable=False),
    )
    op.create_index("armies_of_a_device", "armies", ["device"])
