"""Decoding photos, finding faces and cutting tiles. Bytes in, values out."""
