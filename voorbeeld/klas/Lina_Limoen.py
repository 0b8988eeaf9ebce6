def aantal_geslaagd(lijst):
    return sum(1 for punt in lijst if punt > 10)
