"""Guests build the pack: the link, what guests send through it, and the owner's tray."""
