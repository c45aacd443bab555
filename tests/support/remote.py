"""A client for a real server on loopback, which the crash script uses too."""

from scripts.remote import Remote

__all__ = ["Remote"]
