def aantal_geslaagd(scores):
    geslaagd = []
    for punt in scores:
        if punt > 9:
            geslaagd.append(punt)
    return len(geslaagd)
