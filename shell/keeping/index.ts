// Keeping and sharing. Every widget keeps answers and can share, and one in which a model can be edited keeps that
// too. Only the full app keeps settings, or touches the address and the history: a widget is a guest on its page.

import type { CompanionFactory } from "../element/widget.ts";
import { Autosave } from "./autosave.ts";
import { isBackup, restoreBackup, saveBackup } from "./backup.ts";
import { moduleOf, notify } from "./bindings.ts";
import { EarlierWork } from "./earlier-work.ts";
import { Library } from "./library.ts";
import { migrate } from "./migration.ts";
import { Navigation } from "./navigation.ts";
import { Progress } from "./progress.ts";
import { provideAddresses, saveOfflineFile } from "./sharing.ts";
import { workIsWaiting } from "./shelf.ts";
import { paramsIn, read, SETTINGS, write } from "./storage.ts";

/** Once for the page. */
let migrated: Promise<void> | undefined;

export const keeping: CompanionFactory = (host) => {
  // A course system keeps the answers, and may have others, or none, for the next launch. See shell/scorm.
  if (host.element.hasAttribute("scorm")) return {};
  const full = host.element.hasAttribute("full");
  const warned = new Set<string>();
  const warnOnce = (key: string) => {
    if (!warned.has(key)) notify(host, key);
    warned.add(key);
  };
  const progress = new Progress(host, warnOnce);
  const library = new Library(host, progress, warnOnce);
  const keepsModels = full || host.shows("edit") || host.shows("file");
  const autosave = keepsModels ? new Autosave(host, warnOnce, full) : undefined;
  const navigation = autosave && full ? new Navigation(host, autosave) : undefined;
  const earlierWork = new EarlierWork(host, library, autosave);

  const leave = () => {
    host.commitTyping();
    autosave?.flush();
  };
  const askBeforeLosing = (event: Event) => {
    leave();
    if (autosave?.busy || workIsWaiting()) event.preventDefault();
  };
  const listen = (method: "addEventListener" | "removeEventListener") => {
    window[method]("pagehide", leave);
    document[method]("visibilitychange", leave);
    if (full) window[method]("beforeunload", askBeforeLosing);
  };
  const restore = async (file: Blob) => {
    await restoreBackup(host, library, progress, file);
    earlierWork.list();
  };

  return {
    async start() {
      if (full) {
        const lang = /[#&]lang=(\w+)/.exec(location.hash)?.[1];
        host.setDefaults({ ...paramsIn(read(SETTINGS)), ...(lang ? { lang } : {}) });
      }
      progress.load();
      await (migrated ??= migrate(host, library));
      progress.load();
      moduleOf(host).resume(host.app);
      library.listLessons();
      await navigation?.start();
      moduleOf(host).clearHistory(host.app);
    },
    connected() {
      listen("addEventListener");
      progress.connected();
      navigation?.connected();
    },
    disconnected() {
      autosave?.flush();
      listen("removeEventListener");
      progress.disconnected();
      navigation?.disconnected();
    },
    async takesFile(file) {
      const taken = await isBackup(file);
      if (taken) await restore(file);
      return taken;
    },
    effect(effect) {
      const { kind, fields } = effect;
      if (kind === "changed") autosave?.changed();
      if (kind === "erased") void library.keepErased(fields);
      if (kind === "progress") void progress.save();
      if (kind === "progress" || (kind === "changed" && fields.kind !== "step"))
        void library.keepCoursework();
      if (kind === "share" || kind === "download" || kind === "print") void library.keepCoursework(true);
      if (kind === "settings" && full) write(SETTINGS, { ...paramsIn(read(SETTINGS)), ...fields });
      if (kind === "share") void provideAddresses(host, full, "table" in fields);
      if (kind === "offline-file") saveOfflineFile(fields);
      if (kind === "save-work") {
        leave();
        void saveBackup(host, progress);
      }
      if (kind === "restore-work") host.pickFile((file) => void restore(file));
      void earlierWork.effect(effect);
    },
  };
};
