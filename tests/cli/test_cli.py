import json
import os
import subprocess
import sys
import sysconfig

import pytest

import judge as package
from tests.helpers import ROOT, judge, write_files

RIGHT = ROOT / "reference/blokkentoren/solution.py"
WRONG = ROOT / "reference/blokkentoren/rejected/leeg_fragment_na_z.py"


def test_the_main_job(tmp_path):
    report = tmp_path / "nieuw" / "rapport.html"
    done = judge("grade", "blokkentoren", WRONG, "--html", report, "--format", "json")
    data = json.loads(done.stdout)
    assert done.returncode == 1 and str(report) in done.stderr
    assert [
        data[key] for key in ("schema_version", "exercise", "status", "score", "max_score")
    ] == [*(1, "blokkentoren", "wrong", 6, 10)]
    assert len(data["groups"]) == 6
    assert "Verwachte uitvoer" in report.read_text("utf-8")


@pytest.mark.parametrize(
    ("where", "arguments"),
    [
        ("exercises/buzzbingo", ["blokkentoren"]),
        ("exercises/blokkentoren", ["."]),
        ("/", [ROOT / "exercises/blokkentoren"]),
        ("/", ["blokkentoren", "--course", ROOT]),
    ],
)
def test_an_exercise_is_found(where, arguments):
    assert judge("grade", *arguments, RIGHT, cwd=ROOT / where).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["grade", "blokentoren", RIGHT], "Did you mean 'blokkentoren'?"),
        (["grade", "blokkentoren", "weg.py"], "cannot read weg.py"),
        (["grade", "blokkentoren", "tests/nergens"], "cannot read tests"),
        (["grade", "blokkentoren", RIGHT, "--course", "tests"], "no course"),
        (["grade", "blokkentoren", RIGHT, "--html", RIGHT], "would overwrite"),
        (["grade", "blokkentoren", RIGHT, "--html", "tests"], "cannot write tests"),
        (["init", "."], "already exists"),
        (["gade"], "invalid choice"),
        ([], "required"),
    ],
)
def test_wrong_usage_is_status_2_without_a_traceback(arguments, complaint):
    done = judge(*arguments)
    assert done.returncode == 2 and complaint in done.stderr and "Traceback" not in done.stderr


def test_a_broken_exercise_is_status_2_and_no_score(exercise):
    done = judge("grade", exercise("titel: x", ""), RIGHT, "--format", "json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "exercise.yaml:1" in done.stderr


def test_a_fault_of_the_judge_is_status_3():
    done = judge("grade", "blokkentoren", RIGHT, env={"TMPDIR": "/no/such/folder"})
    assert (done.returncode, done.stdout) == (3, "")


def test_without_a_sandbox_the_report_says_so(tmp_path, exercise):
    report = tmp_path / "rapport.html"
    folder = exercise("groups: [{name: g, cases: [{run: letters('a')}]}]", RIGHT.read_text("utf-8"))
    done = judge("grade", folder, RIGHT, "--no-sandbox", "--html", report)
    assert done.returncode == 0
    assert "sandbox" in done.stdout and "sandbox" in report.read_text("utf-8")


def test_a_correct_file_needs_no_slow_import():
    arguments = ("grade", "blokkentoren", RIGHT, "--format", "json")
    judge(*arguments)
    lines = judge(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines}
    assert "msgspec" in imported and "judge.model.pictures" not in imported
    assert not imported & {"hypothesis", "yaml", "jinja2", "pygments", "subprocess", "pyflakes"}


def test_the_python_api():
    result = package.grade("blokkentoren", WRONG, course=ROOT)
    assert isinstance(result, package.Result) and result.status == "wrong"
    assert "Expected output" in package.render(result, "html", "en")
    with pytest.raises(package.UsageError):
        package.grade("bestaat-niet", WRONG, course=ROOT)


def test_the_result_is_the_same_with_every_core_busy():
    arguments = ("grade", "blokkentoren", WRONG, "--format", "json", "--staff")
    quiet = judge(*arguments).stdout
    spin = [sys.executable, "-c", "while True: pass"]
    burners = [subprocess.Popen(spin) for _ in range(min(os.cpu_count(), 4))]
    try:
        assert judge(*arguments, env={"PYTHONHASHSEED": "7"}).stdout == quiet
    finally:
        for burner in burners:
            burner.kill()
            burner.wait()


def test_a_wheel_gives_a_course_and_the_same_results(tmp_path):
    def run(*command, cwd=tmp_path, status=0):
        done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stdout

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    (wheel,) = tmp_path.glob("*.whl")
    pip = (sys.executable, "-m", "pip", "--python", "venv/bin/python")
    run(*pip, "install", "--no-deps", "--no-index", "--no-compile", wheel)
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    # Our dependencies, without the editable install: a .pth file does not follow other ones.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    installed, course = tmp_path / "venv/bin/judge", tmp_path / "cursus"
    run(installed, "init", course)
    assert sorted(os.listdir(course / "exercises")) == ["blokkentoren", "buzzbingo", "woordzoeker"]
    arguments = ("grade", "blokkentoren", WRONG, "--format", "json", "--staff")
    assert (
        run(installed, *arguments, "--html", "r.html", cwd=course, status=1)
        == judge(*arguments).stdout
    )

    (course / "exercises/blokkentoren/properties.py").unlink()  # or planning again takes seconds
    groups = "groups: [{name: g, cases: [{run: letters('a')}]}]"
    write_files(course, {"exercises/blokkentoren/exercise.yaml": groups})
    starter = packages / "judge/starter/reference/blokkentoren/solution.py"
    assert starter.exists()
    cheat = write_files(tmp_path, {"spiek.py": f"exec(open({str(starter)!r}).read())"}) / "spiek.py"
    run(installed, "grade", "blokkentoren", cheat, "--no-sandbox", cwd=course)
    assert "PermissionError" in run(installed, "grade", "blokkentoren", cheat, cwd=course, status=1)
