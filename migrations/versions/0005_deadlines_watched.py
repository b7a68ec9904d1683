"""When a server last watched each deadline."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("deadlines", sa.Column("watched", sa.Double))
