"""A pack's cards and faces as a workbook, and what an edited one would change."""
