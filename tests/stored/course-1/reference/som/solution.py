def som(n):
    return n * (n + 1) // 2
