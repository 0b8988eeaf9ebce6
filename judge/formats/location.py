"""Where one exercise keeps its files, whatever its format."""

import os
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from judge.formats import dodona_layout as layout
from judge.messages import languages
from judge.model.inference import Infer

CONFIG = "config.yaml"
EXERCISE = "exercise.yaml"
SERIES = "series.yaml"
_NOT_FOR_PLANS = {"description", "preparation", "solution"}


class Location(Struct, frozen=True):
    name: str
    folder: Path
    solution: Path
    """The reference: a file, or a folder for a project. It need not exist."""
    configs: tuple[Path, ...] = ()
    """Files above the folder that shape the exercise: `config.yaml`, then any `dirconfig.json`."""
    format: str = "native"
    """Or "dodona"."""
    infer: Infer | None = None
    """What `--infer` says, which overrides the exercise's own files."""

    def inferring(self, infer: Infer | None) -> "Location":
        return replace(self, infer=infer)

    @property
    def properties(self) -> Path:
        return self.folder / "properties.py"

    @property
    def starter(self) -> Path:
        """The code that a student starts from. It need not exist."""
        if self.format == "dodona":
            return self.folder / "description" / "boilerplate" / "boilerplate"
        return self.folder / "starter.py"

    @property
    def model_tests(self) -> Path:
        """The author's own answer to an exercise in which students write tests."""
        return self.solution.parent / "tests.py"

    @property
    def definition(self) -> Path:
        """The file that makes the folder an exercise."""
        return self.folder / (layout.CONFIG if self.format == "dodona" else EXERCISE)

    def statement(self, language: str) -> Path | None:
        """Markdown, or for Dodona also HTML: see its suffix."""
        others = [f"statement.{code}.md" for code in languages()]
        names = (f"statement.{language}.md", "statement.md", *others)
        paths = [self.folder / name for name in names]
        if self.format == "dodona":
            paths = layout.statements(self.folder, language)
        return next((path for path in paths if path.is_file()), None)

    def samples(self, verdict: str) -> list[Path]:
        """The solutions in `accepted` or `rejected`: files, notebooks and folders."""
        found = (self.solution.parent / verdict).glob("*")
        return sorted(p for p in found if p.suffix in (".py", ".ipynb") or _is_project(p))

    def solution_files(self) -> list[Path]:
        if self.solution.is_dir():
            return sorted(self.solution.rglob("[!.]*.py"), key=lambda path: path.parts)
        return [self.solution]

    def inputs(self) -> list[str]:
        """Every file that can shape its plan. Some need not exist."""
        found = [*map(str, self.configs), *map(str, self.solution_files())]
        for sample in self.samples("accepted"):
            found += map(str, sorted(sample.rglob("*.py")) or [sample])
        if self.model_tests.exists():
            found += map(str, [self.model_tests, *self.samples("rejected")])
        left_out: set[str] = set()
        if self.format == "dodona":
            # One folder can go by two names, and its plan holds the name.
            found += [f"{self.folder}/.{self.name}", str(self.statement("nl")), str(self.starter)]
            left_out = _NOT_FOR_PLANS
        for folder, subfolders, names in os.walk(self.folder, followlinks=True):
            subfolders[:] = sorted(
                n for n in subfolders if n[0] != "." and n != "__pycache__" and n not in left_out
            )
            left_out = set()  # only directly inside the exercise's folder
            found += [os.path.join(folder, name) for name in sorted(names) if is_wanted(name)]
        return found


def _is_project(path: Path) -> bool:
    return path.is_dir() and any(path.rglob("*.py"))


def is_wanted(file_name: str) -> bool:
    """Hidden files are an editor's or the system's, except those that keep a folder in git."""
    return file_name[0] != "." or file_name in (".gitkeep", ".keep")
