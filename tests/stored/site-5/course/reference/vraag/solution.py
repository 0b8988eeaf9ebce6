def dubbel(x):
    return 2 * x
