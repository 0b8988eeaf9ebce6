from teken import positief

assert positief(1)
