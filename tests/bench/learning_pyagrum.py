"""learning_pyagrum.py TABLE FROM TO ... -> pyAgrum's times and graphs as one JSON line, on one thread.

Each time is the median of five runs, in milliseconds, without reading. The pairs are the graph to fit.
"""

import json
import statistics
import sys
import time

import pyagrum as gum

RUNS = 5


def measure(table, job):
    times = []
    for _ in range(RUNS):
        # A learner reads the table when it is made, and a new one remembers no score.
        learner = gum.BNLearner(table)
        learner.setNumberOfThreads(1)
        start = time.perf_counter()
        result = job(learner)
        times.append(1e3 * (time.perf_counter() - start))
    edges = [[learner.nameFromId(end) for end in arc] for arc in result.arcs()]
    return {"ms": statistics.median(times), "edges": edges}


def climb(learner):
    learner.useGreedyHillClimbing()
    learner.useScoreBIC()
    learner.useNoPrior()
    return learner.learnDAG()


def fit(learner, ends):
    dag = gum.DAG()
    dag.addNodes(learner.nbCols())
    for tail, head in zip(ends[::2], ends[1::2]):
        dag.addArc(learner.idFromName(tail), learner.idFromName(head))
    # Without a prior it refuses a table with a row that the data never show.
    learner.useSmoothingPrior(1e-9)
    return learner.learnParameters(dag, False)


def main():
    gum.setNumberOfThreads(1)
    table, ends = sys.argv[1], sys.argv[2:]
    fitted = measure(table, lambda learner: fit(learner, ends))
    print(json.dumps({"hill-climbing": measure(table, climb), "fit": fitted}))


main()
