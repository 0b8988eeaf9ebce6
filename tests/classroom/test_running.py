import hashlib
import io
import os
import pty
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import Future
from contextlib import closing

import msgspec
import openpyxl
import pytest
from msgspec.structs import replace

from judge import __version__
from judge.classroom.batch import grading
from judge.classroom.batch.output import Output
from judge.cli import batch as command
from judge.planning.first_release import as_first_released
from judge.workers.worker import Worker
from tests.classroom.samples import DOUBLE, EXERCISE, contents, write_zip
from tests.helpers import ROOT, edited, judge, write_files


def different(count):
    return {f"s{at:03}.py": f"{DOUBLE[[3, 1, 0][at % 3]]}# {at}\n" for at in range(count)}


def test_killed_halfway_and_run_again_gives_the_same_output(course, tmp_path):
    files = different(30) | {f"t{at}.py": DOUBLE[1] for at in range(5)}
    archive = write_zip(tmp_path / "klas.zip", files)
    arguments = ["batch", "dubbel", archive, "--course", course, "--lang", "en", "--output"]
    assert judge(*arguments, tmp_path / "clean").returncode == 0

    out = tmp_path / "killed"
    with subprocess.Popen([sys.executable, "-m", "judge", *arguments, out], cwd=ROOT) as process:
        while len(list(out.glob("reports/*"))) < 8 and process.poll() is None:
            time.sleep(0.002)
        process.kill()
    assert not (out / "grades.csv").exists()
    with open(out / ".judge" / "results", "ab") as journal:
        journal.write(b"half a record" * 9)
    again = judge(*arguments, out)
    assert 0 < int(again.stdout.split("newly tested: ")[1].split(".")[0]) <= 23
    assert contents(out) == contents(tmp_path / "clean")


def test_equal_files_are_graded_once_and_no_report_names_another_student(batch):
    names = ["Annelies", "Boudewijn", "Cornelia"]
    run = batch({f"{name}/van_{name}.py": DOUBLE[1] for name in names}, "--lang", "en")
    assert "newly tested: 1." in run.out
    for name in names:
        own = (run.folder / "reports" / f"{name}.html").read_text()
        assert [other for other in names if other in own] == [name]
        assert "98765" not in own
        assert "98765" in (run.folder / "staff" / f"{name}.html").read_text()


def test_a_rerun_says_whose_result_changed(batch, course, tmp_path):
    course = shutil.copytree(course, tmp_path / "course")
    files = {"an.py": DOUBLE[3], "bo.py": DOUBLE[1], "co.py": DOUBLE[0], "weg.py": DOUBLE[0]}
    assert "Veranderd" not in batch(files, course=course).out
    yaml = course / "exercises/dubbel/exercise.yaml"

    yaml.write_text(edited(yaml.read_text(), "Min drie", "Een andere naam"))
    run = batch(files, course=course)
    assert "Veranderd" not in run.out
    assert "Een andere naam" in (run.folder / "reports/bo.html").read_text()

    yaml.write_text(yaml.read_text().replace("(-", "(").replace(": -", ": "))
    del files["weg.py"]
    run = batch(files | {"co.py": DOUBLE[3]}, course=course)
    changes = "(2):\n  bo: Fout 1/3 → Correct 3/3\n  co: Fout 0/3 → Correct 3/3 (ander bestand)\n"
    assert changes in run.out
    assert "bo: Fout 1/3 → Correct 3/3" in (run.folder / "index.html").read_text()
    assert not list(run.folder.rglob("weg*"))


class FaultyPool:
    """A real worker, which gives up on one file as it does on one that kills workers."""

    size = 1

    def __init__(self, course):
        self._worker = Worker(str(course))
        self.close = self._worker.close

    def submit(self, job):
        future = Future()
        future.set_result(self._worker.do(job, as_fault=b"fataal" in job.data))
        return future


class SlowPool(FaultyPool):
    """It answers its first job only when it has had all the others, or else after a minute."""

    def __init__(self, course, jobs):
        super().__init__(course)
        self.jobs, self._first = jobs, None

    def submit(self, job):
        future = super().submit(job)
        self.jobs -= 1
        if self._first is None:
            self._first, answer = Future(), future.result()
            self._timer = threading.Timer(60, self._first.set_exception, [TimeoutError()])
            self._timer.start()
            self._release = lambda: self._first.set_result(answer)
            return self._first
        if not self.jobs:
            self._timer.cancel()
            self._release()
        return future


def test_a_looping_student_does_not_hold_up_the_others(batch, course, monkeypatch):
    loop = {"a.py": "def dubbel(x):\n    while x == 4: pass\n    return 2 * x\n"}
    quick = {f"s{at}.py": f"{DOUBLE[3]}# {at}\n" for at in range(12)}
    monkeypatch.setattr(command, "_pool", lambda *_: SlowPool(course, 13))
    run = batch(loop | quick)
    assert [row["status"] for row in run.rows] == ["time_limit"] + ["correct"] * 12


def test_a_fault_of_the_judge_is_no_zero_and_is_tried_again(batch, course, monkeypatch, tmp_path):
    files = {"an.py": DOUBLE[3], "bo.py": DOUBLE[1] + "# fataal"}
    book = tmp_path / "punten.csv"
    book.write_text("Naam,Score\nan,\nbo,\n")
    with monkeypatch.context() as patch:
        patch.setattr(command, "_pool", lambda *_: FaultyPool(course))
        run = batch(files, "--gradebook", book)
    assert (run.status, run.rows[1]["status"], run.rows[1]["score"]) == (3, "internal_error", "")
    assert openpyxl.load_workbook(run.folder / "grades.xlsx").active["D3"].value is None
    assert (run.folder / "gradebook.csv").read_text() == "Naam,Score\nan,3\nbo,\n"
    assert batch(files).scores == {"an": "3", "bo": "1"}


def test_names_stay_text_everywhere(batch):
    names = ["=1+1", "+32", "-x", "@SUM(A1)", "a;=2", "_x0041_", "\x1b[31m\n<b>", "CON", "é" * 400]
    run = batch({f"{name}/{file}.py": file for name in names for file in ("=a", "b")})
    assert len(run.rows) == len(names)
    for row in run.rows:
        pieces = [piece for cell in row.values() for piece in cell.split(";")]
        assert not any(piece.startswith(("=", "+", "-", "@")) for piece in pieces)
    sheet = openpyxl.load_workbook(io.BytesIO((run.folder / "grades.xlsx").read_bytes())).active
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert {"=1+1", "+32", "@SUM(A1)"} < {cell.value for cell in sheet["A"]}
    assert {cell.data_type for cell in sheet["D"][1:]} == {"n"}
    assert "\x1b" not in run.out


def test_several_exercises_get_a_sheet_of_totals(batch):
    run = batch({"an/a.py": DOUBLE[1]}, exercises=["dubbel", "kwadraat"])
    totals = openpyxl.load_workbook(run.folder / "grades.xlsx")["Totalen"]
    assert list(totals.values)[1] == ("an", None, 1, None, 1, 5)


def test_two_runs_do_not_share_a_folder(batch, tmp_path):
    with closing(Output(tmp_path / "out")):
        run = batch(different(1))
    assert run.status == 2
    assert "another `judge batch`" in run.err


def test_an_output_that_cannot_be_written_leaves_the_old_one_whole(batch):
    first = batch(different(2))
    before = (first.folder / "index.html").read_bytes()
    (first.folder / "grades.xlsx").unlink()
    (first.folder / "grades.xlsx").mkdir()
    run = batch(different(3))
    assert run.status == 3
    assert "grades.xlsx" in run.err
    assert (first.folder / "index.html").read_bytes() == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [(["--max", "20"], "--gradebook"), (["--broker", "amqp://127.0.0.1"], "Redis")],
)
def test_wrong_usage(batch, flags, message):
    run = batch(different(1), *flags)
    assert run.status == 2
    assert message in run.err


def test_a_terminal_gets_a_progress_bar(course, tmp_path):
    archive = write_zip(tmp_path / "klas.zip", different(3))
    arguments = ["batch", "dubbel", archive, "--course", course, "--output", tmp_path / "out"]
    ours, theirs = pty.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        environment = {**os.environ, "TERM": "xterm"}
        command = [sys.executable, "-m", "judge", *arguments]
        subprocess.run(command, stderr=terminal, cwd=ROOT, env=environment, check=True)
        shown = b""
        while b"3/3" not in shown:
            os.set_blocking(ours, False)
            shown += screen.read(65536) or pytest.fail(f"no full bar in {shown}")
    assert "━".encode() in shown


ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def course_with(folder, exercise, name="dubbel"):
    files = {
        f"exercises/{name}/exercise.yaml": exercise,
        f"reference/{name}/solution.py": DOUBLE[3],
    }
    return write_files(folder / "course", {"config.yaml": "", **files})


def test_commands_take_any_name_under_an_ascii_locale(tmp_path):
    course = course_with(tmp_path, EXERCISE, "één")
    archive = write_zip(tmp_path / "klas.zip", {"Zoë.py": DOUBLE[3], "Łukasz.py": DOUBLE[1]})
    run = judge("batch", "één", archive, "--output", "uit", "--workers", 1, cwd=course, env=ASCII)
    assert run.returncode == 0, run.stderr
    assert set(contents(course / "uit/reports")) == {"Zoë.html", "Łukasz.html"}
    write_files(course, {"Zoë.py": DOUBLE[3]})
    run = judge("grade", "één", "Zoë.py", "--format", "json", cwd=course, env=ASCII)
    assert msgspec.json.decode(run.stdout)["submission"]["name"] == "Zoë.py"
    assert "één" in judge("list", cwd=course, env=ASCII).stdout


def test_a_quick_result_never_stands_in_for_a_full_one(batch):
    files = {"an.py": DOUBLE[1]}
    quick = batch(files, "--quick")
    assert "Nieuw geteste bestanden: 0." in batch(files, "--quick").out
    full = batch(files)
    assert "Nieuw geteste bestanden: 1." in full.out
    assert full.scores == quick.scores
    assert "Nieuw geteste bestanden: 0." in batch(files, "--quick").out


def test_a_group_without_points_keeps_its_journal(batch, tmp_path):
    course = course_with(tmp_path, edited(EXERCISE, "    points: 1\n", ""))
    cold = contents(batch({"an.py": DOUBLE[1]}, course=course).folder)
    warm = batch({"an.py": DOUBLE[1]}, course=course)
    assert "Nieuw geteste bestanden: 0." in warm.out
    assert contents(warm.folder) == cold


def test_a_journal_that_has_one_point_as_a_whole_number_is_used(batch, tmp_path, monkeypatch):
    def with_a_whole_point(plan, confined, quick):
        first, second = (
            replace(group, cases=tuple(replace(c, scenarios=()) for c in group.cases), repeat=None)
            for group in plan.groups
        )
        groups = [replace(first, points=1), second]
        everything = (__version__, confined, plan.first_release_version, plan.settings, groups)
        return [hashlib.sha256(msgspec.msgpack.encode(as_first_released(everything))).digest()]

    course = course_with(tmp_path, edited(EXERCISE, "    points: 1\n", ""))
    with monkeypatch.context() as patch:
        patch.setattr(grading, "conditions", with_a_whole_point)
        assert "Nieuw geteste bestanden: 1." in batch({"an.py": DOUBLE[1]}, course=course).out
    assert "Nieuw geteste bestanden: 0." in batch({"an.py": DOUBLE[1]}, course=course).out


def test_each_report_names_its_own_student(batch):
    files = {"An Vos/a.py": DOUBLE[1], "Bo & Co/a.py": DOUBLE[1]}
    for _ in ("graded", "from the journal"):
        pages = contents(batch(files).folder)
        for folder in ("reports", "staff"):
            an, bo = pages[f"{folder}/An Vos.html"], pages[f"{folder}/Bo & Co.html"]
            assert b"<bdi>An Vos</bdi>" in an
            assert b"<bdi>Bo &amp; Co</bdi>" in bo
            assert b"An Vos" not in bo


@pytest.mark.parametrize(("points", "shown"), [(0.125, 0.13), (1.005, 1.01), (0.333, 0.33)])
def test_a_score_is_rounded_the_same_everywhere(batch, tmp_path, points, shown):
    course = course_with(tmp_path, edited(EXERCISE, "points: 1", f"points: {points}"))
    book = write_files(tmp_path, {"punten.csv": "Naam,Cijfer\nan,\n"}) / "punten.csv"
    run = batch({"an.py": DOUBLE[1]}, "--lang", "en", "--gradebook", book, course=course)
    pages = contents(run.folder)
    assert run.scores == {"an": str(shown)}
    assert openpyxl.load_workbook(run.folder / "grades.xlsx").active["D2"].value == shown
    assert pages["gradebook.csv"].decode().endswith(f"an,{shown}\n")
    for page in ("index.html", "reports/an.html"):
        assert f">{shown}/{run.rows[0]['max_score']}" in pages[page].decode()


def untracked(repository):
    command = ["git", "-C", repository, "ls-files", "--others", "--exclude-standard"]
    listed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return listed.splitlines()


def test_git_takes_no_results_from_a_folder_that_the_run_made(batch):
    run = batch({"an.py": DOUBLE[1]})
    subprocess.run(["git", "init", "-q", run.folder], check=True)
    assert untracked(run.folder) == []


def test_git_takes_no_results_but_all_else_from_a_folder_that_was_there(batch, tmp_path):
    folder = write_files(tmp_path / "out", {"notities.md": "", ".gitignore": "*.tmp"})
    subprocess.run(["git", "init", "-q", folder], check=True)
    assert batch({"an.py": DOUBLE[1]}).scores == {"an": "1"}
    assert untracked(folder) == [".gitignore", "notities.md"]
