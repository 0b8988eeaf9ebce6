def positief(n):
    return n > 0
