"""The upload site and its store."""
