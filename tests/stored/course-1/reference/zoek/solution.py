def laatste(rij):
    return rij[-1]
