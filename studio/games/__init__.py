"""The rules of both games as pure state machines: no I/O and no clock."""
