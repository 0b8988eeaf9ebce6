def aantal_geslaagd(scores):
    aantal = 0
    i = 0
    while i < len(scores):
        if scores[i] >= 10:
            aantal += 1
        i += 1
    return aantal
