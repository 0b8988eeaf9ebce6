from teken import positief

assert not positief(0)
