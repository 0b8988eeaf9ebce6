import csv
from types import SimpleNamespace

import pytest

from judge.cli import run
from tests.classroom.samples import DOUBLE, EXERCISE, write_zip
from tests.helpers import write_files


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """Exercises that take milliseconds. `DOUBLE`'s versions score 3, 1 and 0 on `dubbel`."""
    others = {
        "exercises/kwadraat/exercise.yaml": """
            title: Het kwadraat
            groups:
              - {name: Alles, points: 2, cases: [{run: kwadraat(3), returns: 9}]}
            """,
        "reference/kwadraat/solution.py": "def kwadraat(x):\n    return x * x\n",
    }
    own = {"exercises/dubbel/exercise.yaml": EXERCISE, "reference/dubbel/solution.py": DOUBLE[3]}
    return write_files(tmp_path_factory.mktemp("course"), {"config.yaml": "", **own, **others})


@pytest.fixture
def batch(course, tmp_path, capsys):
    """Run the command on a path, or on a zip made of these files."""

    def batch(files, *flags, exercises=("dubbel",), course=course):
        archive = files
        if isinstance(files, dict | list):
            archive = write_zip(tmp_path / "Opdracht 3.zip", files)
        output = tmp_path / "out"
        arguments = [*exercises, archive, "--output", output, "--course", course, *flags]
        status = run(["batch", "--workers", "1", *map(str, arguments)])
        said, rows = capsys.readouterr(), []
        if (output / "grades.csv").exists():
            with open(output / "grades.csv", encoding="utf-8", newline="") as file:
                rows = list(csv.DictReader(file))
        scores = {row["student"]: row["score"] for row in rows}
        return SimpleNamespace(
            status=status, rows=rows, scores=scores, out=said.out, err=said.err, folder=output
        )

    return batch
