"""Reading the `N.in` and `N.out` of Dodona's older Python judge. Each pair is a tab."""

import re
from pathlib import Path

from msgspec.structs import replace

from judge import messages
from judge.errors import ExerciseError
from judge.formats.dodona.documents import Part
from judge.formats.dodona.pythia.doctest_mode import doctest_cases
from judge.formats.dodona.pythia.language import UNDETECTED, Translation, codes
from judge.formats.dodona.pythia.out_file import parse_out
from judge.formats.dodona.pythia.output_mode import output_cases
from judge.formats.dodona.pythia.transcript import parse_transcript
from judge.formats.dodona.resources import WORKDIR, Resources, refusing_excess
from judge.formats.dodona.suite import Suite, group, storable
from judge.formats.files import read_text
from judge.formats.native.cases import steps_in
from judge.messages import phrase
from judge.model.compat import Compat, Dialect
from judge.model.plan import Prompts
from judge.model.scenarios import Case, Group

_MAX_LANGUAGES = 10
_WITHOUT_PROMPT = "python input without prompt"
_PRINT_PROMPTS = """\
import builtins
def input(prompt="", silent=builtins.input):
    if prompt != "":
        print(prompt)
    return silent()
builtins.input = input
"""


def read_pythia(evaluation: Part, resources: Resources) -> Suite:
    files = [file for file in resources.folder.glob("*.in") if re.fullmatch("[0-9]+", file.stem)]
    if not files:
        raise evaluation.error(phrase("pythia.no_tests"))
    files.sort(key=lambda file: (int(file.stem), file.name))
    pairs = [(file, read_text(file), read_text(file.with_suffix(".out"))) for file in files]
    guess = "doctest" if pairs[0][1].lstrip().startswith(">>>") else "output"
    mode = evaluation.get("pythia_judge", str, guess)
    if mode not in ("doctest", "output"):
        message = phrase("pythia.mode", mode=mode)
        raise evaluation.error(message)
    return parse_pythia(mode, pairs, resources)


def parse_pythia(mode: str, pairs: list[tuple[Path, str, str]], resources: Resources) -> Suite:
    """Each pair is the path of an `N.in`, its text, and the text of its `N.out`."""
    with refusing_excess(pairs[0][0]):
        tabs = [_Tab(mode, *pair, resources) for pair in pairs]
        groups = _groups(tabs, UNDETECTED)
        languages = list(dict.fromkeys(code for tab in tabs for code in tab.languages))
        if len(languages) > _MAX_LANGUAGES:
            raise ExerciseError.at(
                pairs[0][0], 0, phrase("pythia.many_languages", max_languages=_MAX_LANGUAGES)
            )
        known = [_dialect(tabs, code) for code in languages]
        dialects = {each: _groups(tabs, each.name) for each in known if each.signs}
        spoken = [code for code in languages if code in messages.languages()]
        translations = {code: _tab_names(tabs, groups, code) for code in spoken}
        if any(step.expect.checks for step in steps_in(groups, *dialects.values())):
            resources.use_harness("pythia")
        seconds = max(tab.out.number("time limit", 0, 3600) or 0.0 for tab in tabs)
        compat = Compat(shared_scope=mode == "doctest", folder_name=WORKDIR)
        prompts = _prompts(mode, tabs)
        return storable(Suite(groups, compat, prompts, dialects, translations, seconds))


class _Tab:
    def __init__(self, mode: str, file: Path, given: str, out: str, resources: Resources) -> None:
        self.file, self._given, self._resources = file, given, resources
        self.out = parse_out(out, file.with_suffix(".out"))
        self.prints_prompts = mode == "output" and not self.out.flag(_WITHOUT_PROMPT, False)
        self._examples = parse_transcript(given, file) if mode == "doctest" else None
        tags = [*self.out.tags, *(tag for each in self._examples or () for tag in each.tags)]
        self._tags = [tag for tag in tags if tag.name == "LANGUAGE" and (tag.body or "").strip()]
        self.languages = [code for tag in self._tags for code in codes(tag)]

    def words(self, language: str) -> Translation:
        return Translation(language, self._tags)

    def names(self, language: str) -> list[str]:
        if self._examples is None:
            return []
        return self.words(language).global_names()

    def cases(self, language: str) -> list[Case]:
        words = self.words(language)
        if self._examples is None:
            others = [self.words(code) for code in (UNDETECTED, *self.languages)]
            return output_cases(self._given, self.file, self.out, words, others)
        if cases := doctest_cases(self._examples, self.out, self._resources, words):
            return cases
        whom = "" if language == UNDETECTED else phrase("pythia.for_language", language=language)
        raise ExerciseError.at(self.file, 0, phrase("pythia.no_example", whom=whom))


def _groups(tabs: list[_Tab], language: str) -> tuple[Group, ...]:
    groups: list[Group] = []
    for tab in tabs:
        name = tab.out.get("tab name") or f"Test {len(groups) + 1}"
        cases = tab.cases(language)
        if tab.prints_prompts and not all(other.prints_prompts for other in tabs):
            for index, case in enumerate(cases):  # the setting for prompts holds for all tabs
                scenario = replace(case.scenarios[0], setup=_PRINT_PROMPTS)
                cases[index] = replace(case, scenarios=(scenario,))
        if not tab.out.flag("show expected output", True):
            cases = [replace(case, hidden=True) for case in cases]
        groups.append(group(name, cases, groups))
    return tuple(groups)


def _tab_names(tabs: list[_Tab], groups: tuple[Group, ...], language: str) -> dict[str, str]:
    """The names that are different in this language."""
    names = {}
    for tab, own in zip(tabs, groups, strict=True):
        if (translated := tab.words(language).tab_name(own.name)) != own.name:
            names[own.name] = translated
    return names


def _dialect(tabs: list[_Tab], language: str) -> Dialect:
    names = [sign for tab in tabs for sign in tab.names(language)]
    signs = dict.fromkeys(names or (sign for tab in tabs for sign in tab.words(language).texts()))
    replacements = dict(each for tab in tabs for each in tab.words(language).replacements)
    return Dialect(language, tuple(signs), tuple(replacements.items()))


def _prompts(mode: str, tabs: list[_Tab]) -> Prompts:
    if mode == "doctest":
        return "printed"
    if all(tab.prints_prompts for tab in tabs):
        return "own_line"
    return "hidden"
