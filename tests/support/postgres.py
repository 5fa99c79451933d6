"""A throwaway PostgreSQL on loopback. The fixtures `postgres` and `postgres_url` hand it out."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psycopg

PASSWORD = "database-password-for-tests"


def find_programs() -> Path | None:
    """The folder with the server's programs, which Debian keeps off the PATH, or None."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    found = shutil.which("initdb") or next(iter(debian), None)
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, programs: Path, folder: Path, durable: bool) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self._programs = programs
        self._folder = folder
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def create(self) -> None:
        (self._folder / "password").write_text(PASSWORD, encoding="utf-8")
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        access = ["--username=jinbang", "--pwfile=password", "--auth=scram-sha-256"]
        self._run("initdb", "--no-sync", "--encoding=UTF8", "--no-locale", *access)
        with (self._folder / "data" / "postgresql.conf").open("a", encoding="utf-8") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                f"unix_socket_directories = ''\nfsync = {self._durable}\n"
            )

    def start(self) -> None:
        self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self) -> None:
        """As in a crash: no checkpoint, and no goodbye to the clients."""
        if (self._folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def new_database(self) -> str:
        """The URL of an empty database."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, database: str) -> str:
        return f"postgresql://jinbang:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "--pgdata=data", *arguments]
        done = subprocess.run(
            command, cwd=self._folder, user=self._user, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stdout + done.stderr


@contextmanager
def running_cluster(programs: Path, durable: bool = False) -> Iterator[Cluster]:
    """Only a durable one waits for the disk, as a real server does."""
    # Not pytest's folder, which no other user may enter.
    with tempfile.TemporaryDirectory(prefix="jinbang-postgres-") as folder:
        cluster = Cluster(programs, Path(folder), durable)
        cluster.create()
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()
