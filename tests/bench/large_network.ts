// large_network.ts NAME JOB: all of one network's queries, in a process of its own so that its memory can be read.
import { checkAnswer, type Query, sample } from "./corpus.js";
import { bayesball, coldMs } from "./measure.js";
import { checkExplanation, tablesOf } from "./tables.js";

const [name, job] = process.argv.slice(2);
const { bytes, queries } = sample(name);
let error = 0;

const posteriorMs = (query: Query) =>
  coldMs(
    bytes,
    (network) => network.posterior({ evidence: query.evidence }),
    (result) => (error = Math.max(error, checkAnswer(result, query))),
  );

function explanationMs(query: Query): number {
  const parsed = bayesball.parse(bytes);
  const tables = tablesOf(parsed);
  parsed.dispose();
  return coldMs(
    bytes,
    (network) => network.mostProbable({ evidence: query.evidence }),
    (result) => (error = Math.max(error, checkExplanation(result, query, tables))),
  );
}

const times = queries.map(job === "posterior" ? posteriorMs : explanationMs);
console.log(JSON.stringify({ times, error, megabytes: process.resourceUsage().maxRSS / 1024 }));
