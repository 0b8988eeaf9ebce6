"""What the readers of TESTed's YAML and JSON suites do alike."""

from abc import ABC, abstractmethod

from judge.formats.dodona.documents import Part
from judge.formats.dodona.resources import Resources, relative_path
from judge.formats.dodona.tested import terms
from judge.formats.dodona.tested.lowering import Lowering, Test


class SuiteReader(ABC):
    """A file in a suite has its content written there, or in a file of `evaluation/`."""

    def __init__(self, root: Part, resources: Resources) -> None:
        namespace = terms.identifier(root.get("namespace", str, "") or "submission", root.error)
        self._root, self._resources = root, resources
        self._lowering = Lowering(root.file, resources, namespace)

    @abstractmethod
    def _source(self, file: Part) -> str | None:
        """The file in `evaluation/` that holds the content, if there is one."""

    @abstractmethod
    def _written(self, file: Part) -> str:
        """The content of a file without a source."""

    def _content(self, file: Part) -> str:
        if (source := self._source(file)) is not None:
            return self._resources.text(source, file.error)
        return self._written(file)

    def _file_input(self, test: Test, file: Part) -> None:
        source = self._source(file)
        path, refuse = file.get("path", str, ""), test.at.error
        if not path or source == path:  # it only links to a file of `workdir/`
            return
        content = self._resources.data(source, file.error) if source else self._content(file)
        test.files |= self._resources.input_file(relative_path(path, refuse), content, refuse)
