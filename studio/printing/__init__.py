"""Print and play: what is in the kit, and where each card goes on the paper. No I/O."""
