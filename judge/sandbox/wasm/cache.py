"""The image in the judge's cache. It is built on first use, once, however many processes ask."""

import hashlib
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from judge.errors import SandboxError
from judge.files.storage import cache_folder
from judge.messages import phrase

COMPILED = "python.cwasm"
ROOT = "root"
"""The folder that a guest sees as `/`. It holds only `python`, the standard library."""
SOURCES = Path(__file__).with_name("image")
_PACKAGES = ("componentize_py", "wasmtime")
_LONGEST_BUILD = 1800


def is_installed() -> bool:
    return all(map(find_spec, _PACKAGES))


def command(module: str, *arguments: str) -> list[str]:
    """Run `main` of a module of this package, in a process of its own."""
    root = str(Path(__file__).parents[3])
    start = (
        f"import sys; sys.path.insert(0, {root!a}); import judge; del sys.path[0]; "
        f"from judge.sandbox.wasm.{module} import main; main(*sys.argv[1:])"
    )
    return [sys.executable, "-P", "-X", "utf8", "-c", start, *arguments]


def built_image() -> Path:
    if not is_installed():
        raise SandboxError(phrase("sandbox.needs_wasm", install=phrase("sandbox.install_wasm")))
    folder = (cache_folder() / "wasm" / _key()).absolute()
    if not folder.is_dir():
        _build_once(folder)
    return folder


def _key() -> str:
    digest = hashlib.sha256(sys.platform.encode())
    for name in ("app.py", "guest.wit", "native.wat"):
        digest.update((SOURCES / name).read_bytes())
    for package in _PACKAGES:
        spec = find_spec(package)
        assert spec and spec.origin
        # The names give the versions. `importlib.metadata` takes longer to import than a grading.
        names = os.listdir(Path(spec.origin).parents[1])
        digest.update(ascii(sorted(name for name in names if name.startswith(package))).encode())
    return digest.hexdigest()[:16]


def _build_once(folder: Path) -> None:
    import shutil
    import sqlite3
    from contextlib import closing

    partial = folder.with_suffix(".partial")
    try:
        cache_folder().mkdir(0o700, parents=True, exist_ok=True)
        folder.parent.mkdir(0o700, exist_ok=True)
        # SQLite's lock works on every system, and is lifted however its holder dies.
        with closing(sqlite3.connect(folder.with_name("lock"), timeout=_LONGEST_BUILD)) as lock:
            lock.execute("begin exclusive")
            if folder.is_dir():
                return
            shutil.rmtree(partial, ignore_errors=True)  # of a build that was interrupted
            _build(partial)
            partial.rename(folder)
    except (OSError, sqlite3.Error) as error:
        raise SandboxError(
            phrase("sandbox.cannot_build_in", parent=folder.parent, error=error)
        ) from error


def _build(folder: Path) -> None:
    print(phrase("sandbox.building"), file=sys.stderr)
    folder.mkdir()
    done = subprocess.run(
        command("build", str(folder)), stdin=subprocess.DEVNULL, capture_output=True, check=False
    )
    if done.returncode:
        reason = done.stderr.decode("utf-8", "replace").strip()[-1000:]
        raise SandboxError(phrase("sandbox.cannot_build", reason=reason or done.returncode))
