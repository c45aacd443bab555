"""Our own drawings of the 52 playing cards and their back."""
