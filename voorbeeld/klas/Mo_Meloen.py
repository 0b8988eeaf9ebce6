def aantal_geslaagd(scores):
    aantal = len(scores)
    for score in scores:
        if score < 10:
            aantal -= 1
    return aantal
