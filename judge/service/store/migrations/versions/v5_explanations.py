"""The results that lack their full explanation. Every earlier result has it."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "unexplained",
        sa.Column("grading", sa.Integer, sa.ForeignKey("gradings.number"), primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("owed", sa.Boolean, nullable=False),
    )
    op.create_index("unexplained_by_digest", "unexplained", ["digest"])
