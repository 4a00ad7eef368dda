// large_network.ts NAME: all of one network's queries, in a process of its own so that its memory can be read.
import { checkAnswer, sample } from "./corpus.js";
import { coldMs } from "./measure.js";

const { bytes, queries } = sample(process.argv[2]);
let error = 0;
const times = queries.map((query) =>
  coldMs(
    bytes,
    (network) => network.posterior({ evidence: query.evidence }),
    (result) => (error = Math.max(error, checkAnswer(result, query))),
  ),
);
console.log(JSON.stringify({ times, error, megabytes: process.resourceUsage().maxRSS / 1024 }));
