"""Getting every student's files through a pool, and turning what comes back into rows."""

import hashlib
import queue
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future

from msgspec import Struct
from msgspec.structs import replace

from judge.classroom.batch.journal import Journal, conditions
from judge.classroom.batch.output import Output
from judge.classroom.downloads.choosing import Choice, Chooser, listed
from judge.classroom.downloads.handed_in import File
from judge.classroom.downloads.students import Student
from judge.classroom.downloads.targets import Target
from judge.classroom.gradebook.grades import Grade
from judge.classroom.results.rows import NO_CODE, Row, row_of
from judge.errors import JudgeError
from judge.messages import number, phrase
from judge.model.plan import Language
from judge.model.result import Message, Remark, Result
from judge.planning.first_release import still_holds
from judge.source.file_names import safe_name
from judge.workers.jobs import Graded, Job, Pool, Recipient, RefusedError
from judge.workers.reports import with_reports

REPORTS, STAFF = "reports", "staff"
_AHEAD = 4
"""Jobs per worker that are handed out at once: it never waits, and memory stays flat."""


class _Task(Struct):
    """One row in the making."""

    student: Student
    target: Target
    report: str
    choice: Choice
    graded: dict[int, Graded] = {}

    def recipient(self, file: File) -> Recipient:
        """For the report on this file."""
        remarks = []
        if unused := self.choice.beside(file):
            fields = {"file": file.name, "files": listed(unused)}
            remarks.append(Remark(Message("classroom.only_one_file", fields)))
        return Recipient(str(self.student), tuple(remarks))


class ClassGrader:
    """Grades every distinct file once, and gives the grades in the order of the class list.

    A file's key is its content and the conditions of grading. A key that is in the journal needs
    no job, and tasks with a key that is being graded wait for that one answer. Answers come in
    any order, so a finished grade is held back until those before it are done.
    """

    def __init__(
        self,
        pool: Pool,
        journal: Journal,
        output: Output,
        language: Language,
        *,
        confined: bool,
        quick: bool = False,
        keep_code: bool = False,
    ) -> None:
        self._pool, self._journal, self._output = pool, journal, output
        self._language, self._confined, self._quick = language, confined, quick
        self._keep_code = keep_code
        self._waiting: dict[bytes, list[tuple[_Task, int]]] = {}
        self._answers: queue.SimpleQueue[tuple[bytes, Future[Graded]]] = queue.SimpleQueue()
        self._finished: dict[str, Grade] = {}
        self._advance: Callable[[], None] = lambda: None
        self.jobs = 0
        """How many files were really graded."""

    def grade(
        self,
        students: Sequence[Student],
        targets: Sequence[Target],
        chooser: Chooser,
        advance: Callable[[], None],
    ) -> Iterator[Grade]:
        """By student and then by exercise, each as soon as those before it are done."""
        self._advance = advance
        digests = [
            conditions(target.plan, confined=self._confined, quick=self._quick)
            for target in targets
        ]
        leaves = list(_unique_names((target.name, "") for target in targets))
        order: deque[str] = deque()
        for student, own in zip(
            students, _unique_names((s.name, s.id) for s in students), strict=True
        ):
            choices = chooser.choose(student)
            for target, digest, leaf, choice in zip(targets, digests, leaves, choices, strict=True):
                report = f"{own}/{leaf}.html" if len(targets) > 1 else f"{own}.html"
                order.append(report)
                self._start(_Task(student, target, report, choice), digest)
            yield from self._done(order)
        while self._waiting:
            self._take_answer()
            yield from self._done(order)

    def _done(self, order: deque[str]) -> Iterator[Grade]:
        while order and order[0] in self._finished:
            yield self._finished.pop(order.popleft())

    def _start(self, task: _Task, digests: list[bytes]) -> None:
        files = task.choice.files
        if not files:
            self._finish(task)
        for at, file in enumerate(files):
            is_notebook = file.name.lower().endswith(".ipynb")  # all that a name says to a grader
            content = f"{file.sha256}{is_notebook}".encode()
            keys = [hashlib.sha256(digest + content).digest() for digest in digests]
            key = keys[0]
            if key in self._waiting:
                self._waiting[key].append((task, at))
            elif known := self._known(keys, task.target):
                current = replace(known, exercise_version=task.target.plan.version)
                self._deliver(task, at, Graded(current))
            else:
                self._waiting[key] = [(task, at)]
                self._submit(key, task, file)
            while len(self._waiting) > _AHEAD * self._pool.size or not self._answers.empty():
                self._take_answer()

    def _known(self, keys: list[bytes], target: Target) -> Result | None:
        known, plan = self._journal.get(keys), target.plan
        if known is None or known.exercise_version == plan.version:
            return known
        return known if still_holds(known, has_repeats=plan.has_repeats) else None

    def _submit(self, key: bytes, task: _Task, file: File) -> None:
        address, version = task.target.address, task.target.plan.version
        recipient, infer = task.recipient(file), task.target.infer
        job = Job(address, version, file.name, file.read(), self._language, recipient, infer=infer)
        job = replace(job, quick=self._quick)
        self._pool.submit(job).add_done_callback(lambda done: self._answers.put((key, done)))
        self.jobs += 1

    def _take_answer(self) -> None:
        key, future = self._answers.get()
        try:
            graded = future.result()
        except RefusedError as error:
            raise JudgeError(phrase("batch.stopped", error=error)) from None
        if graded.result.status != "internal_error":  # that one deserves another try
            self._journal.add(key, graded.result)
        for task, at in self._waiting.pop(key):
            self._deliver(task, at, graded)

    def _deliver(self, task: _Task, at: int, graded: Graded) -> None:
        task.graded[at] = graded
        if len(task.graded) == len(task.choice.files):
            self._finish(task)

    def _finish(self, task: _Task) -> None:
        student, choice = task.student, task.choice
        row = Row(student="", outline=task.target.outline)
        feedback, submission = "", None
        notes = choice.notes
        if choice.files:
            at = max(task.graded, key=lambda at: (_rank(task.graded[at]), -at))
            file, graded = choice.files[at], task.graded[at]
            self._write_reports(task, file, graded)
            feedback = file.upload.feedback
            if self._keep_code:
                submission = graded.result.submission
            row = replace(
                row_of(graded.result, fingerprint=graded.fingerprint),
                file=file.path,
                submitted=file.upload.attempt.submitted,
                late=file.upload.late,
                report=f"{REPORTS}/{task.report}",
            )
            notes = (*row.notes, *self._note_on_rivals(task), *_without_code(file, graded), *notes)
        flag = choice.flag
        if student.duplicates and choice.files:
            flag = "unclear"
            notes = (*notes, Message("classroom.doubles", {"names": ", ".join(student.duplicates)}))
        row = replace(
            row,
            student=student.name,
            student_id=student.id,
            full_name=student.full_name,
            attempts=choice.attempts,
            flag=flag,
            notes=notes,
        )
        self._finished[task.report] = Grade(student, row, feedback, submission)
        task.graded.clear()
        self._advance()

    def _note_on_rivals(self, task: _Task) -> Iterator[Message]:
        """The files that could equally be meant, with their scores."""
        files = task.choice.files
        orders = [file.upload.attempt.order for file in files]
        rivals = list(range(len(files)))
        if all(orders):
            rivals = [at for at in rivals if orders.count(orders[at]) > 1]
        if len(rivals) < 2:
            return
        names = [files[at].name for at in rivals]
        if len(set(names)) < len(names):
            names = [files[at].path for at in rivals]
        scored = []
        for at, name in zip(rivals, names, strict=True):
            score = task.graded[at].result.score
            shown = "–" if score is None else number(score, self._language)
            scored.append(f"{name} ({shown})")
        yield Message("classroom.rivals", {"files": ", ".join(scored)})

    def _write_reports(self, task: _Task, file: File, graded: Graded) -> None:
        result, recipient = graded.result, task.recipient(file)
        if graded.recipient != recipient or result.submission.name != file.name:
            # A copy's report must not carry the name of somebody else, or of their file.
            own = replace(result, submission=replace(result.submission, name=file.name[:255]))
            graded = with_reports(own, self._language, recipient)
        self._output.write(f"{REPORTS}/{task.report}", graded.student_report.encode())
        self._output.write(f"{STAFF}/{task.report}", graded.staff_report.encode())


def _without_code(file: File, graded: Graded) -> Iterator[Message]:
    """A Word file or a RAR scores zero, though a good solution may be inside."""
    if file.upload.entry.size and not graded.result.submission.source:
        yield Message(NO_CODE, {"file": file.name})
        problem = graded.result.problem
        if problem and problem.message.key == "problem.too_large":
            yield Message("classroom.past_limit", problem.message.fields)


def _rank(graded: Graded) -> tuple[int, float]:
    """A file without a score could be the best one, so only a correct one beats it."""
    result = graded.result
    return {"correct": 2, "internal_error": 1}.get(result.status, 0), result.score or 0.0


def _unique_names(names: Iterator[tuple[str, str]]) -> Iterator[str]:
    """Names for files, that differ on a disk that ignores case too. Each pair is a name, and
    an id to add where that name is not the only one."""
    pairs = [(safe_name(name), spare) for name, spare in names]
    counts = Counter(name.casefold() for name, _ in pairs)
    taken: set[str] = set()
    for base, spare in pairs:
        if spare and counts[base.casefold()] > 1:
            base += f" ({safe_name(spare)[:40]})"
        unique, tries = base, 1
        while unique.casefold() in taken:
            tries += 1
            unique = f"{base} ({tries})"
        taken.add(unique.casefold())
        yield unique
