"""An exam on loopback: `python -m benchmarks.serve [exam|rush|scale]`.

exam   A class of which a third is wrong hands in within ten seconds, and waits for its verdicts and
       explanations as a browser does. `--against JUDGE` has the same class sit the same exam on
       another installation first. `--course DIR` takes BuzzBingo's tests from another course.
rush   All hand in at once, for a rate to set beside that of `judge batch`.
scale  The pages of a site with 100,000 stored submissions, beside one with 10,000.
"""

import argparse
import contextlib
import http.client
import itertools
import json
import re
import resource
import statistics
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Connection, insert

import judge
from benchmarks.yardstick import ENVIRONMENT, JUDGE, ROOT, SOLUTION, cost
from judge.service.identity.roster import apply_roster, read_roster
from judge.service.store import tables, uploads
from judge.service.store.database import Database

EXERCISES = ("buzzbingo", "blokkentoren", "woordzoeker")
PATIENCE = 900


class Client:
    def __init__(self, port: int, token: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self._headers = {"Authorization": f"Bearer {token}"}

    def ask(self, path: str) -> bytes:
        self._connection.request("GET", path, headers=self._headers)
        return self._answer(path)

    def post(self, path: str, file: str = "") -> bytes:
        part = 'Content-Disposition: form-data; name="file"; filename="bingo.py"'
        body = f"--grens\r\n{part}\r\n\r\n{file}\r\n--grens--\r\n".encode()
        kind = {"Content-Type": "multipart/form-data; boundary=grens"}
        self._connection.request("POST", path, body, self._headers | kind)
        return self._answer(path)

    def _answer(self, path: str) -> bytes:
        """Anything but success ends the benchmark: nothing may be refused."""
        response = self._connection.getresponse()
        data = response.read()
        if response.status not in (200, 202):
            raise SystemExit(f"{path} gave {response.status}: {data[:300]!r}")
        return data

    def result(self, path: str) -> dict:
        until = time.perf_counter() + PATIENCE
        while time.perf_counter() < until:
            if "score" in (state := json.loads(self.ask(path))):
                return state
        raise SystemExit(f"{path} never gave a result")

    def seconds(self, path: str) -> float:
        started = time.perf_counter()
        self.ask(path)
        return time.perf_counter() - started

    def close(self) -> None:
        self._connection.close()


class Site(NamedTuple):
    port: int
    secret: str
    links: list[str]

    def own_seconds(self) -> float:
        """The CPU time of the server's process, without its workers."""
        with contextlib.closing(Client(self.port, self.secret)) as client:
            metrics = client.ask("/metrics").decode()
        return float(re.search(r"^process_cpu_seconds_total (\S+)", metrics, re.MULTILINE)[1])


@contextlib.contextmanager
def serving(
    data: Path, students: int, stored: int = 0, program: str = JUDGE, course: Path = ROOT
) -> Iterator[Site]:
    data.mkdir()
    roster = data / "klas.csv"
    roster.write_text("Naam,ID\n" + "".join(f"Student {n:04},r{n:04}\n" for n in range(students)))
    if stored:
        with contextlib.closing(Database(data)) as database:
            listed = read_roster(roster.read_bytes(), "klas")
            database.write(partial(apply_roster, roster=listed)).result()
            database.write(partial(fill, students=students, count=stored)).result()
    command = [program, "serve", "--port", "0", "--data", data]
    command += ["--course", course, "--roster", roster]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            port = int(re.search(r":(\d+) ", server.stdout.readline())[1])
            secret = (data / "teacher-secret.txt").read_text().strip()
            with contextlib.closing(Client(port, secret)) as teacher:
                links = re.findall(r"/sign-in#(\w+)<", teacher.post("/teacher/links").decode())
                teacher.ask("/teacher/grades.csv")  # waits for every plan
            yield Site(port, secret, links)
        finally:
            server.terminate()


def fill(connection: Connection, students: int, count: int) -> None:
    """Real results, dealt out evenly over the students and exercises."""
    samples = {}
    for name in EXERCISES:
        folder = ROOT / "reference" / name
        paths = [folder / "solution.py"] * 2 + [min(folder.glob("rejected/*.py"))]
        graded = (judge.grade(name, path, course=ROOT, staff=True) for path in paths)
        samples[name] = list(map(uploads.pack, graded))
    pairs = list(itertools.product(range(1, students + 1), EXERCISES))
    rows = {
        table: [] for table in (tables.submissions, tables.files, tables.gradings, tables.results)
    }
    attempts = dict.fromkeys(pairs[:count], 0)
    for number, (person, name) in zip(range(1, count + 1), itertools.cycle(pairs)):
        packed, moment = samples[name][person % 3], time.time() - count + number
        result = packed.result
        about = number, result.exercise_version, result.status, result.score, result.max_score
        upload = uploads.Upload(number, f"{number:040x}", person, name, moment, "a.py", *about)
        rows[tables.submissions].append(asdict(upload))
        rows[tables.files].append({"submission": number, "data": result.submission.source.encode()})
        rows[tables.gradings].append({"number": number, "submission": number, "finished": moment})
        rows[tables.results].append(
            {"grading": number, "summary": packed.summary, "result": packed.whole}
        )
        attempts[person, name] += 1
    rows[tables.standings] = [
        {"person": p, "exercise": e, "attempts": n} for (p, e), n in attempts.items()
    ]
    for table, values in rows.items():
        connection.execute(insert(table), values)


def class_of(students: int) -> list[tuple[str, bool]]:
    """Each file, and whether it is right. They differ in code, so none is graded as a copy."""
    wrong = itertools.cycle(sorted(SOLUTION.parent.glob("rejected/*.py")))
    paths = [SOLUTION if number % 3 else next(wrong) for number in range(students)]
    return [
        (f"{path.read_text()}\nVERSIE = {n}\n", path == SOLUTION) for n, path in enumerate(paths)
    ]


class Waits(NamedTuple):
    """In seconds, from when the upload was due: a slow site cannot hide behind a late start."""

    acknowledged: float
    verdict: float
    explanation: float


def hand_in(client: Client, source: str, is_right: bool, due: float) -> Waits:
    id = json.loads(client.post("/api/exercises/buzzbingo/submissions", source))["id"]
    acknowledged = time.perf_counter() - due
    # A site that knows no `quick` gives the verdict and the explanation together.
    first = client.result(f"/api/submissions/{id}?wait=60&quick=true")
    verdict = explanation = time.perf_counter() - due
    if first["score"] is None or (first["status"] == "correct") != is_right:
        raise SystemExit(f"submission {id} got {first['status']}")
    client.ask(f"/submissions/{id}")
    last = first
    if first.get("explanation") == "pending":
        last = client.result(f"/api/submissions/{id}?wait=60")
        explanation = time.perf_counter() - due
        client.ask(f"/submissions/{id}")
    if last["score"] != first["score"] or last.get("explanation", "complete") != "complete":
        raise SystemExit(f"submission {id} got no explanation that fits its verdict")
    return Waits(acknowledged, verdict, explanation)


class Sitting(NamedTuple):
    seconds: float
    """From the first upload to the last explanation."""
    medians: dict[str, float]


def sit(site: Site, files: list[tuple[str, bool]], window: float) -> Sitting:
    """Prints the waits."""
    own_seconds = site.own_seconds()
    start, over = time.perf_counter() + 1, threading.Event()

    def student(number: int) -> Waits:
        due = start + window * number / len(files)
        time.sleep(max(0, due - time.perf_counter()))
        with contextlib.closing(Client(site.port, site.links[number])) as client:
            return hand_in(client, *files[number], due)

    def reader() -> list[float]:
        client, times = Client(site.port, site.links[0]), []
        paths = itertools.cycle(["/", "/exercises/buzzbingo"])
        time.sleep(1)
        while not over.wait(0.2):
            times.append(client.seconds(next(paths)))
        return times

    with ThreadPoolExecutor(len(files) + 1) as threads:
        pages = threads.submit(reader)
        try:
            waits = list(threads.map(student, range(len(files))))
        finally:
            over.set()
        seconds = time.perf_counter() - start
    print(f"{len(files)} uploads in {window:g} s: none refused, none lost, every verdict right")
    wrong = [own for own, (_, is_right) in zip(waits, files, strict=True) if not is_right]
    medians = {}
    for label, times in (
        ("acknowledged", [own.acknowledged for own in waits]),
        ("verdict", [own.verdict for own in waits]),
        ("explanation of a wrong file", [own.explanation for own in wrong]),
        ("pages", pages.result()),
    ):
        ordered = sorted(1000 * value for value in times) or [0]
        median, tail = ordered[len(ordered) // 2], ordered[len(ordered) * 95 // 100]
        print(f"  {label:28} median {median:.0f} ms, 95% {tail:.0f} ms, most {ordered[-1]:.0f} ms")
        medians[label] = median
    own_seconds = site.own_seconds() - own_seconds
    per_upload = 1000 * own_seconds / len(files)
    print(f"  the server itself, all pages included, took {per_upload:.1f} ms of CPU per upload")
    return Sitting(seconds, medians)


def exam(folder: Path, students: int, against: str | None, course: Path) -> None:
    files, sittings = class_of(students), []
    for number, command in enumerate(filter(None, (against, JUDGE))):
        print(command)
        with serving(folder / f"exam-{number}", students, program=command, course=course) as site:
            sittings.append(sit(site, files, 10))
    if against:
        theirs, ours = (sitting.medians for sitting in sittings)
        print("the median wait, over that of the other installation")
        for label in ours:
            print(f"  {label:28} {ours[label] / theirs[label]:.2f}")


def rush(folder: Path, students: int) -> None:
    files = class_of(students)
    with serving(folder / "rush", students) as site:  # with cold workers, as batch has
        served = sit(site, files, 0).seconds
    (folder / "class").mkdir()
    for number, (source, _) in enumerate(files):
        (folder / "class" / f"Student {number:04}.py").write_text(source)
    command = [JUDGE, "batch", "buzzbingo", folder / "class", "--output", folder / "out"]
    batch = cost(command, cwd=ROOT).seconds
    rates = f"serve {students / served:.1f} a second, batch {students / batch:.1f}"
    print(f"{rates}: serve takes {served / batch:.2f} times as long")


def scale(folder: Path, students: int, small: int, large: int) -> None:
    own = f"{1:040x}"
    pages = {
        "student": ["/", "/exercises/buzzbingo", f"/submissions/{own}", f"/api/submissions/{own}"],
        "teacher": [
            f"/teacher{path}"
            for path in (
                "",
                "/progress",
                "/students",
                "/students/1",
                "/queue",
                "/overview/buzzbingo",
                "/grades.csv",
            )
        ],
    }
    with (
        serving(folder / "s", students, small) as few,
        serving(folder / "l", students, large) as many,
    ):
        print(f"{'stored submissions':30}{small:>10,}{large:>10,}   ratio")
        for role, paths in pages.items():
            clients = [
                Client(s.port, s.secret if role == "teacher" else s.links[0]) for s in (few, many)
            ]
            for path in paths:
                # In turns, so that the machine's moods fall on both.
                turns = [[client.seconds(path) for client in clients] for _ in range(11)]
                first, second = (1000 * statistics.median(own) for own in zip(*turns, strict=True))
                label = path.replace(own, "ID")
                print(f"{label:30}{first:7.1f} ms{second:7.1f} ms{second / first:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["exam", "rush", "scale"])
    parser.add_argument("--against", metavar="JUDGE", help="another installation's command")
    parser.add_argument("--course", type=Path, default=ROOT, help="for the exam")
    parser.add_argument("--students", type=int, default=500)
    parser.add_argument("--stored", type=int, nargs=2, default=[10_000, 100_000])
    arguments = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with tempfile.TemporaryDirectory() as folder:
        if arguments.part in (None, "exam"):
            exam(Path(folder), arguments.students, arguments.against, arguments.course)
        if arguments.part in (None, "rush"):
            rush(Path(folder), arguments.students)
        if arguments.part in (None, "scale"):
            scale(Path(folder), arguments.students, *arguments.stored)


if __name__ == "__main__":
    main()
