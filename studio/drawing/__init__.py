"""The kit that draws people: the bundled casts, and those whom authors and guests make."""
