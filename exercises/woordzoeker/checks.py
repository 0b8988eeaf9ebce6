def spelt(rooster, rijen):
    """The statement leaves the type free: rows of any kind, one flat sequence, or a dictionary."""
    if isinstance(rooster, dict):
        rooster = [rooster[plaats] for plaats in sorted(rooster)]
    if isinstance(rooster, str) and "\n" in rooster:
        rooster = rooster.splitlines()
    if not isinstance(rooster, (list, tuple, str)):
        return False
    delen = ["".join(deel.values() if isinstance(deel, dict) else deel) for deel in rooster]
    return delen == rijen or list(rooster) == list("".join(rijen))
