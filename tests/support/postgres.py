"""A throw-away Postgres cluster on a loopback port."""

import itertools
import pwd
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from scripts.programs import POSTGRES, is_root
from tests.support import PATIENCE
from tests.support.server import free_port
from tests.support.waiting import wait_until


class Postgres:
    def __init__(self, fsync=False):
        """Tests kill processes, not the machine, so what reached the operating system is safe without fsync."""
        self._fsync = "on" if fsync else "off"
        self.programs = POSTGRES.require()
        self.port = free_port()
        self.process = None
        self._numbers = itertools.count(1)
        # Postgres will not run as root, and other users cannot enter pytest's own temporary folder.
        self.folder = Path(tempfile.mkdtemp(prefix="dangerclose-postgres-"))
        self._log = self.folder / "log"
        self.as_owner = {"cwd": self.folder}
        if is_root():
            nobody = pwd.getpwnam("nobody")
            shutil.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self.as_owner |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        options = ["--pgdata=data", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options], stdout=subprocess.DEVNULL, check=True, **self.as_owner)

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """Create an empty database, and give its URL."""
        name = f"battles_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        """Start the cluster, unless it is running."""
        if self.process is None:
            options = ["-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", "", f"--fsync={self._fsync}"]
            with self._log.open("ab") as log:
                command = [self.programs / "postgres", *options]
                self.process = subprocess.Popen(command, stdout=log, stderr=log, **self.as_owner)
            wait_until(self._is_ready, "Postgres")
        return self

    def _is_ready(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"Postgres exited with {self.process.returncode}:\n{self._log.read_text()}")
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def stop(self, crash=False):
        """Drop every connection and shut down. After a `crash`, the next start must recover from the journal."""
        if self.process is not None:
            self.process.send_signal(signal.SIGQUIT if crash else signal.SIGINT)
            self.process.wait(PATIENCE)
            self.process = None

    def restart(self, crash=False):
        self.stop(crash)
        return self.start()

    def close(self):
        self.stop(crash=True)
        shutil.rmtree(self.folder)
