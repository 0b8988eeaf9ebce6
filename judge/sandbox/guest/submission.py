"""The student's file as a module, made anew for each scenario, and the scope that steps run in."""

from __future__ import annotations

import builtins
import sys
import time
from _thread import get_ident
from time import monotonic, process_time, sleep

from . import surroundings
from .snapshot import Snapshot
from .tracebacks import FILENAME

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
    from typing import Any

    from .project import Project

globals()["__builtins__"] = dict(vars(builtins))

_SLOW_LOAD, _SLOW_LOADS_IN_A_ROW = 0.005, 3
"""CPU seconds, and how often, before a snapshot is worth its cost."""
_RECURSION_LIMIT = 1010  # the usual, above the runner's own frames


class _Importer:
    """Lets a test run the file again, with `importlib.reload`, `runpy` or a new import."""

    def __init__(self, code: CodeType, name: str) -> None:
        self.code, self._name = code, name

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        if name != self._name:
            return None
        from importlib.machinery import ModuleSpec

        return ModuleSpec(name, self)  # type: ignore[arg-type]

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = builtins  # not our own copy, which no mock reaches
        exec(self.code, vars(module))

    def get_code(self, name: str) -> CodeType:
        return self.code


class Submission:
    def __init__(
        self,
        code: CodeType,
        folder: str,
        compat: Any,
        helpers: dict[str, Any],
        project: Project | None,
    ) -> None:
        """`helpers` are names that every step can use."""
        self._code, self._file = code, f"{folder}/{FILENAME}"
        self._compat, self._helpers = compat, helpers
        self._builtins = dict(vars(builtins))
        self._builtin_values = list(self._builtins.values())
        self._hideable = frozenset(name for name in self._builtins if not name.startswith("__"))
        self._main = sys.modules["__main__"]
        self._slow_loads = 0
        self._seems_slow = True
        self._snapshot: Snapshot | None = None
        self._project = project
        self._may_snapshot = not compat.load_output_counts and project is None
        self._has_loaded = False
        self._sleepless_thread: int | None = None
        """The thread in which `time.sleep` returns at once, while it imports the file again."""
        self.module: ModuleType | None = None
        self.scope: dict[str, Any] = {}
        self.setup_globals: dict[str, Any] = {}
        """What the scenario's set-up code has defined."""
        self.reloading = False
        """Whether the next import keeps the globals of the last."""
        self._importer = _Importer(code, compat.module_name)
        sys.meta_path.append(self._importer)
        time.sleep = self._sleep  # type: ignore[assignment]

    def replace_code(self, code: CodeType) -> None:
        """From the next import on. Nothing of an earlier one is kept for later."""
        self._code = self._importer.code = code
        self._may_snapshot = False

    def forget(self) -> None:
        """Undo what the last scenario did to the interpreter, as far as students tend to."""
        if list(vars(builtins).values()) != self._builtin_values:  # quicker than the whole dict
            vars(builtins).clear()
            vars(builtins).update(self._builtins)
        self.scope = {}
        if self._snapshot is None:
            self._drop_module()
        if self._project:
            self._project.forget()
        sys.modules["__main__"] = self._main
        sys.setrecursionlimit(_RECURSION_LIMIT)
        sys.argv = [FILENAME]

    def load(self, *, reusable: bool) -> None:
        """Import it. The result is `reusable` if no set-up code or files came before it."""
        reusable = reusable and not self.reloading
        if reusable and self.module and self._snapshot and self._snapshot.is_intact():
            self._restore(self._snapshot)
            return
        if self._snapshot and not self.reloading:
            self._drop_module()
        # The CPU's clock takes a system call, so it is read only once a load has seemed slow.
        cpu = process_time() if self._seems_slow else None
        wall = monotonic()
        # Sleeping on top of the file is done once, so that it still meets the time limit.
        if self._has_loaded:
            self._sleepless_thread = get_ident()
        try:
            self._execute(self._compat.module_name)
        finally:
            self._sleepless_thread = None
        self._has_loaded = True
        self._seems_slow = self._may_snapshot and monotonic() - wall > _SLOW_LOAD
        if reusable and self._seems_slow and cpu is not None and process_time() - cpu > _SLOW_LOAD:
            self._slow_loads += 1
        else:
            self._slow_loads = 0
        if self._slow_loads == _SLOW_LOADS_IN_A_ROW:
            self._take_snapshot()

    def run_as_program(self) -> None:
        if self._project and not self.reloading:
            self._project.forget()  # each run of a program is a new process at home
        try:
            self._execute(self._compat.program_name)
        finally:
            surroundings.end_program()

    def _sleep(self, seconds: float, /) -> None:
        if get_ident() != self._sleepless_thread:
            sleep(seconds)

    def _take_snapshot(self) -> None:
        self._slow_loads = 0
        variables = {name: v for name, v in vars(self.module).items() if name not in self._helpers}
        try:
            self._snapshot = Snapshot(self._code, self._compat.module_name, variables)
        except Exception:  # hidden state, or no memory for the copy
            self._may_snapshot = False

    def _restore(self, snapshot: Snapshot) -> None:
        assert self.module
        vars(self.module).clear()
        vars(self.module).update(snapshot.variables)
        sys.modules[self._compat.module_name] = self.module
        self._enter_scope()

    def _drop_module(self) -> None:
        if self.module:
            vars(self.module).clear()  # frees its memory now, cycles and all
        self.module = self._snapshot = None

    def _execute(self, name: str) -> None:
        self._snapshot = None
        if self.module is None or not self.reloading:
            self.module = type(sys)(name)
        sys.modules[name] = self.module
        vars(self.module).update(__file__=self._file, __builtins__=builtins)
        if self._project:
            self._project.adopt(self.module)
        try:
            exec(self._code, vars(self.module))
        finally:
            self._enter_scope()

    def _enter_scope(self) -> None:
        """Steps get a copy of the globals, so that a method cannot lean on a test's variable."""
        scope = vars(self.module)
        if not self._compat.shared_scope:
            scope = self.setup_globals | scope
            for name in self._hideable.intersection(scope):
                if not callable(scope[name]):
                    del scope[name]  # a student's `str = "abc"` is not the test's `str`
            scope["__builtins__"] = self._builtins
        scope.setdefault("submission", self.module)
        scope.update(self._helpers)
        self.scope = scope
