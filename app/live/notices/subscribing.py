"""What a player can do about their own notices."""

import time

from pydantic import Field

from app.core.model import Model
from app.core.refusal import forbidden, not_now
from app.live.live_battle import LiveBattle
from app.live.notices import services
from app.live.notices.texts import reminder_text, trial_text
from app.live.notices.waits import wait_of
from app.settings import Settings
from app.store.holders import Key
from app.store.notices import outbox, subscriptions


class Notices(Model):
    """The URL is a secret, and is never given back."""

    service: str | None = Field(None, description="Such as `Discord`. Null if you get no notices.")
    last_sent: str | None = Field(None, description="When the service last took a message.")
    failing_since: str | None = Field(None, description="Set while the service is not taking messages.")
    testing: bool = Field(False, description="A test message is on its way.")


class Subscribing:
    """Its methods block."""

    def __init__(self, live_battle: LiveBattle, key: Key, settings: Settings) -> None:
        if key.holder.seat == "spectator":
            raise forbidden("Notices are for players and the referee.")
        self._database, self._key, self._me, self._settings = live_battle.database, key, key.holder, settings
        self._table = live_battle.battle.tables[key.holder.seat]

    def notices(self) -> Notices:
        with self._database.reading() as connection:
            # In this order, a test that is over is always shown with its outcome.
            testing = outbox.is_testing(connection, self._me.id)
            health = subscriptions.health(connection, self._me.id)
        return Notices(**health._asdict(), testing=testing) if health else Notices()

    def start(self, url: str, server_url: str) -> None:
        """A player who subscribes during their own go knows of it, and gets only the reminder."""
        url, me = url.strip(), self._me
        service = services.service_name(url, self._settings.notify_allow)
        if self._table.ending.finished:
            raise not_now("The battle is over.", "battle_over")
        with self._database.writing() as connection:
            subscriptions.put(connection, self._key, url, service, server_url)
            outbox.retry_failed(connection, me.id, time.time())
            if wait := wait_of(self._table, me.seat, me.id):
                due = time.time() + self._settings.notify_reminder
                outbox.add(connection, me.id, "reminder", reminder_text(self._table, me.seat, wait), due, wait.topic)

    def last_service(self) -> str | None:
        """The service that this browser last chose in any battle."""
        with self._database.reading() as connection:
            last = subscriptions.last_set_by(connection, self._key)
        return last[0] if last else None

    def start_as_last(self, server_url: str) -> None:
        with self._database.reading() as connection:
            last = subscriptions.last_set_by(connection, self._key)
        if last is None:
            raise not_now("This browser gets notices in no other battle.")
        self.start(last[1], server_url)

    def stop(self) -> None:
        with self._database.writing() as connection:
            subscriptions.remove(connection, self._me.id)

    def test(self) -> None:
        """It is tried once. A second test is not queued while one is on its way."""
        with self._database.writing() as connection:
            if not subscriptions.lock(connection, self._me.id):
                raise not_now("Say where to send notices first.")
            outbox.add(connection, self._me.id, "test", trial_text(self._table, self._me.seat), time.time())
