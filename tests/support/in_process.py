"""The web application inside the test's own process, for tests that need no socket and no restart."""

from unittest.mock import patch

from fastapi.testclient import TestClient

from app.live.files.export_file import read_export
from app.live.files.records import read_copy
from app.settings import Settings, sqlite_url
from app.store.db.migrate import open_database
from app.web.factory import create_app
from tests.support.server import Api


class InProcess(Api):
    """Runs for the length of a `with` block. An exception in a route is raised in the test, with its traceback."""

    url = "http://dangerclose.invalid"

    def __init__(self, folder):
        self.database = sqlite_url(folder / "battles.db")
        # Unlike the constructor, this does not read the developer's own settings from the environment.
        settings = Settings.model_construct(database=self.database, rate_limit=0)
        self._app = create_app(settings, open_database(self.database))
        self.http = TestClient(self._app, base_url=self.url, follow_redirects=False)

    def __enter__(self):
        self.http.__enter__()
        return self

    def __exit__(self, *error):
        self.http.__exit__(*error)

    def import_battle(self, export):
        """Reads it in this process: starting a child takes over a second. Real servers' imports use one."""
        with patch("app.web.api.records.prepare_in_sandbox", lambda data: read_copy(read_export(data)).prepared):
            return super().import_battle(export)

    @property
    def port(self):
        raise AttributeError("This server has no port. Mark the test `real_server`, or see docs/dev/testing.md.")

    def client(self, headers=None):
        """Another HTTP client, with cookies of its own."""
        client = TestClient(self._app, base_url=self.url, headers=headers, follow_redirects=False)
        # Every client must use the event loop on which the application was started.
        client.portal = self.http.portal
        return client
