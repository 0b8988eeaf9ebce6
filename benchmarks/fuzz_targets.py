"""The parsers that `benchmarks.fuzz` feeds. Each gets some bytes and a folder of its own."""

import ast
import random
from contextlib import suppress
from pathlib import Path

import msgspec
import yaml

from judge.authoring.scaffold.pasted_runs import as_groups, runs_in
from judge.classroom.downloads.layouts import find_class
from judge.compare.values import same_value
from judge.execution import replies
from judge.execution.jobs import compiled
from judge.files.text import decode_text
from judge.formats.dodona.pythia.reader import parse_pythia
from judge.formats.dodona.resources import Resources
from judge.formats.dodona.tested.json_suite import parse_json_suite
from judge.formats.dodona.tested.yaml_suite import parse_yaml_suite
from judge.formats.location import Location
from judge.formats.native.reader import read_native
from judge.formats.native.rubric import read_rubric
from judge.formats.native.schedule import read_schedule
from judge.formats.series import read_series
from judge.formats.transcripts import statement_steps, transcript_steps
from judge.generation.inference.cases import draft_of, subjects_of
from judge.generation.inference.chooser import Chooser
from judge.model.expectations import Expect, Returns
from judge.model.plan import Plan, Settings
from judge.model.program import Program
from judge.model.scenarios import Case, Group, Scenario, Step
from judge.model.values import show, value_of
from judge.report.listing import code_lines
from judge.service.identity.roster import read_roster
from judge.service.lti.claims import Launch, Members
from judge.service.lti.platforms import read_platforms
from judge.source.archive import Entry
from judge.source.intake import take_in
from judge.source.notebook import as_script
from judge.source.packing import packed
from judge.source.parsing import parse_or_none

_EXPECTED = [value_of(thing) for thing in ([1.5, {"a": (1,)}], {1, 2.5}, 1j)]


def _location(folder: Path) -> Location:
    return Location("fuzz", folder, folder / "solution.py")


def _can_be_planned(groups: tuple[Group, ...]) -> None:
    for group in groups:
        for case in group.cases:
            msgspec.msgpack.encode(list(map(compiled, case.scenarios)))


def guest_replies(data: bytes, folder: Path) -> None:
    replies.busy_frames(data.decode("utf-8", "replace"))
    with suppress(replies.GarbledError):
        for line in replies.ReplyReader(10_000).feed(data + b"\n"):
            if value := replies.observation(line).value:
                show(value).encode()
                for expected in _EXPECTED:
                    same_value(expected, value, any_order=True)


def transcripts(data: bytes, folder: Path) -> None:
    text = decode_text(data)
    compiled(Scenario(tuple(statement_steps(text, folder) or transcript_steps(text, folder, 1))))


def native(data: bytes, folder: Path) -> None:
    (folder / "exercise.yaml").write_bytes(data)
    (folder / "checks.py").write_text("def c(actual): pass\ndef raadt(terminal, getal): pass\n")
    location = _location(folder)
    exercise = read_native(location)
    _can_be_planned(exercise.groups)
    msgspec.msgpack.encode(exercise)
    read_rubric(location)
    read_schedule(location)


def series(data: bytes, folder: Path) -> None:
    (folder / "config.yaml").touch()
    (folder / "series.yaml").write_bytes(data)
    for each in read_series(folder, ["bingo", "toren"]):
        assert not each.late or 0 <= each.late.penalty(1e6) <= 100


def lti_file(data: bytes, folder: Path) -> None:
    (folder / "lti.yaml").write_bytes(data)
    for platform in read_platforms(folder / "lti.yaml"):
        " ".join(platform.origins).encode("ascii")  # they go into a header


def lti_claims(data: bytes, folder: Path) -> None:
    with suppress(msgspec.DecodeError):
        launch = msgspec.json.decode(data, type=Launch)
        msgspec.json.encode([launch.member, launch.member.kind, launch.work])
    with suppress(msgspec.DecodeError):
        msgspec.json.encode([each.kind for each in msgspec.json.decode(data, type=Members).members])


def suites(data: bytes, folder: Path) -> None:
    (folder / "exercise.yaml").write_text("{module: pot, suites: [test_pot.py]}")
    (folder / "test_pot.py").write_bytes(data)
    _can_be_planned(read_native(_location(folder)).groups)


def tested_yaml(data: bytes, folder: Path) -> None:
    _can_be_planned(parse_yaml_suite(decode_text(data), folder, Resources(folder)).groups)


def tested_json(data: bytes, folder: Path) -> None:
    _can_be_planned(parse_json_suite(decode_text(data), folder, Resources(folder)).groups)


def older_judge(data: bytes, folder: Path) -> None:
    given, _, out = decode_text(data).partition("=====\n")
    mode = "doctest" if given.startswith(">") else "output"
    _can_be_planned(parse_pythia(mode, [(folder / "0.in", given, out)], Resources(folder)).groups)


def archive_names(data: bytes, folder: Path) -> None:
    paths = [line.split("/") for line in data.decode("utf-8", "replace").split("\n")]
    find_class([Entry(tuple(path), 1) for path in paths if all(path)], frozenset({"bingo"}))


def uploads(data: bytes, folder: Path) -> None:
    msgspec.json.encode(take_in("oplossing.py", data))


def notebooks(data: bytes, folder: Path) -> None:
    submission, _ = take_in("oplossing.ipynb", data)
    msgspec.json.encode(code_lines(submission.source, submission.parts, "nl"), enc_hook=str)
    as_script(submission.source).encode()


def zips(data: bytes, folder: Path) -> None:
    for files in ((), ("kassa.py", "mand.py")):
        submission, _ = take_in("werk.zip", data, Plan(Settings("kassa", "", files=files), ()))
        msgspec.json.encode(submission)
        assert Program.of(submission.source, submission.parts).source == submission.source


def projects(data: bytes, folder: Path) -> None:
    """Files that each start with `=== name`. Few changes to a zip's own bytes pass its checksum."""
    files = [text.partition(b"\n") for text in data.split(b"=== ")]
    zips(packed((name.decode("latin-1"), code) for name, _, code in files if name), folder)


def class_lists(data: bytes, folder: Path) -> None:
    msgspec.json.encode(read_roster(data, "klas.csv"))


def pasted_runs(data: bytes, folder: Path) -> None:
    runs = runs_in(decode_text(data))
    assert yaml.safe_load(as_groups(runs, "Voorbeelden"))["groups"][0]["cases"] == runs


def example_inputs(data: bytes, folder: Path) -> None:
    """The input of some runs of a program, with `=====` between them."""
    steps = [Step(mode="program", stdin=text) for text in decode_text(data).split("=====\n")]
    _infer_from(steps, "while (line := input()) != 'stop':\n    print(int(line) > 9)", folder)


def example_calls(data: bytes, folder: Path) -> None:
    """A call of `f` on each line."""
    expect = Expect(returns=Returns((value_of(1),)))
    steps = [Step(line, expect) for line in decode_text(data).split("\n") if parse_or_none(line)]
    _infer_from(steps, "def f(a, b, c):\n    return b > 9 or c == 'ja'", folder)


def _infer_from(steps: list[Step], reference: str, folder: Path) -> None:
    group = Group("", 1, tuple(Case((Scenario((step,)),)) for step in steps))
    plan = Plan(Settings("fuzz", ""), (group,), reference=Program.of(reference))
    chance = random.Random(0)
    for subject in subjects_of(_location(folder), plan):
        subject.describe("nl")
        ast.parse("\n".join(subject.property_body()))
        for wider in filter(None, (subject, *map(subject.answered, subject.edges()))):
            for _ in range(3):
                draft_of(wider, _RandomChooser(chance))


class _RandomChooser(Chooser):
    """Hypothesis takes longer to draw a number than inference takes to use it."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__(chance.random)
        self._chance = chance

    def below(self, count: int) -> int:
        return self._chance.randrange(max(count, 1))


TARGETS = {
    target.__name__: target
    for target in (
        *(guest_replies, transcripts, native, series, suites, pasted_runs),
        *(tested_yaml, tested_json, older_judge, example_inputs, example_calls),
        *(uploads, notebooks, zips, projects, archive_names, class_lists, lti_file, lti_claims),
    )
}
