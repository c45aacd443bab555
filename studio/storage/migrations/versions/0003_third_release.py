"""What the third release stores."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("edits", sa.Column("sending", sa.JSON(none_as_null=True), nullable=True))
    for name in ("author", "version", "licence"):
        op.add_column("packs", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("packs", sa.Column("cover", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("packs", sa.Column("printed_words", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("faces", sa.Column("renewed_at", sa.Double(), nullable=True))
    op.add_column("cards", sa.Column("fitted_text", sa.Text(), nullable=True))
    op.add_column("cards", sa.Column("in_doubt", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("faces", sa.Column("drawing", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("contributions", sa.Column("drawing", sa.JSON(none_as_null=True), nullable=True))
