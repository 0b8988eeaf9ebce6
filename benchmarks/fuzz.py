"""Coverage-guided fuzzing of the parsers, with atheris: `python -m benchmarks.fuzz TARGET`.

Each target must give a result or the project's own error, in bounded time and memory. What breaks
that is saved under `--findings`, once for each place where it breaks, and belongs in the tests of
that parser.
"""

import argparse
import os
import random
import re
import shutil
import sys
import time
import traceback
import warnings
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["judge"]):
    from benchmarks.fuzz_replies import EXERCISES, ForgedGradings
    from benchmarks.fuzz_seeds import SEEDS
    from benchmarks.fuzz_targets import TARGETS
    from judge.errors import JudgeError
    from judge.execution.replies import GarbledError

Target = Callable[[bytes, Path], None]

_SLOW = 10
"""CPU seconds for one input, of code that is instrumented."""
_TOKEN = re.compile(rb"""-?\d+(?:\.\d+)?|"[\w .]*"|'[\w .]*'|\w+|\[\]""")
_NUMBERS = (
    *("0", "1", "-1", "2", "0.0", "-0.0", "0.5", "1e-320", "1e-99", "1e99", "-1e99", "1e308"),
    *("1e999", "999999", "-999999", str(2**63), str(-(2**63)), "9" * 400, "9" * 5000),
)
_OTHERS = (
    *("null", "None", "true", "[]", "{}", "()", '""', '" "', '"`"', '"{a}"', '"²"', '"٣"', "é"),
    *(r'"\u0000"', r'"\ud800"', r'"\n"', '"<b>"', ".nan", ".inf", '"nan"', f'"{"a" * 300}"'),
)


def mutated(data: bytes, max_size: int, seed: int) -> bytes:
    """Mostly by whole tokens, since few changes to single bytes leave YAML or JSON valid."""
    chance, tokens = random.Random(seed), list(_TOKEN.finditer(data))
    if not tokens or chance.random() < 0.2:
        return atheris.Mutate(data, max_size)
    old, other = chance.choice(tokens), chance.choice(tokens)[0]
    edges = _NUMBERS if old[0][-1:].isdigit() and chance.random() < 0.8 else _NUMBERS + _OTHERS
    edge = chance.choice(edges).encode()
    new = chance.choice((edge, edge, edge, other, old[0] + b"," + other))
    return (data[: old.start()] + new + data[old.end() :])[:max_size]


class Campaign:
    """Goes on after a finding, until it has used its CPU time."""

    def __init__(self, name: str, target: Target, seconds: int, findings: Path) -> None:
        self._name, self._target, self._findings = name, target, findings
        self._seconds, self._started = seconds, time.process_time()
        self._inputs, self._refused, self._found = 0, 0, set[str]()
        self._scratch = findings / f"{name}-scratch"
        self._scratch.mkdir(exist_ok=True)

    def attempt(self, data: bytes) -> None:
        self._inputs += 1
        before = time.process_time()
        try:
            self._target(data, self._scratch)
        except (JudgeError, GarbledError) as error:
            self._refused += 1
            str(error)  # wording it must work too
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [frame for frame in frames if "site-packages" not in frame.filename][-1]
            place = f"{type(error).__name__}-{Path(own.filename).stem}-{own.lineno}"
            self._save(place, data, traceback.format_exc(-6))
        if time.process_time() - before > _SLOW:
            self._save("slow", data, "")
        if time.process_time() - self._started > self._seconds:
            self._finish()

    def _save(self, place: str, data: bytes, details: str) -> None:
        if place not in self._found:
            self._found.add(place)
            file = self._findings / f"{self._name}-{place}"
            file.write_bytes(data)
            print(f"{file}\n{details}")

    def _finish(self) -> None:
        shutil.rmtree(self._scratch)
        counts = f"{self._inputs} inputs ({self._refused} refused) in {self._seconds} s"
        print(f"{self._name}: {counts}, {len(self._found)} findings", flush=True)
        os._exit(bool(self._found))  # libFuzzer's loop has no other way out


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=[*TARGETS, *EXERCISES])
    parser.add_argument("--seconds", type=int, default=90, help="of CPU time")
    parser.add_argument("--findings", type=Path, default=Path("build/findings"))
    arguments = parser.parse_args()
    name, findings = arguments.target, arguments.findings.resolve()
    warnings.simplefilter("ignore", SyntaxWarning)
    os.environ["JUDGE_DEBUG"] = "1"  # or a hint's own exceptions would not show
    if name in EXERCISES:
        with atheris.instrument_imports(include=["judge"]):  # explaining imports much more
            target = ForgedGradings(name)
            seeds = target.seeds()
    else:
        target, seeds = TARGETS[name], SEEDS[name]
    corpus = findings / f"{name}-corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    campaign = Campaign(name, target, arguments.seconds, findings)
    options = ["-timeout=300", "-rss_limit_mb=1024", "-max_len=16000", "-len_control=0"]
    options += ["-mutate_depth=2", "-verbosity=0", f"-artifact_prefix={findings}/{name}-"]
    atheris.Setup([sys.argv[0], *options, str(corpus)], campaign.attempt, custom_mutator=mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
