"""A real `judge serve` on loopback, a small course for it, and its users."""

import csv
import io
import os
import re
import sqlite3
import ssl
import time
from contextlib import closing

import httpx

from tests.helpers import write_files
from tests.service.forking import start_judge

RIGHT = "def dubbel(x):\n    return 2 * x\n"
WRONG = "def dubbel(x):\n    return 4\n"
LOOPING = "def dubbel(x):\n    while True:\n        pass\n"
SECRETS = ("987654", "1975308", "Geheime naam", "Geheime tip")
EXERCISE = """\
title: Het dubbele
groups:
  - name: Klein
    cases:
      - {run: dubbel(2), returns: 4}
  - name: Groot
    points: 2
    cases:
      - {run: dubbel(10), returns: 20}
      - {run: dubbel(987654), returns: 1975308, hidden: true, name: Geheime naam, hint: Geheime tip}
"""
ROSTER = "Naam;Voornaam;Stamnummer\nPeeters;An;r01\nDe Smet;Zoë;r02\nClaes;Bram;r03\n"
CLASSES = "Naam;Stamnummer;Klas\nAn Peeters;r01;5A\nZoë De Smet;r02;5B\nBram Claes;r03;5A\n"
AN, ZOE, BRAM = "An Peeters", "Zoë De Smet", "Bram Claes"
_NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading certificates is slow, and needless


def make_course(folder, **more_yaml):
    """The exercise `dubbel`, and copies of it with more lines in their exercise.yaml."""
    files = {"config.yaml": "title: Proefcursus\nlimits: {time: 0.5}\n", "klas.csv": ROSTER}
    for name, yaml in {"dubbel": "", **more_yaml}.items():
        files[f"exercises/{name}/exercise.yaml"] = EXERCISE + yaml
        files[f"exercises/{name}/statement.md"] = "Schrijf `dubbel`.\n\n![pijl](pijl.svg)\n"
        files[f"exercises/{name}/pijl.svg"] = '<svg xmlns="http://www.w3.org/2000/svg"/>'
        files[f"reference/{name}/solution.py"] = RIGHT
    return write_files(folder, files)


def eventually(look, seconds=90):
    """What `look` gives, as soon as that is something."""
    until = time.monotonic() + seconds
    while not (seen := look()):
        assert time.monotonic() < until, "it never happened"
        time.sleep(0.02)
    return seen


class Command:
    """A `judge` command that keeps running. What it prints goes to a file."""

    def __init__(self, log, *arguments):
        self._log, self._arguments = log, arguments

    def start(self, ready, *more):
        before = len(self.log)
        self.process = start_judge([*self._arguments, *more], self._log, self._log)

        def is_ready():
            assert self.process.is_alive(), self.log
            return re.search(ready, self.log[before:])

        try:
            return eventually(is_ready)
        except BaseException:
            self.kill()
            raise

    @property
    def log(self):
        return self._log.read_text("utf-8") if self._log.exists() else ""

    def kill(self):
        self.process.kill()
        self.process.join()

    def stop(self):
        self.process.terminate()
        try:
            self.process.join(60)
            return self.process.exitcode
        finally:
            self.kill()

    def children(self, module):
        """The ids of its own processes that run this module."""
        found = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            try:
                with open(f"/proc/{pid}/stat") as stat, open(f"/proc/{pid}/cmdline") as command:
                    parent = int(stat.read().rpartition(")")[2].split()[1])
                    found += [int(pid)] * (parent == self.process.pid and module in command.read())
            except OSError:
                continue
        return found


class Site(Command):
    def __init__(self, course, folder, *options):
        self.course, self.data, self.port = course, folder / "data", "0"
        folder.mkdir(exist_ok=True)
        common = "--course", course, "--data", self.data, "--workers", "2"
        super().__init__(folder / "serve.log", "serve", *common, *options)
        self._users = []

    def __enter__(self):
        return self.open()

    def __exit__(self, *_):
        for user in self._users:
            user.close()
        self.stop()

    def open(self, *more):
        """Again on the same port, after the first time."""
        ready = r"Listening on (http://127.0.0.1:(\d+))"
        self.url, self.port = self.start(ready, "--port", self.port, *more).groups()
        return self

    @property
    def secret(self):
        return (self.data / "teacher-secret.txt").read_text().strip()

    def user(self, token=None, **options):
        """A browser, signed in with this link or secret."""
        user = User(base_url=self.url, timeout=90, trust_env=False, verify=_NO_TLS, **options)
        self._users.append(user)
        if token:
            assert user.send_form("/sign-in", token=token).status_code == 303
        return user

    def teacher(self):
        return self.user(self.secret)

    def links(self, teacher):
        """By name, the links that were still to be made."""
        text = teacher.send_form("/teacher/links").text
        return dict(re.findall(r"<dt>(.*?) <span.*?<code>(.*?)</code>", text))

    def query(self, sql):
        with closing(sqlite3.connect(self.data / "judge.sqlite3")) as connection, connection:
            return connection.execute(sql).fetchall()


class User(httpx.Client):
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.get("/sign-in").text)[1]

    def send_form(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf(), **fields}, files=files)

    def try_upload(self, source, exercise="dubbel", name="oplossing.py"):
        """As curl does; or as the page does, once it has been a browser."""
        fields = {"csrf": self.csrf()} if self.cookies else {}
        path = f"/api/exercises/{exercise}/submissions"
        return self.post(path, data=fields, files={"file": (name, source)})

    def upload(self, source, exercise="dubbel", name="oplossing.py"):
        response = self.try_upload(source, exercise, name)
        assert response.status_code == 202, response.text
        return response.json()["id"]

    def state(self, id, **query):
        response = self.get(f"/api/submissions/{id}", params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def result(self, id):
        return eventually(lambda: "score" in (state := self.state(id, wait=5)) and state)

    def grade(self, source, exercise="dubbel"):
        return self.result(self.upload(source, exercise))

    def grades(self, **query):
        """By student, the rows of the export."""
        response = self.get("/teacher/grades.csv", params={"exercise": "dubbel", **query})
        assert response.status_code == 200, response.text
        return {row["student"]: row for row in csv.DictReader(io.StringIO(response.text))}

    def add_staff(self, name, *classes, role="assistant"):
        """Gives their sign-in link."""
        ticks = {f"class:{each}": "on" for each in classes}
        page = self.send_form("/teacher/staff", name=name, role=role, **ticks).text
        return re.search("<code>(.*?)</code>", page)[1]

    def id_of(self, name):
        return re.search(rf'/teacher/students/(\d+)">{name}<', self.get("/teacher/students").text)[
            1
        ]
