"""Grading many submissions: on the cores of this machine, or on other machines."""
