"""Seats, matches and the runner that keeps them moving."""
