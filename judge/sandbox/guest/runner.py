"""Running scenarios against the submission.

The first message sets up a `Runner`, which answers `ready` and then whether the file compiles. Each
later message is a batch of scenarios, as `judge.execution.jobs` makes them. A scenario gets one
reply for loading the submission, and one for each step.
"""

from __future__ import annotations

import builtins
import sys
from os import _exit, write
from time import monotonic

from . import extras, pictures, preloading, surroundings, tracebacks, values, wire
from .candidates import Candidates
from .folder import Folder
from .project import Project, be_jupyter, compile_notebook
from .streams import Input, Output
from .submission import Submission
from .tracebacks import FILENAME
from .values import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType
    from typing import Any, NoReturn

    from .stepping import Recorder

globals()["__builtins__"] = dict(vars(builtins))

_NO_VALUE = object()
_SimpleNamespace: Any = type(sys.implementation)  # without importing `types`
_EFBIG = 27  # the error of a write past the limit on a file's size
_CHANGED_FILES = ""
"""Among the names of the files to send back: also those that the step changes."""


def serve(
    jobs: int, replies: int, files: list[int], on_scenario: Callable[[], None] | None = None
) -> NoReturn:
    """`files` are three empty files for the standard streams."""
    try:
        runner = Runner(jobs, replies, files, wire.receive(jobs))
    except Exception as error:
        write(replies, f"{error!r}\n".encode())
        _exit(1)
    while True:
        batch, trace, names = wire.receive(jobs)
        for job in batch:
            if on_scenario:
                on_scenario()
            if type(job) is tuple:
                candidate, job = job
                runner.use_candidate(candidate, trace is True)
            runner.run_scenario(job, trace, names)


class Runner:
    def __init__(
        self, jobs: int, replies: int, files: list[int], first_message: tuple[Any, ...]
    ) -> None:
        source, compat, output_limit, workdir, packages = first_message
        self.compat = _SimpleNamespace(**compat)
        self.replies, self.output_limit = replies, output_limit
        self.jobs, self.source = jobs, source
        self.evaluate: Callable[[CodeType | None, str], object] = self._evaluate
        self.further_fields: Callable[[], wire.Reply] | None = None
        """An extra can stand in for these two: to run a step, and to add to its reply."""
        self.stdin = Input(files[0], self.compat.prompts)
        self.stdout = Output(1, files[1], output_limit, self._overflow)
        self.stderr = Output(2, files[2], output_limit, self._overflow)
        self.folder = Folder(workdir)
        self.reserve = bytes(4 << 20)  # given back in order to report that memory ran out
        self.watched: list[tuple[object, str]] = []
        self.lines: set[int] | None = None
        self.candidates: Candidates | None = None
        self.recorder: Recorder | None = None
        self.wants_picture = False
        # Ubuntu 22.04 has a release candidate of 3.11, without that limit.
        if self.compat.long_numbers and hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        brings_modules = any(name.endswith(".py") for name, _ in workdir)
        if not brings_modules and not self.compat.starts:
            preloading.offer_to(source)
        pictures.install(source, self.folder.path)
        surroundings.prepare_for(source, packages)
        self.folder.reset()
        write(replies, b"ready\n")  # what goes wrong before this line is not the student's doing
        self.project: Project | None = None
        code = self._compile(source)
        surroundings.offer_own_file(source, f"{self.folder.path}/{FILENAME}")
        if brings_modules:
            sys.path.insert(0, self.folder.path)
        builtins.input = self.stdin.input
        helpers = {"__watch__": self._watch}
        self.submission = Submission(code, self.folder.path, self.compat, helpers, self.project)
        wire.send(self.replies, {})

    def _compile(self, source: str) -> CodeType:
        try:
            if self.compat.starts:
                self.project = Project(source, self.compat.starts, self.folder.path)
                return self.project.entry_code
            if self.compat.is_notebook:
                be_jupyter(source)
                return compile_notebook(source)
            return compile(source, FILENAME, "exec", dont_inherit=True)
        except Exception as error:
            wire.send(self.replies, {"raised": tracebacks.raised(error)})
            _exit(0)

    def use_candidate(self, candidate: tuple[str, Any, int], notes_lines: bool) -> None:
        """An edited version takes the place of the submission."""
        if self.candidates is None:
            self.candidates = Candidates(self.project)
        self.submission.replace_code(self.candidates.prepare(*candidate, notes_lines))

    def _new_recorder(self, source: str, *request: object) -> Any:
        module: dict[str, Any] = {}
        exec(compile(source, "<stepping>", "exec", dont_inherit=True), module)
        return module["Recorder"](
            *request, FILENAME, self.stdout, quote, lambda: self.stop("time_limit")
        )

    def run_scenario(self, job: bytes, trace: Any, names: dict[str, Any] | None) -> None:
        """One that `follows` another keeps its module and files; `directly` skips the import."""
        _, loads_first, setup, seed, steps, follows, draws, needs = wire.open_job(job)
        self.lines = set() if trace is True else None
        self.recorder = self._new_recorder(*trace) if type(trace) is tuple else None
        submission = self.submission
        submission.reloading = bool(follows and submission.module)
        submission.setup_globals = {}
        if not submission.reloading:
            self._reset(seed)
        elif follows == "directly":
            loads_first = False
        if needs:
            extras.install(self, needs)
        files = ()
        if loads_first and steps:
            files = steps[0][4]  # the import may read the first step's files already
        if files:
            self.folder.put((name, text.encode()) for name, text in files)
        self.wants_picture = draws
        loading = self._observe(self._load, setup, loads_first, names, bool(files))
        wire.send(self.replies, loading)
        if "raised" in loading:
            submission.module = None  # there is nothing to follow
            return
        for step in steps:
            self._run_step(step)

    def _reset(self, seed: int) -> None:
        extras.undo()
        self.submission.forget()
        self.folder.reset()
        self.stdin.supply("")
        self.stdout.reset()
        self.stderr.reset()
        surroundings.reset_library(seed)
        if pictures.in_use:
            pictures.reset()

    def _load(
        self, setup: CodeType | None, imports: bool, names: dict[str, Any] | None, has_files: bool
    ) -> object:
        """Its value is the seconds that the import took, where that is worth telling."""
        seconds = 0.0
        if setup:
            exec(setup, self.submission.setup_globals)
        if imports:
            start = monotonic()
            self.submission.load(reusable=setup is None and not has_files)
            seconds = monotonic() - start
            if pictures.in_use and self.wants_picture:
                pictures.wipe()
        if names:
            self.submission.scope |= {name: values.decode(data) for name, data in names.items()}
        return str(seconds) if seconds > 0.001 else _NO_VALUE

    def _run_step(self, step: tuple[Any, ...]) -> None:
        """Without `code` it runs the file as a program. `collect` names the files to send back."""
        code, mode, stdin, arguments, files, collect, self.wants_picture = step
        if files:
            self.folder.put((name, text.encode()) for name, text in files)
        if stdin is not None:
            self.stdin.supply(stdin)
        if arguments or code is None:
            sys.argv = [FILENAME, *arguments]
        before = self.folder.digests() if _CHANGED_FILES in collect else None
        reply = self._observe(self.evaluate, code, mode)
        if self.further_fields:
            reply |= self.further_fields()
        if pictures.in_use and self.wants_picture:
            reply["picture"] = quote(pictures.describe())
        if collect:
            if code is None:
                surroundings.flush_open_files()
            reply["files"] = self._collect_files(collect, before)
        if self.watched:
            reply["changed"] = self._changed_arguments()
        wire.send(self.replies, reply)

    def _collect_files(self, names: tuple[str, ...], before: dict[str, int | None] | None) -> str:
        texts = self.folder.texts(names, self.output_limit + 1)
        if before is not None:
            changed = [name for name in self.folder.changed_since(before) if name != FILENAME]
            texts |= self.folder.texts(changed, self.output_limit)
        entries = [f"{quote(name)}:{quote(text)}" for name, text in texts.items()]
        return "{" + ",".join(entries) + "}"

    def _changed_arguments(self) -> str:
        pairs = [(old, values.encode_argument(argument)) for argument, old in self.watched]
        self.watched.clear()
        changes = [f"[{old},{new}]" for old, new in pairs if old != new]
        return "[" + ",".join(changes) + "]"

    def _evaluate(self, code: CodeType | None, mode: str) -> object:
        if code is None:
            pictures.reset()
            self.submission.run_as_program()
            return _NO_VALUE
        scope = self.submission.scope
        exec(code, scope)
        value = scope.pop("__value__", _NO_VALUE)
        if pictures.in_use and self.wants_picture and pictures.is_picture(value):
            value = None
        if mode == "print":
            return f"{value!s}\n"
        if mode == "whole":
            return values.Whole(value)
        if mode == "repr":
            return _Encoded(values.encode_repr(value))
        return value

    def _watch(self, argument: object) -> object:
        if values.can_change(argument):
            self.watched.append((argument, values.encode_argument(argument)))
        return argument

    def _observe(self, action: Callable[..., object], *arguments: object) -> wire.Reply:
        """Do it, and describe all that came of it: value, exception, output and lines run."""
        reply = {}
        value = _NO_VALUE
        try:
            if self.candidates:
                self.candidates.start(self.lines)
            elif self.recorder:
                self.recorder.start()
            elif self.lines is not None:
                sys.settrace(self._trace)
            try:
                value = action(*arguments)
            finally:
                if self.candidates:
                    self.candidates.is_running = False
                if self.recorder:
                    reply["moments"] = self.recorder.stop()
        except MemoryError as error:
            del self.reserve
            self.stop("memory_limit", busy=tracebacks.frames_of(error))
        except BaseException as error:
            if isinstance(error, OSError) and error.errno == _EFBIG:
                self.stop("output_limit", busy=tracebacks.frames_of(error))
            reply["raised"] = tracebacks.raised(error)
            if isinstance(error, SystemExit):
                reply["exit_code"] = str(surroundings.exit_status(error))
        if self.candidates:
            reply["lines_counted"] = str(self.candidates.stop())
        if self.lines is not None:
            sys.settrace(None)
            reply["lines"] = str(sorted(self.lines))
            self.lines.clear()
        if text := self.stdout.take():
            if self.compat.folder_name:
                text = text.replace(self.folder.path, self.compat.folder_name)
            reply["stdout"] = quote(text)
        if text := self.stderr.take():
            reply["stderr"] = quote(text)
        if value is not _NO_VALUE:
            reply["value"] = values.small(value) or self._describe(value)
        return reply

    def _describe(self, value: object) -> str:
        if type(value) is _Encoded:
            return value
        described = values.encode(value, self.submission)
        if values.ran_student_code(described):  # which may print
            self.stdout.take()
        return described

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_code.co_filename != FILENAME or self.lines is None:
            return None
        if event == "line":
            self.lines.add(frame.f_lineno)
        return self._trace

    def _overflow(self) -> NoReturn:
        start = quote(self.stdout.drain(1000))
        self.stop("output_limit", busy=tracebacks.current_frames(), stdout=start)

    def stop(self, limit: str, **reply: str) -> NoReturn:
        """Leave at once: an exception could be caught by the loop that is to blame."""
        if self.recorder:
            reply["moments"] = self.recorder.stop()
        wire.send(self.replies, {"stopped": quote(limit), **reply})
        _exit(0)


class _Encoded(str):
    """A value that is described already."""
