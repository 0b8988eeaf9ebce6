"""What `judge grade` does to start sooner. A grading takes about as long as its imports."""

import sys


def import_msgspec() -> None:
    """Without `typing_extensions`, which msgspec tries first and needs only before Python 3.11.

    Where that is installed, it brings in `inspect` and `ast`: a sixth of a whole grading.
    """
    if "typing_extensions" in sys.modules:
        return
    sys.modules["typing_extensions"] = None  # type: ignore[assignment]
    try:
        import msgspec  # noqa: F401
    finally:
        del sys.modules["typing_extensions"]
