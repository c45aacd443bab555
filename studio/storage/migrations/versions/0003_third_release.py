"""What the third release stores."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for name in ("author", "version", "licence"):
        op.add_column("packs", sa.Column(name, sa.Text(), nullable=False, server_default=""))
    op.add_column("packs", sa.Column("cover", sa.JSON(), nullable=False, server_default="[]"))
