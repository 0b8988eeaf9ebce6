import ast

import pytest

from tests.helpers import ROOT

PACKAGE = ROOT / "judge"


@pytest.fixture(scope="package")
def modules():
    """Without the code that runs in the sandbox, which has no catalogue."""
    files = [file for file in PACKAGE.rglob("*.py") if not {"guest", "harness"} & {*file.parts}]
    return {
        file.relative_to(PACKAGE).as_posix(): ast.parse(file.read_text("utf-8")) for file in files
    }


@pytest.fixture(scope="package")
def calls(modules):
    """Each with its file, and the last part of the name that it calls."""
    return [
        (file, getattr(node.func, "id", None) or getattr(node.func, "attr", None), node)
        for file, tree in modules.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
    ]
