"""Describes a drawn face as things, in the terms that questions are read into."""
