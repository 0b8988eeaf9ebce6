def aantal_geslaagd(scores):
    teller = 0
    for score in scores:
        if score > 10:
            teller += 1
    return teller
