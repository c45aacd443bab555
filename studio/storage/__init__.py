"""The database and the image store."""
