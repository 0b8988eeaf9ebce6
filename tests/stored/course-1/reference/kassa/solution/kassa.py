from prijzen import BROOD


def totaal(aantal):
    return aantal * BROOD
