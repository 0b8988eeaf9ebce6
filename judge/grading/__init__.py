"""Running a submission against a plan, and turning what happened into a Result."""
