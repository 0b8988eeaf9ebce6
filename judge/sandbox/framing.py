"""A message to a guest, as `guest.wire.receive` reads it."""

import marshal


def framed(message: object) -> bytes:
    data = marshal.dumps(message)  # type: ignore[arg-type]
    return len(data).to_bytes(8, "little") + data
