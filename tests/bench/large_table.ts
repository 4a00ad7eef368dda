// large_table.ts FILE: reads rows of alarm, fits and climbs, in a process of its own so that its memory can be read.
import { readFileSync } from "node:fs";

import { sample } from "./corpus.js";
import { bayesball, madeMs, timed } from "./measure.js";

const alarm = bayesball.parse(sample("alarm").bytes);
const bytes = readFileSync(process.argv[2]);
const [readMs, data] = timed(() => bayesball.parseData(bytes));
const fitMs = madeMs(() => alarm.fit(data));
const climbMs = madeMs(() => bayesball.learn(data).network);
const peakMb = process.resourceUsage().maxRSS / 1024;
console.log(
  JSON.stringify({ rows: data.rowCount, fileMb: bytes.length / 2 ** 20, readMs, fitMs, climbMs, peakMb }),
);
