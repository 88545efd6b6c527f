"""paper-1 as a plain SimPy model. Prints its best time, batches and mean delay as JSON."""

import json
import random
import sys
import time
from collections.abc import Iterator

import simpy

BI = 2.0
RATE = 0.5102
ROUNDS = 5

Process = Iterator[simpy.Event]


class Paper:
    def __init__(self) -> None:
        self.env = simpy.Environment()
        self.random = random.Random(3)
        self.queue = simpy.Store(self.env)
        self.workers = simpy.Resource(self.env, capacity=30)
        self.buffered = 0
        self.completed = 0
        self.delay = 0.0
        for process in (self.receiver, self.batch_generator, self.job_place):
            self.env.process(process())

    def receiver(self) -> Process:
        while True:
            yield self.env.timeout(self.random.expovariate(RATE))
            self.buffered += 1

    def batch_generator(self) -> Process:
        while True:
            yield self.env.timeout(BI)
            self.queue.put((self.env.now, self.buffered))
            self.buffered = 0

    def job_place(self) -> Process:
        while True:
            cut, records = yield self.queue.get()
            delay = self.env.now - cut
            for cost in (self.random.uniform(3.1, 3.4), 0.1) if records else (0.1,):
                with self.workers.request() as worker:
                    yield worker
                    yield self.env.timeout(cost)
            self.completed += 1
            self.delay += delay


def measure(duration: float) -> dict[str, float]:
    start = time.perf_counter()
    paper = Paper()
    paper.env.run(until=duration)
    seconds = time.perf_counter() - start
    return {"seconds": seconds, "batches": paper.completed, "meanDelay": paper.delay / paper.completed}


runs = [measure(float(sys.argv[1])) for _ in range(ROUNDS)]
print(json.dumps(min(runs, key=lambda run: run["seconds"])))
