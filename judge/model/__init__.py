"""Frozen records that every other floor shares, and how two values are compared."""
