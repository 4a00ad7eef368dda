// Keeping and sharing. Every widget keeps the student's progress and can share. Only the full app keeps models
// and settings, or touches the address and the history: an embedded widget is a guest on its page.

import type { CompanionFactory } from "../element/widget.ts";
import { Autosave } from "./autosave.ts";
import { moduleOf, notify } from "./bindings.ts";
import { provideAddresses, saveOfflineFile } from "./sharing.ts";
import { changeParams, readParams } from "./storage.ts";

export const keeping: CompanionFactory = (host) => {
  const module = moduleOf(host);
  const full = host.element.hasAttribute("full");
  const warned = new Set<string>();
  const warnOnce = (key: string) => {
    if (!warned.has(key)) notify(host, key);
    warned.add(key);
  };
  const autosave = full ? new Autosave(host, warnOnce) : undefined;
  let progress = readParams("progress");

  return {
    start() {
      if (full) {
        const lang = /[#&]lang=(\w+)/.exec(location.hash)?.[1];
        host.setDefaults({ ...readParams("settings"), ...(lang ? { lang } : {}) });
      }
      if (Object.keys(progress).length > 0) module.setProgress(host.app, progress);
      return autosave?.start();
    },
    connected: () => autosave?.connected(),
    disconnected: () => autosave?.disconnected(),
    effect(effect) {
      if (effect.kind === "progress") {
        const now = module.progressOf(host.app);
        const failure = changeParams("progress", progress, now);
        if (failure) warnOnce(failure);
        else progress = now;
      }
      if (effect.kind === "settings" && full) changeParams("settings", {}, effect.fields);
      if (effect.kind === "share") void provideAddresses(host, full);
      if (effect.kind === "offline-file") saveOfflineFile(effect.fields);
      if (autosave) autosave.effect(effect);
      else if (effect.kind === "earlier-work") {
        host.app.provide({ embedded: "" });
        queueMicrotask(() => host.refresh());
      }
    },
  };
};
