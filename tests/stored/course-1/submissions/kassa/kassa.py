from prijzen import brood


def totaal(aantal):
    return aantal * brood()
