"""Content Studio: make and play Snap Judgments packs."""
