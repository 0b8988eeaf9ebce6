"""Which of the Python files in a folder or a zip make up the program, and which is its entry.

Students zip whatever their editor has open. So the program is the entry, the other files that the
exercise expects, and all that those import. An old version with a syntax error costs nothing.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import accumulate
from posixpath import basename, dirname

from msgspec import Struct

from judge.model.plan import Plan, Settings
from judge.model.program import ENTRY, Program, module_name
from judge.model.values import without_backticks
from judge.source.intake import NoProgramError

RESERVED = frozenset(
    """
    __future__ __main__ abc ast atexit builtins codecs collections contextlib copyreg ctypes
    encodings enum errno faulthandler fcntl functools gc genericpath importlib io itertools keyword
    linecache marshal math operator os posix posixpath random re reprlib resource stat sys time
    token tokenize types warnings zipimport
    """.split()  # noqa: SIM905
)
"""Modules that Python or the sandbox has loaded before a student's file could take their name."""

_MAX_NAME = 300
_USUAL_ENTRIES = ("main", "__main__", "solution", "oplossing")
_IMPORT = re.compile(
    r"(?m)(?:^|[;:])[ \t]*+(?:from[ \t]++([\w.]++)[ \t]*+)?import\b"
    r"[ \t]*+(\([^()]*+\)|(?:\\\n|[^\n#;])*+)"
)
_COMPUTED_IMPORT = re.compile(r"\b(?:import_module|__import__|run_module)\(")
_DEFINED = re.compile(r"(?m)^(?:(?:async +)?def|class)[ \t]+(\w+)|^(\w+)[ \t]*=")
CALLED = re.compile(r"(?<![\w.])([^\W\d]\w*+)\(")


class Wishes(Struct, frozen=True):
    """What an exercise says about the files of a submission."""

    expected: tuple[str, ...] = ()
    """The entry first."""
    supplied: frozenset[str] = frozenset()
    """The Python files that the exercise brings."""
    packages: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """What the entry may be called where nothing is expected, the likeliest first."""
    test_code: str = ""


def wishes_of(settings: Settings, test_code: str = "") -> Wishes:
    supplied = frozenset(name for name, _ in settings.workdir if name.endswith(".py"))
    names = (settings.compat.module_name, basename(settings.name))
    return Wishes(settings.files, supplied, settings.packages, names, test_code)


def wishes_in(plan: Plan) -> Wishes:
    steps = {step.code[:2000] for case in plan.cases for step in case.scenarios[0].steps}
    return wishes_of(plan.settings, "\n".join(sorted(steps)))


def assemble(files: Mapping[str, str], wishes: Wishes, chosen: str = "") -> Program:
    """`files` are texts by their path. `chosen` names the entry, if the caller knows it.

    Raises NoProgramError.
    """
    if wishes.expected:
        root, entry = _root_of_expected(files, wishes.expected), wishes.expected[0]
    else:
        path = _entry(files, wishes, chosen)
        root = _root_around(path, files)
        entry = path.removeprefix(root)
    inside = {path.removeprefix(root): files[path] for path in files if path.startswith(root)}
    # Windows hides the difference between `Winkel.py` and `winkel.py` until the file is imported.
    for path in list(inside):
        if entry not in inside and path.lower() == entry.lower():
            inside[entry] = inside.pop(path)
    if missing := [name for name in wishes.expected if name not in inside]:
        raise NoProgramError("project.missing", missing=listed(missing), found=listed(files))
    usable = {
        path: text
        for path, text in inside.items()
        if path in wishes.expected or not _is_taken(path, wishes)
    }
    if entry not in usable:  # such as `random.py`: tests can still have it, under another name
        usable[ENTRY], entry = inside[entry], ENTRY
    roots = [entry, *wishes.expected[1:], *imported_by("", wishes.test_code, usable)]
    return Program({path: usable[path] for path in with_imports(roots, usable)}, entry)


def name_clashes(files: Iterable[str], program: Program) -> list[str]:
    """Files that the program seems to import, where it gets Python's own module instead."""
    clashing = {basename(path) for path in files if module_name(basename(path)) in RESERVED}
    clashing -= {basename(path) for path in program.files}
    return imported_by("", program.source, clashing)


def _is_taken(path: str, wishes: Wishes) -> bool:
    """A student may add a module to a supplied package, but replace nothing in it."""
    name = module_name(path)
    if name.partition(".")[0] in (*RESERVED, *wishes.packages):
        return True
    for file in wishes.supplied:
        supplied = module_name(file)
        hides_package = supplied.startswith(f"{name}.") and basename(path) != "__init__.py"
        hides_module = name.startswith(f"{supplied}.") and basename(file) != "__init__.py"
        if name == supplied or hides_package or hides_module:
            return True
    return False


def with_imports(roots: Iterable[str], files: Mapping[str, str]) -> list[str]:
    """The roots, and after them all that they import, directly or not."""
    found = list(dict.fromkeys(roots))
    for path in found:  # which grows meanwhile
        found += [other for other in imported_by(path, files[path], files) if other not in found]
    return found


def imported_by(path: str, text: str, files: Collection[str]) -> list[str]:
    """By pattern, since a file with a syntax error imports its neighbours too."""
    if _COMPUTED_IMPORT.search(text):
        return sorted(files)
    package = path.split("/")[:-1]
    loaded = set(_with_parents(".".join(package)))
    for origin, imported in set(_IMPORT.findall(text)):
        if dots := len(origin) - len(origin.lstrip(".")):
            origin = ".".join([*package[: len(package) + 1 - dots], origin.lstrip(".")])
        origin = origin.strip(".")[:_MAX_NAME]
        loaded.update(_with_parents(origin))
        for name in set(re.findall(r"[\w.*]+", imported)):
            if origin:
                loaded.add(f"{origin}.{name}")
            else:
                loaded.update(_with_parents(name[:_MAX_NAME]))
    found = []
    for file in sorted(files):
        module = module_name(file)
        if module in loaded or f"{module.rpartition('.')[0]}.*" in loaded:
            found.append(file)
    return found


def _with_parents(name: str) -> Iterable[str]:
    """Importing `a.b.c` loads `a` and `a.b` first."""
    return accumulate(name.split("."), "{}.{}".format)


def _root_of_expected(files: Collection[str], expected: tuple[str, ...]) -> str:
    """The folder that holds most of the expected files: a zip often has one or two around it."""
    roots = {
        path[: -len(name)]
        for path in files
        for name in expected
        if f"/{path.lower()}".endswith(f"/{name.lower()}")
    }
    fits = {
        root: (sum(root + name in files for name in expected), -root.count("/")) for root in roots
    }
    best = _best(fits)
    if len(best) > 1:
        raise NoProgramError("project.twice", files=listed(best))
    return best[0] if best else ""


def _entry(files: Mapping[str, str], wishes: Wishes, chosen: str) -> str:
    """The file that has what the tests call, or else the one that looks like the main file."""
    if chosen in files:
        return chosen
    called = set(CALLED.findall(wishes.test_code))
    names = [name.lower() for name in wishes.names]
    imported = set()
    for path, text in files.items():
        root = _root_around(path, files)
        beside = [other.removeprefix(root) for other in files if other.startswith(root)]
        if not _is_test(path):
            found = imported_by(path.removeprefix(root), text, beside)
            imported |= {root + other for other in found} - {path}
    defined_in = {path: _definitions(text) for path, text in files.items()}
    anywhere = called.intersection(set().union(*defined_in.values()))
    fits = {}
    for path, text in files.items():
        stem = module_name(path).rpartition(".")[2].lower()
        defined = defined_in[path]
        borrowed = {word for _, got in _IMPORT.findall(text) for word in re.findall(r"\w+|\*", got)}
        offered = called & (defined | borrowed)
        if "*" in borrowed:
            offered |= anywhere
        fits[path] = (
            basename(path) not in wishes.supplied,
            stem in names[:1],
            not _is_test(path),
            len(offered),
            stem in names,
            len(called & defined),
            stem in _USUAL_ENTRIES,
            path not in imported,
            -path.count("/"),
        )
    best = _best(fits)
    if len({(basename(path), files[path]) for path in best}) > 1:
        raise NoProgramError("project.which_file", files=listed(best), name=f"{names[-1]}.py")
    return best[0]


def _definitions(text: str) -> set[str]:
    return {function or name for function, name in _DEFINED.findall(text)}


def _is_test(path: str) -> bool:
    return bool(re.match(r"tests?[_.]|.*_tests?\.py", basename(path).lower()))


def _best(fits: Mapping[str, tuple[int, ...]]) -> list[str]:
    top = max(fits.values(), default=())
    return sorted(path for path, fit in fits.items() if fit == top)


def _root_around(path: str, files: Mapping[str, str]) -> str:
    """The nearest folder that is no package, with its closing slash."""
    folder = dirname(path)
    while folder and f"{folder}/__init__.py" in files:
        folder = dirname(folder)
    # Editors put an `__init__.py` in any new folder. A file that imports its neighbour by its
    # bare name is run from there.
    beside = [basename(other) for other in files if dirname(other) == dirname(path)]
    if imported_by("", files[path].replace("from .", "#"), beside):
        folder = dirname(path)
    return f"{folder}/" if folder else ""


def listed(paths: Iterable[str]) -> str:
    names = [f"`{without_backticks(path[-80:])}`" for path in paths]
    if len(names) > 8:
        names[8:] = ["…"]
    return ", ".join(names)
