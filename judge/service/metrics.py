"""What Prometheus can read. No label names a person or an exercise."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self.uploads = self._counter("uploads", "Uploads that were stored.")
        self.results = self._counter("results", "Results that were stored.", "status")
        self.explanations = self._counter("explanations", "Explanations that ended.", "outcome")
        self.responses = self._counter("responses", "HTTP responses.", "code")
        self.grading = self._histogram("grading", "Time of a verdict at a worker.")
        self.turnaround = self._histogram("turnaround", "From an upload to its first result.")
        self.waiting = self._gauge("queue_waiting", "Gradings that wait.")
        self.running = self._gauge("queue_running", "Gradings at a worker.")
        self.unexplained = self._gauge("explanations_owed", "Explanations that wait or run.")
        self.workers = self._gauge("workers", "How many gradings can run at once.")
        self.broken = self._gauge("exercises_broken", "Exercises with a fault.")
        self.writable = self._gauge("store_writable", "1 unless the last write failed.")

    def _counter(self, name: str, about: str, *labels: str) -> Counter:
        return Counter(f"judge_{name}", about, labels, registry=self.registry)

    def _histogram(self, name: str, about: str) -> Histogram:
        return Histogram(f"judge_{name}_seconds", about, buckets=_SECONDS, registry=self.registry)

    def _gauge(self, name: str, about: str) -> Gauge:
        return Gauge(f"judge_{name}", about, registry=self.registry)
