"""From an exercise and its reference to a Plan, and back to Hypothesis to shrink a failure."""
