"""sampling_pyagrum.py NETWORK EVIDENCE SAMPLES -> pyAgrum's WeightedSampling as one JSON line, on one thread.

EVIDENCE is JSON. Gives the median milliseconds of a run, its samples, and its marginals.
"""

import json
import statistics
import sys
import time

import pyagrum as gum

RUNS = 5


def run(bn, evidence, samples):
    start = time.perf_counter()
    engine = gum.WeightedSampling(bn)
    engine.setEvidence(evidence)
    # Only the count may stop it, and it should look at its other rules as seldom as it can.
    engine.setMaxIter(samples - 1)
    engine.setPeriodSize(samples)
    engine.setEpsilon(0)
    engine.setMinEpsilonRate(0)
    engine.setMaxTime(3600)
    engine.makeInference()
    marginals = {
        name: dict(zip(bn.variable(name).labels(), engine.posterior(name).tolist())) for name in bn.names()
    }
    return 1e3 * (time.perf_counter() - start), engine.nbrIterations(), marginals


def main():
    gum.setNumberOfThreads(1)
    bn = gum.loadBN(sys.argv[1])
    runs = [run(bn, json.loads(sys.argv[2]), int(sys.argv[3])) for _ in range(RUNS)]
    ms = statistics.median(each[0] for each in runs)
    print(json.dumps({"ms": ms, "samples": runs[0][1], "marginals": runs[0][2]}))


main()
