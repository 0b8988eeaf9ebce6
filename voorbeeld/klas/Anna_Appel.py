def aantal_geslaagd(scores):
    return len([score for score in scores if score >= 10])
