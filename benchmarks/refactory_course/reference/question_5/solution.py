import heapq


def top_k(numbers, k):
    return heapq.nlargest(k, numbers)
