"""For whoever writes exercises: start a course, check it, and measure its tests."""
