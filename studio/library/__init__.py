"""The owner's packs and every operation on them."""
