def search(x, seq):
    return sum(element < x for element in seq)
