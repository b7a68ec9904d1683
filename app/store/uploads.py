"""Pictures and other files that belong to a battle. They are in the database, so every process and backup has them."""

from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from app.store.schema import uploads


class Upload(NamedTuple):
    id: str
    media_type: str
    data: bytes


def save(connection: Connection, battle_id: str, upload: Upload) -> None:
    connection.execute(insert(uploads), {"battle_id": battle_id, **upload._asdict()})


def find(connection: Connection, battle_id: str, upload_id: str) -> Upload | None:
    query = select(uploads.c.id, uploads.c.media_type, uploads.c.data)
    row = connection.execute(query.where(uploads.c.battle_id == battle_id, uploads.c.id == upload_id)).first()
    return Upload(*row) if row else None
