"""Print and play: what is in the kit, where each card goes, how it looks, and the PDF of it all."""
