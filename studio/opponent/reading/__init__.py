"""Turns a typed question or a card's text into a `Meaning`."""
