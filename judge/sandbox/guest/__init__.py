"""The other side of the sandbox: standard library only, and slow imports avoided.

    runner.py        runs the scenarios; start here
    wire.py          jobs in, replies out
    submission.py    the student's file as a module, which `snapshot.py` may spare a reload
    project.py       the other files of a project, and the cells of a notebook
    candidates.py    edited versions of it, for the search for a repair
    splicing.py      compiling only the function that such an edit changes
    preloading.py    library modules that a warden keeps imported
    stepping.py      recording a scenario line by line; the host sends it along when it is needed
    streams.py       stdin, stdout and stderr
    folder.py        the scratch folder
    surroundings.py  the rest of what a program expects of Python
    pictures/        describing what turtle and matplotlib have drawn
    extras/          what only some scenarios need: a dialogue, fixed chance, counting steps
    values/          describing a value; `tracebacks.py` does so for an exception
    linux/           the entry of the kernel's sandbox
    plain.py         the entry without confinement

It is imported as the top-level package `guest`, so its imports are relative. Student code shares
its process and can change it; nothing here is trusted once that code has run.

A module that runs beside student code binds its own copy of `__builtins__`, so that a submission
which replaces `len` or `print` does not break the runner.
"""
