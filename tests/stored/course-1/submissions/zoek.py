def laatste(rij):
    return max(rij)
