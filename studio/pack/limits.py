"""Every limit, defined once."""

MB = 1024 * 1024

MIN_FACES = 16
MIN_CARDS = 20
MAX_FACES = 1_000
MAX_FACE_PHOTOS = 5_000
MAX_CARDS = 5_000
MAX_PACK_BYTES = 500 * MB

MAX_CARD_CHARS = 200
MAX_NAME_CHARS = 80
MAX_BIO_CHARS = 300
MAX_DESCRIPTION_CHARS = 1_000
MAX_TAG_CHARS = 40
MAX_TAGS = 200
MAX_ID_CHARS = 100
MAX_VERSION_CHARS = 40
MAX_LICENCE_CHARS = 200
MAX_COVER_FACES = 6

MIN_SIDE_PERCENT = 30
"""A card is even when it fits at least this much of the faces, and misses at least as much."""
MIN_FAIR_PERCENT = 15
"""The same for a fair card: one that is worth its turn, though an even one tells more."""
MIN_EVIDENCE_PERCENT = 75
"""A card is judged once this much of the faces are known, and a face once this much of those cards are."""

MAX_PHOTO_BYTES = 100 * MB
MAX_PHOTO_ZIP_BYTES = 4_000 * MB
MAX_JPEG_PIXELS = 210_000_000
MAX_OTHER_PIXELS = 110_000_000
MAX_CARD_LIST_BYTES = 10 * MB
MAX_CHAT_EXPORT_BYTES = 100 * MB
MAX_CHAT_ZIP_BYTES = 4_000 * MB

TILE_PIXELS = 512
