import { instantiate } from "../module.ts";
import type { WidgetModule } from "./bindings.ts";
import { loadFonts } from "./glyphs.ts";
import { Screen } from "./screen.ts";
import { Surroundings } from "./surroundings.ts";

/** What all the widgets of a page share. */
export interface Runtime {
  module: WidgetModule;
  screen: Screen;
  surroundings: Surroundings;
}

let started: Promise<Runtime> | undefined;
let lastTurn: Promise<unknown> = Promise.resolve();

async function start(): Promise<Runtime> {
  const [module] = await Promise.all([instantiate<WidgetModule>(), loadFonts()]);
  return { module, screen: new Screen(module), surroundings: new Surroundings() };
}

/** Not a timer, which a tab in the background would hold back for a second. */
export function nextTask(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Resolves for one caller a task, so that a page of many widgets stays responsive while they start. */
export async function runtimeInTurn(): Promise<Runtime> {
  const runtime = await (started ??= start());
  const turn = lastTurn;
  lastTurn = turn.then(nextTask);
  await turn;
  return runtime;
}
