"""Alembic's entry point. `studio.storage.migrate` supplies the connection and its transaction."""

from alembic import context

from studio.storage.rows import Row

context.configure(
    connection=context.config.attributes["connection"], target_metadata=Row.metadata, render_as_batch=True
)
context.run_migrations()
