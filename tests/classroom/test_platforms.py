"""Each platform's download of 300 students with awkward names and files."""

import csv
import hashlib
import io
import json
import re
import unicodedata
import zipfile

import pytest

from tests.classroom.samples import DOUBLE, NAMES, SQUARE, zipped
from tests.helpers import write_files


def awkward_files(number, source):
    notebook = {"nbformat": 4, "cells": [{"cell_type": "code", "source": source}]}
    inner = {"werk/opl.py": source, "__MACOSX/werk/._opl.py": b"\0\5", "werk/venv/x.py": DOUBLE[3]}
    kinds = [
        {"dubbel.py": source},
        {"oplossing (1).PY": source.encode("utf-16")},
        {"mijn_code - versie_2_3_x.py.txt": source, "verslag.pdf": b"%PDF-1.4"},
        {"werk.zip": zipped(inner)},
        {"a.py": source, "test_dubbel.py": "from a import dubbel\nprint(dubbel(2))\n"},
        {"Untitled.ipynb": json.dumps(notebook)},
        {"één.py": b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode(), "b.py": SQUARE},
    ]
    return kinds[number % len(kinds)]


def brightspace(number, name, files, earlier):
    folder = f"Opdracht 3/{1000 + number}-77 - {name} - "
    first, last = [
        ("Nov 26, 2025 1159 AM", "Nov 26, 2025 1201 PM"),
        ("28 februari 2026 2359", "1 maart 2026 905"),
        ("30 April 2026 933 PM", "05 August 2026 612\u202fAM"),
    ][number % 3]
    own = {f"{folder}{last}/{file}": data for file, data in files.items()}
    return name, {**own, f"{folder}{first}/dubbel.py": earlier, "Opdracht 3/index.html": "<html>"}


def canvas(number, name, files, earlier):
    name = re.sub(r"\W", "", name.lower())
    start = f"{name}{'_LATE' * (number % 5 == 0)}_{500 + number}"
    return name, {f"{start}_{9000 + at}_{f}": data for at, (f, data) in enumerate(files.items())}


def moodle(number, name, files, earlier):
    start = f"{name}_{700 + number}_assignsubmission_file" + ["/", "_/", "_"][number % 3]
    # As a Mac zips it again: decomposed, without the UTF-8 flag, and with its litter.
    own = {unicodedata.normalize("NFD", start + file).encode(): d for file, d in files.items()}
    return name, {**own, f"__MACOSX/{start}._x.py": b"\0", ".DS_Store": b"\0"}


def blackboard(number, name, files, earlier):
    user = f"r0{800000 + number}" if number % 4 else f"an_{number}"
    start = f"Taak_3 bingo_{user}_{'poging' if number % 2 else 'attempt'}_2026-03-"
    own = {f"{start}05-18-12-00_{file}": data for file, data in files.items()}
    receipts = {f"{start}0{day}-18-12-00.txt": f"Naam: {name} ({user})\r\n" for day in (4, 5)}
    return user, {**own, **receipts, f"{start}04-18-12-00_dubbel.py": earlier}


def plain(number, name, files, earlier):
    if len(files) == 1 and number % 2:
        [(file, data)] = files.items()
        return name, {f"klas/{name}.{file.rpartition('.')[2]}": data}
    own = {f"klas\\{name}\\{file}": data for file, data in files.items()}
    return name, {**own, f"klas/{name}/Thumbs.db": b"\0", f"klas/{name}/.idea/a.py": earlier}


@pytest.mark.parametrize("layout", [brightspace, canvas, moodle, blackboard, plain])
def test_300_students_get_300_right_rows(batch, layout):
    archive, expected = {}, {}
    for number, name in enumerate(NAMES):
        score, earlier = [(3, 0), (1, 3), (0, 3), (3, 1)][number % 4]
        spelt, own = layout(number, name, awkward_files(number, DOUBLE[score]), DOUBLE[earlier])
        archive |= own
        expected[spelt] = str(score)
    run = batch(archive)
    assert (run.status, len(run.rows), len(expected)) == (0, 300, 300)
    assert run.scores == expected
    assert not any(row["flag"] for row in run.rows)
    assert len({row["report"] for row in run.rows}) == 300
    assert all((run.folder / row["report"]).is_file() for row in run.rows)
    assert layout is plain or run.out.startswith(layout.__name__.title())


@pytest.mark.parametrize("with_info", [False, True])
@pytest.mark.parametrize("by_exercise", [False, True])
def test_dodona_with_all_attempts(batch, by_exercise, with_info):
    archive, expected, info = {}, {}, io.StringIO()
    writer = csv.writer(info, quoting=csv.QUOTE_ALL)
    writer.writerow(["filename", "id", "username", "full_name", "submission_id", "name_nl"])
    for number, name in enumerate(NAMES):
        score = [3, 1, 0][number % 3]
        expected[name] = str(score)
        for title, id, source in (
            ("Het dubbele", 9_999, DOUBLE[3 if score < 3 else 0]),
            ("Het dubbele", 10_000 + number, DOUBLE[score]),
            ("Het kwadraat", 20_000 + number, SQUARE),
        ):
            slug = title.lower().replace(" ", "-")
            path = f"{slug}/{name}/{id}.py" if by_exercise else f"{name}/{slug}/{id}.py"
            archive[path] = source
            writer.writerow([path, number, f"u{number}", name, id, title])
    run = batch(archive | ({"info.csv": info.getvalue()} if with_info else {}))
    assert run.scores == expected
    assert {(row["attempts"], row["flag"]) for row in run.rows} == {("2", "")}


def test_dodonas_empty_file_is_someone_who_handed_in_nothing(batch):
    run = batch({"reeks-1/dubbel/An Peeters.py": DOUBLE[3], "reeks-1/dubbel/Bo Maes.py": ""})
    assert [(r["student"], r["status"], r["score"], r["flag"]) for r in run.rows] == [
        ("An Peeters", "correct", "3", ""),
        ("Bo Maes", "", "", "missing"),
    ]
    assert run.status == 0


@pytest.mark.parametrize(
    ("path", "feedback"),
    [
        ("12-34 - An - Nov 26, 2025 933 PM/a.py", "12-34 - An - Nov 26, 2025 933 PM/feedback.html"),
        ("12-34 - An - 3 mei 2026 933 - a.py", "12-34 - An - 3 mei 2026 933 - feedback.html"),
        ("peetersan_LATE_12_345_a.py", "peetersan_LATE_12_345_feedback.html"),
        ("An P_12_assignsubmission_file/a.py", "An P_12_assignsubmission_file_/feedback.html"),
        ("An P_12_assignsubmission_file_a.py", "An P_12_assignsubmission_file_feedback.html"),
        ("An Peeters/a.py", "An Peeters.html"),
    ],
)
def test_feedback_goes_back_in_the_platforms_layout(batch, path, feedback):
    run = batch({path: DOUBLE[1]})
    [row] = run.rows
    with zipfile.ZipFile(run.folder / "feedback.zip") as archive:
        assert archive.namelist() == [feedback]
        assert archive.read(feedback) == (run.folder / row["report"]).read_bytes()
    assert (row["file"], row["sha256"]) == (path, hashlib.sha256(DOUBLE[1].encode()).hexdigest())
    assert row["late"] == ("late" if "LATE" in path else "")


def test_namesakes_keep_their_own_row_and_report(batch):
    folder = "{}_{}_assignsubmission_file/a.py".format
    run = batch(
        {folder("An", 1): DOUBLE[3], folder("An", 2): DOUBLE[0], folder("AN", 3): DOUBLE[1]}
    )
    assert {row["student_id"]: row["score"] for row in run.rows} == {"1": "3", "2": "0", "3": "1"}
    assert len({row["report"].lower() for row in run.rows}) == 3


def test_dodonas_attempts_at_other_exercises_are_not_the_latest(batch):
    files = {"deel-a/An Vos/101.py": DOUBLE[3], "deel-a/An Vos/102.py": DOUBLE[1]}
    files |= {"deel-b/An Vos/103.py": SQUARE, "deel-b/Bo Vos/104.py": SQUARE}
    files |= {"deel-a/Bo Vos/105.py": DOUBLE[3], "deel-a/Cé Vos.py": "", "deel-b/Cé Vos.py": ""}
    rows = [(row["student"], row["score"], row["flag"]) for row in batch(files).rows]
    assert rows == [("An Vos", "1", ""), ("Bo Vos", "3", ""), ("Cé Vos", "", "missing")]


def test_a_dodona_exercise_without_a_reference(batch, tmp_path):
    config = {"programming_language": "python", "evaluation": {"test_suite": "suite.yaml"}}
    config["evaluation"]["handler"] = "tested"
    suite = "- tab: Alles\n  testcases:\n    - {expression: 'dubbel(-2)', return: -4}\n"
    own = {"config.json": json.dumps(config), "evaluation/suite.yaml": suite}
    repository = write_files(
        tmp_path / "repo", {f"reeks 1/maal twee/{k}": v for k, v in own.items()}
    )
    (repository / "dirconfig.json").write_text("{}")
    files = {"an/a.py": DOUBLE[3], "an/b.py": SQUARE, "bo/a.py": DOUBLE[1]}
    run = batch(files, exercises=["maal twee"], course=repository)
    assert [(row["status"], row["flag"]) for row in run.rows] == [("correct", ""), ("wrong", "")]


def download(*names):
    return zipped({f"{len(n)}-7 - {n} - Nov 26, 2025 933 PM/x.py": DOUBLE[3] for n in names})


def test_downloads_that_are_still_zipped_inside_what_was_given(batch):
    parts = {"deel 1.zip": download("An", "Bob"), "deel 2.zip": download("Cees", "Dries")}
    assert batch(parts).scores == dict.fromkeys(["An", "Bob", "Cees", "Dries"], "3")


def test_one_students_zip_is_never_taken_for_a_download(batch):
    files = {"An.zip": zipped({"x.py": DOUBLE[1]}), "Bo.zip": download("An", "Cees")}
    assert batch(files).scores == {"An": "1", "Bo": "3"}


def test_the_statement_beside_the_students_is_no_student(batch):
    run = batch({"An Vos/x.py": DOUBLE[3], "Bo Maes.pdf": "%PDF", "Opgave 3.pdf": "%PDF"})
    assert run.scores == {"An Vos": "3", "Bo Maes": "0"}
    assert "Opgave 3.pdf" in run.out


@pytest.mark.parametrize("ending", [".py", "/1234.py"])
def test_who_made_only_another_dodona_exercise_handed_in_nothing(batch, ending):
    files = {"Het dubbele/An Vos": DOUBLE[3], "Iets anders/An Vos": "1", "Iets anders/Bo Maes": "2"}
    rows = batch({path + ending: text for path, text in files.items()}).rows
    assert [(row["score"], row["flag"]) for row in rows] == [("3", ""), ("", "missing")]


def test_a_students_own_file_name_is_no_other_dodona_exercise(batch):
    files = {"dubbel/An Vos.py": DOUBLE[3], "dubbel/Bo Maes/main.py": "print(1)"}
    assert batch(files).scores == {"An Vos": "3", "Bo Maes": "0"}
