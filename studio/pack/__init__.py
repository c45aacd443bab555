"""Packs as values, their limits, and the files they are read from."""
