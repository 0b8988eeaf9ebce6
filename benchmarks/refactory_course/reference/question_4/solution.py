import heapq


def sort_age(people):
    return heapq.nlargest(len(people), people, key=lambda person: person[1])
