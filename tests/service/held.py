"""A site in the tests' own process, whose real workers get a job only when the test says so."""

import contextlib
import threading
from concurrent.futures import Future
from unittest import mock

from judge.service import server
from judge.service.options import Options
from judge.service.site import open_site
from tests.service.site import Site, eventually


class HeldPool:
    """It passes verdicts on at once, unless told otherwise, and holds explanations."""

    def __init__(self, workers, size):
        self._workers, self.size = workers, size
        self.jobs, self.held = [], []
        self.holds = lambda job: not job.quick
        self.rewrite = lambda job: job

    def submit(self, job):
        self.jobs.append(job)
        if not self.holds(job):
            return self._workers.submit(self.rewrite(job))
        self.held.append((job, future := Future()))
        return future

    def close(self):
        self.held.clear()

    def next_held(self):
        return eventually(lambda: self.held)[0][0]

    def release(self, change=lambda graded: graded):
        """Does the job that was held longest, and gives it."""
        job, future = eventually(lambda: self.held).pop(0)
        try:
            future.set_result(change(self._workers.submit(job).result()))
        except Exception as error:
            future.set_exception(error)
        return job


class HeldSite(Site):
    def __init__(self, course, folder, workers, *, size=2, **options):
        super().__init__(course, folder)
        self.pool = HeldPool(workers, size)
        self._settings = Options(course, self.data, port=0, **options)

    def open(self):
        self._parts = contextlib.ExitStack()
        listener = self._parts.enter_context(server._listen(self._settings))
        with mock.patch("judge.service.site._pool", return_value=self.pool):
            self.inside = self._parts.enter_context(open_site(self._settings))
        self._server = server._Server(self.inside)
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        return self

    def stop(self):
        self._server.should_exit = True
        self._thread.join()
        self._parts.close()
