"""A Redis and a PostgreSQL of the tests' own, on loopback."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg
import redis

from tests.helpers import missing
from tests.service.site import eventually


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Redis:
    """It keeps nothing on disk, so a restart loses every message."""

    def __init__(self, folder):
        self._program = shutil.which("redis-server") or missing("Redis")
        self._folder, self._port = folder, free_port()
        self.url = f"redis://:wachtwoord@127.0.0.1:{self._port}/0"
        self.client = redis.Redis.from_url(self.url)

    def start(self):
        options = ["--bind", "127.0.0.1", "--save", "", "--requirepass", "wachtwoord"]
        command = [self._program, "--port", str(self._port), *options]
        self._process = subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def _answers(self):
        assert self._process.poll() is None
        try:
            return self.client.ping()
        except redis.ConnectionError:
            return False

    def kill(self, *_):
        self._process.kill()
        self._process.wait()

    __enter__, __exit__ = start, kill


class PostgreSQL:
    def __init__(self):
        found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        self.programs = Path(
            found[-1] if found else shutil.which("initdb") or missing("PostgreSQL")
        ).parent
        self._port = free_port()
        self.url = f"postgresql://judge@127.0.0.1:{self._port}/postgres"
        self._as = {}
        if os.geteuid() == 0:  # it refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._as = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def __enter__(self):
        self._folder = tempfile.mkdtemp(prefix="judge-pg-", dir="/tmp")  # pytest's is root's alone
        if self._as:
            os.chown(self._folder, self._as["user"], self._as["group"])
        options = "-U", "judge", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C"
        assert self._run("initdb", *options).wait() == 0
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, program, *options):
        command = [self.programs / program, "-D", self._folder, *options]
        return subprocess.Popen(command, cwd=self._folder, stdout=subprocess.DEVNULL, **self._as)

    def start(self):
        options = "-h", "127.0.0.1", "-p", str(self._port), "-k", "", "-F"
        self._process = self._run("postgres", *options)
        eventually(self._answers)
        return self

    def stop(self):
        self._process.send_signal(signal.SIGINT)
        self._process.wait()

    def _answers(self):
        assert self._process.poll() is None
        try:
            return self.query("SELECT 1")
        except psycopg.OperationalError:
            return False

    def query(self, sql):
        with psycopg.connect(self.url) as connection:
            return connection.execute(sql).fetchall()
