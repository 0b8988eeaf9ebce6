"""From a learning platform's download to each student's files.

There are three steps: `source.archive` lists the files in a zip or folder, `layouts` sorts them by
student, and `choosing` picks each student's file for an exercise. Only the second step knows about
platforms. A download with a folder or a file per student needs no code: `levels` finds the names.

To add a platform that writes the student's name, a number or a time into its file names:

1. In `names.py`, add it to `Platform`, write a function like `_canvas` that turns one name into
   a `PlatformName`, and call it from `parse_name`. The first that fits wins, so put a loose
   pattern last. If the platform names folders too, add it to `NAMES_FOLDERS`.
2. If teachers can upload a zip of feedback to it, set `PlatformName.prefix` to how such a file's
   name must start, and add the platform to `TAKES_FEEDBACK_ZIP`.
3. If its gradebook has a column with the number that is in the names, teach `_platform_column` in
   `gradebook/matching.py` to find it.
4. Add a sample download to `tests/classroom/test_platforms.py`, and describe it in
   `docs/teacher/grading-a-class.md`.

A platform that lists its files in a table instead follows Dodona: see `add_listed` in `layouts.py`.
"""
