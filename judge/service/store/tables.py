"""The tables of the store. A change here needs a new file in `migrations/versions`.

Times are seconds since 1970. Tokens are stored only as their SHA-256.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

settings = Table(
    "settings",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),  # student, visitor, teacher or assistant
    Column("name", Text, nullable=False),
    Column("student_id", Text, nullable=False),
    Column("email", Text, nullable=False),
    Column("listed", Boolean, nullable=False),  # on the roster as it is now
    Column("link", Text),
    Index("people_by_link", "link", unique=True),
    Index("people_by_kind", "kind", "id"),
)

# What a person is known by: `login:` and an identifier, or `visitor:` and a cookie's hash.
aliases = Table(
    "aliases",
    metadata,
    Column("alias", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),
)

# A student is in the classes that the roster names; an assistant sees those of their own.
memberships = Table(
    "memberships",
    metadata,
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("class_name", Text, primary_key=True),
    Index("memberships_by_class", "class_name", "person"),
)

extensions = Table(
    "extensions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person", ForeignKey("people.id")),
    Column("class_name", Text),
    Column("series", Text),
    Column("exercise", Text),
    Column("deadline", Double),
    Column("starts", Double),
    Column("minutes", Integer, nullable=False),
    Column("author", ForeignKey("people.id"), nullable=False),
    Index("extensions_by_person", "person"),
)

exam_releases = Table(
    "exam_releases",
    metadata,
    Column("series", Text, primary_key=True),
    Column("released", Double, nullable=False),
    Column("author", ForeignKey("people.id"), nullable=False),
)

sessions = Table(
    "sessions",
    metadata,
    Column("token", Text, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),
    Column("expires", Double, nullable=False),
    Index("sessions_by_person", "person"),
)

submissions = Table(
    "submissions",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("id", Text, nullable=False),  # in its address, and not to be guessed
    Column("person", ForeignKey("people.id"), nullable=False),
    Column("exercise", Text, nullable=False),
    Column("received", Double, nullable=False),
    Column("name", Text, nullable=False),
    # A copy of what lists need from its newest result. Empty until there is one.
    Column("grading", Integer),
    Column("version", Text),
    Column("status", Text),
    Column("score", Double),
    Column("max_score", Double),
    Index("submissions_by_id", "id", unique=True),
    Index("submissions_by_person", "person", "exercise", "received"),
)

files = Table(
    "files",
    metadata,
    Column("submission", ForeignKey("submissions.number"), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

# One row per person and exercise, so that no page has to go through all submissions.
standings = Table(
    "standings",
    metadata,
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("exercise", Text, primary_key=True),
    Column("attempts", Integer, nullable=False),
    Index("standings_by_exercise", "exercise", "person"),
)

# Those that are not finished are the queue.
gradings = Table(
    "gradings",
    metadata,
    Column("number", Integer, primary_key=True),
    Column("submission", ForeignKey("submissions.number"), nullable=False),
    Column("finished", Double),
    Index("gradings_by_submission", "submission", "finished"),
    Index(
        "gradings_waiting",
        "submission",
        unique=True,
        sqlite_where=text("finished IS NULL"),
        postgresql_where=text("finished IS NULL"),
    ),
)

# Both values are JSON with a version of its own, compressed with zlib, and for staff only.
results = Table(
    "results",
    metadata,
    Column("grading", ForeignKey("gradings.number"), primary_key=True),
    Column("summary", LargeBinary, nullable=False),
    Column("result", LargeBinary, nullable=False),
)

# The results that have only their verdict. Those that are `owed` are the queue of explanations.
unexplained = Table(
    "unexplained",
    metadata,
    Column("grading", ForeignKey("gradings.number"), primary_key=True),
    Column("digest", Text, nullable=False),
    Column("owed", Boolean, nullable=False),
    Index("unexplained_by_digest", "digest"),
)

lti_courses = Table(
    "lti_courses",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("platform", Text, nullable=False),  # its issuer and our client id there
    Column("context", Text, nullable=False),  # the platform's id of the course
    Column("title", Text, nullable=False),
    Column("members_url", Text, nullable=False),
)

lti_members = Table(
    "lti_members",
    metadata,
    Column("course", ForeignKey("lti_courses.id"), primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("user_id", Text, nullable=False),
)

lti_links = Table(
    "lti_links",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("course", ForeignKey("lti_courses.id"), nullable=False),
    Column("line_item", Text, nullable=False),
    Column("kind", Text, nullable=False),  # series or exercise
    Column("name", Text, nullable=False),
)

# What the platform has last accepted.
lti_scores = Table(
    "lti_scores",
    metadata,
    Column("link", ForeignKey("lti_links.id"), primary_key=True),
    Column("person", ForeignKey("people.id"), primary_key=True),
    Column("score", Double, nullable=False),
    Column("maximum", Double, nullable=False),
)

# `mark` is JSON: the rubric's points and the override.
marks = Table(
    "marks",
    metadata,
    Column("submission", ForeignKey("submissions.number"), primary_key=True),
    Column("exercise", Text, nullable=False),
    Column("mark", Text, nullable=False),
    Index("marks_by_exercise", "exercise"),
)

comments = Table(
    "comments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("submission", ForeignKey("submissions.number"), nullable=False),
    Column("line", Integer, nullable=False),
    Column("code", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("author", ForeignKey("people.id"), nullable=False),
    Index("comments_by_submission", "submission"),
)

reusable_comments = Table(
    "reusable_comments",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exercise", Text, nullable=False),
    Column("text", Text, nullable=False),
)

mark_releases = Table("mark_releases", metadata, Column("exercise", Text, primary_key=True))

# Rows only get added.
mark_log = Table(
    "mark_log",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("exercise", Text, nullable=False),
    Column("submission", ForeignKey("submissions.number")),
    Column("author", ForeignKey("people.id"), nullable=False),
    Column("time", Double, nullable=False),
    Column("action", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("before", Double),
    Column("after", Double),
    Index("mark_log_by_exercise", "exercise", "id"),
)
