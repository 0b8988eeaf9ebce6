"""What all pages share: the Jinja environment, the base style and the content security policy."""

from functools import cache
from hashlib import sha256
from os import PathLike

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2 import __version__ as jinja_version
from jinja2.bccache import Bucket

from judge.model.storage import cache_folder, store
from judge.report.failure_html import failure_html
from judge.report.styles import TEMPLATES, csp_hash, stylesheet

__all__ = ["csp_hash", "environment", "stylesheet"]


class _CompiledTemplates(BytecodeCache):
    """Compiling a template takes longer than grading a file."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return sha256(ascii((jinja_version, name, filename)).encode()).hexdigest()[:32]

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            bucket.bytecode_from_string((cache_folder() / "templates" / bucket.key).read_bytes())
        except Exception:  # absent or damaged: it is compiled again
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        store(cache_folder() / "templates" / bucket.key, bucket.bytecode_to_string())


@cache
def environment(*folders: str | PathLike[str]) -> Environment:
    """Finds templates in `folders` first, and then the shared `macros.html`."""
    jinja = Environment(
        loader=FileSystemLoader([*folders, TEMPLATES]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    jinja.globals.update(csp_hash=csp_hash, stylesheet=stylesheet, failure_html=failure_html)
    return jinja
