"""The kinds of exercise that `judge new --kind` starts from.

A kind is a name here, a line under `[kind]` in `messages/terminal/`, and a folder in `templates/`.
Each `NAME.jinja` in that folder becomes the file NAME: `solution.py` and all under `reference/` go
with the reference, and the rest goes in the exercise's folder.
"""

KINDS = (
    *("function", "program", "suite", "student-tests", "project", "partial", "state"),
    *("turtle", "figure", "starter", "dialogue", "chance", "efficiency", "notebook"),
)
