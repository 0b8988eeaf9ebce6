def aantal_geslaagd(scores):
    aantal = 0
    for score in scores:
        if score >= 10:
            aantal += 1
    return aantal
