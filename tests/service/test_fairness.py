from judge.service.queue.fairness import FairQueue, RateLimit


def filled(*lanes_and_counts):
    queue = FairQueue()
    for lane, count in lanes_and_counts:
        for number in range(count):
            queue.put(lane, (lane, number))
    return queue


def serve(queue, count, slow=()):
    served = []
    for _ in range(count):
        served.append(item := queue.take())
        queue.done(item[0], 10 if item[0] in slow else 0.125, fast=item[0] not in slow)
    return served


def test_time_is_shared_rather_than_turns():
    flood, student = ("flood",), ("student",)
    served = serve(filled((flood, 50), (student, 50)), 52, slow=[flood])
    assert served == [(flood, 0), *((student, number) for number in range(50)), (flood, 1)]


def test_a_latecomer_has_saved_up_nothing():
    queue = filled((("early",), 100))
    serve(queue, 50)
    for number in range(50):
        queue.put(("late",), (("late",), number))
    assert 4 <= sum(lane == ("early",) for lane, _ in serve(queue, 10)) <= 5


def test_many_cookies_at_one_address_share_its_turn():
    queue = filled(*((("a", str(cookie)), 1) for cookie in range(50)), (("b", "x"), 5))
    assert sum(lane[0] == "b" for lane, _ in serve(queue, 10)) == 5


def test_the_last_worker_is_not_for_a_second_slow_job():
    queue = filled((("flood",), 5))
    assert queue.take(last_worker=True) == (("flood",), 0)
    assert queue.take(last_worker=True) is None
    queue.done(("flood",), 0.1, fast=True)
    assert queue.take(last_worker=True)
    assert queue.take(last_worker=True)


def test_without_cookies_a_newcomer_passes_a_slow_flood_at_its_own_address():
    shared = ("address", "")
    queue = filled((shared, 50))
    serve(queue, 3, slow=[shared])
    queue.put(shared, (shared, "newcomer"))
    assert (shared, "newcomer") in serve(queue, 2, slow=[shared])


def test_an_allowance_refills_per_sender():
    now = [0.0]
    limit = RateLimit(2, 0.5, lambda: now[0])
    assert [limit.spend("a") for _ in range(3)] == [0, 0, 2]
    assert limit.spend("b") == 0
    now[0] = 1000
    assert [limit.spend("a") for _ in range(3)] == [0, 0, 2]
