def top_k(numbers, k):
    return sorted(numbers, reverse=True)[:k]
