"""Reading a Dodona exercise: choosing its judge's reader, and what all its formats share."""

import os
import re

from judge.errors import ExerciseError
from judge.formats.dodona.config import read_config
from judge.formats.dodona.documents import Part
from judge.formats.dodona.resources import Resources, relative_path
from judge.formats.dodona.suite import Suite
from judge.formats.files import read_starter, read_text, read_workdir
from judge.formats.location import Location
from judge.formats.native.cases import CHECKS, steps_in
from judge.formats.native.schema import CourseSpec
from judge.formats.native.settings import course_settings_of
from judge.messages import languages, phrase
from judge.model.plan import MB, Checker, Exercise, Language, Limits, Settings

PACKAGES = (
    *("Bio", "PIL", "lxml", "matplotlib", "mpmath", "networkx", "numpy", "openpyxl", "pandas"),
    *("scipy", "sklearn", "sortedcontainers", "sympy"),
)
"""What exercises import from the images that Dodona runs Python in."""
_NETWORK = {"urllib", "requests", "socket", "http"}
_MAX_ITEMS, _MAX_CHARACTERS = 120_000, 1_000_000
_TIME_LIMIT = 42.0
_TESTED_SHARE = 0.9


def read_dodona(location: Location) -> Exercise:
    config, course = read_config(location), course_settings_of(location)
    _refuse_what_is_no_python(config)
    titles = config.part("description").part("names")
    language = course.language if course else _language(location, titles)
    solution = read_text(location.solution) if location.solution.is_file() else ""
    resources = Resources(location.folder / "evaluation", language, solution)
    suite, share = _suite(config.part("evaluation"), resources)
    _refuse_huge_answers(location, suite)
    title = titles.get(titles.first_of(language, *languages()), str, "") or location.name
    translations = {code: dict(table) for code, table in suite.translations.items()}
    for code in languages():
        if (other := titles.get(code, str, title)) != title:
            translations.setdefault(code, {})[title] = other
    checker = _checker(location, resources)
    imported = _imported(solution, suite, checker)
    may_need_network = not solution or imported & _NETWORK
    if config.part("evaluation").get("network_enabled", bool, False) and may_need_network:
        raise config.error(phrase("dodona_file.network"))
    course = course or CourseSpec()
    settings = Settings(
        name=location.name,
        title=title,
        language=language,
        limits=_limits(config.part("evaluation"), suite, share),
        prompts=suite.prompts,
        compat=suite.compat,
        packages=(*map(str, course.packages), *(name for name in PACKAGES if name in imported)),
        optional_packages=PACKAGES,
        workdir=read_workdir(location.folder / "workdir") + tuple(resources.binary_inputs.items()),
        translations=translations,
        starter=read_starter(location),
        seed=course.seed,
        examples=course.defaults.examples or 100,
        infer=location.infer or course.defaults.infer or "off",
        repair=course.defaults.repair or "hint",
    )
    checkers = {CHECKS: checker} if checker else {}
    return Exercise(settings, suite.groups, checkers, False, suite.dialects)


def _refuse_what_is_no_python(config: Part) -> None:
    if config.data.get("type") == "content":
        raise config.error(phrase("dodona_file.reading_page"))
    if (language := config.get("programming_language", str, "python")).lower() != "python":
        raise config.error(phrase("dodona_file.programming_language", language=language))


def _language(location: Location, titles: Part) -> Language:
    """Dutch, unless the exercise exists in English only."""
    if statement := location.statement("nl"):
        only_english = ".en." in statement.name
    else:
        only_english = "en" in titles and "nl" not in titles
    return "en" if only_english else "nl"


def _suite(evaluation: Part, resources: Resources) -> tuple[Suite, float]:
    """With the share of the time limit that its judge gives to the tests."""
    handler = evaluation.get("handler", str, "").lower()
    key = evaluation.first_of("test_suite", "plan_name", "testplan")
    file = resources.folder / relative_path(evaluation.get(key, str, "plan.json"), evaluation.error)
    is_pythia = handler in ("python", "pythia", "python3")
    has_pairs = any(resources.folder.glob("*.in"))
    usual = resources.folder / "suite.yaml"
    if not (key in evaluation or os.path.isfile(file) or has_pairs) and os.path.isfile(usual):
        file = usual
    if handler == "tested" or (os.path.isfile(file) and not is_pythia):
        if file.suffix.lower() in (".yaml", ".yml"):
            from judge.formats.dodona.tested.yaml_suite import parse_yaml_suite as parse
        else:
            from judge.formats.dodona.tested.json_suite import parse_json_suite as parse
        return parse(read_text(file), file, resources), _TESTED_SHARE
    if is_pythia or has_pairs:
        from judge.formats.dodona.pythia.reader import read_pythia

        return read_pythia(evaluation, resources), 1.0
    if handler:
        raise evaluation.error(phrase("dodona_file.handler", handler=handler))
    raise evaluation.error(phrase("dodona_file.no_tests", name=file.name))


def _checker(location: Location, resources: Resources) -> Checker | None:
    """A `properties.py` may bring check functions of its own."""
    checker, own = resources.checker(), location.folder / CHECKS
    if not own.exists():
        return checker
    if checker is None:
        return Checker(read_text(own))
    return Checker(f"{read_text(own)}\n\n{checker.source}", checker.files)


def _refuse_huge_answers(location: Location, suite: Suite) -> None:
    """The guest cuts such a value short, so that nobody could be right."""
    for step in steps_in(suite.groups):
        if step.expect.returns is None:
            continue
        for option in step.expect.returns.options:
            sizes = [len(part.text) for part in option.walk()]
            if len(sizes) > _MAX_ITEMS or sum(sizes) > _MAX_CHARACTERS:
                message = phrase(
                    "dodona_file.large_answer",
                    code=step.code[:80],
                    max_items=_MAX_ITEMS,
                    max_characters=_MAX_CHARACTERS,
                )
                raise ExerciseError.at(location.folder / "evaluation", 0, message)


def _imported(solution: str, suite: Suite, checker: Checker | None) -> set[str]:
    """What the teacher's own code imports. Without it, no student could be right."""
    texts = {solution, *(case.scenarios[0].setup for tab in suite.groups for case in tab.cases)}
    for step in steps_in(suite.groups):
        texts.add(step.runs or step.code)
        # The call of a check may hold the teacher's code as a string.
        texts.update(check.call.replace("\\n", "\n") for check in step.expect.checks)
    if checker:
        texts |= {data.decode("latin-1") for name, data in checker.files if name.endswith(".py")}
    return set(re.findall(r"(?m)(?:^|;)[ \t]*(?:import|from)[ \t]+(\w+)", "\n".join(texts)))


def _limits(evaluation: Part, suite: Suite, share: float) -> Limits:
    seconds = evaluation.get("time_limit", float, _TIME_LIMIT)
    is_tested = share == _TESTED_SHARE
    memory = evaluation.get("memory_limit", float, 500e6 if is_tested else 100e6)
    if not (0 < seconds <= 3600 and memory > 0):
        message = phrase("dodona_file.limits")
        raise evaluation.error(message)
    seconds = round(max(seconds * share, suite.time_limit), 3)
    written: list[int] = []
    for step in steps_in(suite.groups):
        for writes in (step.expect.stdout, *(writes for _, writes in step.expect.files)):
            if writes:
                written += map(len, writes.options)
    # Dodona counts the memory in use, and the sandbox all that is reserved, which is more.
    megabytes = max(Limits().memory // MB, int(min(memory, 500e6)) // MB + 64)
    output = min(16, 1 + 4 * max(written, default=0) // MB)
    return Limits(seconds, seconds, megabytes * MB, output * MB)
