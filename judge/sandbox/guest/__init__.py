"""The other side of the sandbox: standard library only, and slow imports avoided.

It is imported as the top-level package `guest`, so its imports are relative. Student code shares
its process and can change it; nothing here is trusted once that code has run.

A module that runs beside student code binds its own copy of `__builtins__`, so that a submission
which replaces `len` or `print` does not break the runner.
"""
