"""Each module lists its click commands in `COMMANDS`. The app registers every module here."""
