import json
import shutil
import subprocess

import jsonschema
import pytest
import yaml

from judge import cli
from judge.authoring.check.inspection import Inspection
from judge.authoring.scaffold.course import WORKFLOW
from judge.authoring.scaffold.exercise import fenced
from judge.authoring.scaffold.schemas import SPECS, schema
from judge.execution import doctor
from judge.formats.locate import find_exercise, list_exercises
from judge.formats.read import read_exercise
from judge.sandbox import open_sandbox
from tests.authoring.conftest import holds
from tests.docs.pages import blocks
from tests.helpers import ROOT, missing, write_files


def inspected(root, name, sandbox, **options):
    return Inspection(find_exercise(name, root), lambda: sandbox, **options).everything()


@pytest.mark.parametrize("language", ["nl", "en"])
@pytest.mark.parametrize("flags", [[], ["--program"]])
def test_a_new_exercise_passes_and_kills_every_mutant(course, sandbox, language, flags):
    root = course(config=f"language: {language}\ndefaults: {{examples: 10}}")
    assert cli.run(["new", "één-2", "--course", str(root), *flags]) == 0
    checked = inspected(root, "één-2", sandbox, mutants=True)
    assert checked.findings == [] and checked.kills.killed > 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_statement_and_a_solution_are_an_exercise_at_once(course, sandbox, tmp_path, encoding):
    text = "# Één: twee #1\r\n![a](img/a.png)\r\nVoorbeeld\r\n>>> x = 2\r\n\r\n>>> f(x)\r\n'éé'\r\n"
    given = {"o.txt": text.encode(encoding), "o.py": "def f(n): return 'é' * n", "img/a.png": b"."}
    write_files(tmp_path, given)
    root, files = course(), ["--statement", tmp_path / "o.txt", "--solution", tmp_path / "o.py"]
    assert cli.run(list(map(str, ["new", "n", "--course", root, *files]))) == 0
    checked = inspected(root, "n", sandbox)
    assert (checked.findings, checked.scenarios - checked.inferred[0].scenarios) == ([], 1)
    assert read_exercise(find_exercise("n", root)).settings.title == "Één: twee #1"


def test_an_example_that_is_code_already_stays_as_it_is():
    text = "a\n\n```pycon\n>>> 1\n1\n```\n\n```pycon\n>>> 2\n2\n```\n\n    >>> 3\n    3\n"
    assert fenced(text) == text
    assert fenced(f"{text}\nb\n>>>\xa04\n4\n\n>>> 5\n5\n\nc") == (
        f"{text}\nb\n```pycon\n>>> 4\n4\n\n>>> 5\n5\n```\n\nc"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ["som"],
        ["../x"],
        ["_x"],
        ["a b"],
        ["x", "--statement", "a"],
        ["x", "--statement", "a", "--solution", "b"],
    ],
)
def test_new_refuses_and_leaves_nothing(course, arguments):
    root = course()
    before = sorted(root.rglob("*"))
    assert cli.run(["new", "--course", str(root), *arguments]) == 2
    assert sorted(root.rglob("*")) == before


def test_list_counts_without_planning_and_names_what_is_broken(course, capsys):
    root = course(properties=holds("raise SystemExit"), rejected="")
    write_files(root, {"exercises/kapot/exercise.yaml": "titel: a"})
    assert cli.run(["list", "--course", str(root), "--format", "json"]) == 2
    out, err = capsys.readouterr()
    broken, som = json.loads(out)["exercises"]
    assert "exercise.yaml:1" in broken["error"] and broken["error"] in err
    assert [som[key] for key in ("max_score", "cases", "properties", "samples")] == [3, 2, 1, 1]


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("init"), {".gitignore": "mijn\n"})
    assert cli.run(["init", str(folder)]) == 0
    return folder


def test_init_gives_three_exercises_and_overwrites_nothing(started):
    names = [location.name for location in list_exercises(started)]
    assert names == ["blokkentoren", "buzzbingo", "woordzoeker"]
    assert (started / ".gitignore").read_text() == "mijn\n"
    assert cli.run(["init", str(started)]) == 2


def test_each_yaml_file_names_a_schema_that_it_fits(started):
    files = sorted(started.rglob("*.yaml"))
    assert {file.stem for file in files} == set(SPECS) - {"series"}  # a new course has none
    for file in files:
        text = file.read_text("utf-8")
        target = text.split("\n")[0].removeprefix("# yaml-language-server: $schema=")
        jsonschema.validate(yaml.safe_load(text), json.loads((file.parent / target).read_text()))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("groups: [{name: 1, cases: [{stdin: 21, stdout: 4.5, returns: null}]}]", True),
        ("deadline: '2027-01-15'\nlimits: {time: 2}", True),
        ("grups: []", False),
        ("groups: [{points: 1}]", False),
        ("limits: {time: -1}", False),
        ("whitespace: some", False),
    ],
)
def test_the_schema_agrees_with_the_reader(text, fits):
    validator = jsonschema.Draft202012Validator(json.loads(schema("exercise")))
    assert validator.is_valid(yaml.safe_load(text)) == fits


def test_every_workflow_passes_actionlint(started, tmp_path):
    actionlint = shutil.which("actionlint") or missing("actionlint")
    shown = [text for _, _, text in blocks("teacher/course-ci.md") if "runs-on:" in text]
    assert shown
    write_files(tmp_path, {f"{index}.yml": text for index, text in enumerate(shown)})
    files = [started / WORKFLOW, *ROOT.glob(".github/workflows/*.yml"), *tmp_path.glob("*.yml")]
    done = subprocess.run([actionlint, *files], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(("source", "status"), [("", 1), ("judge", 1), ("./vendor/judge", 0)])
def test_the_workflow_never_installs_by_name(started, source, status):
    steps = yaml.safe_load((started / WORKFLOW).read_text())["jobs"]["check"]["steps"]
    script = next(step["run"] for step in steps if "pip install" in step.get("run", ""))
    pretend = f'python() {{ echo "$@"; }}\n{script}'
    done = subprocess.run(
        [shutil.which("bash"), "-c", pretend], env={"JUDGE_SOURCE": source}, capture_output=True
    )
    assert (done.returncode, b"pip install" in done.stdout) == (status, not status)


def test_the_doctor_finds_this_machine_fit(capsys):
    assert cli.run(["doctor"]) == 0
    assert "✓ It cannot use the network" in capsys.readouterr().out


def test_the_doctors_trials_notice_a_sandbox_that_confines_nothing():
    unwell = {
        each.subject for each in doctor.trials(open_sandbox(confined=False)) if not each.is_well
    }
    assert {"It cannot read other files", "It cannot use the network"} <= unwell


def test_the_doctor_says_what_to_mend(monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("TMPDIR", str(tmp_path / "weg"))
    assert cli.run(["doctor"]) == 3
    assert "Set TMPDIR" in capsys.readouterr().out
