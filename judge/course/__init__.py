"""Reading a course's files into an Exercise."""
