def aantal_geslaagd(scores):
    aantal = 0
    for i in range(len(scores) - 1):
        if scores[i] >= 10:
            aantal += 1
    return aantal
