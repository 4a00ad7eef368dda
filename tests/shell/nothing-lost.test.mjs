// Whatever a student does, in whatever order, every model that they edited and every answer that they checked is
// still there afterwards. What should be there is worked out from what they did, and not from the app's own records.

import assert from "node:assert/strict";
import test from "node:test";
import { deflateSync } from "node:zlib";

import { APP, Browser, module } from "./browser.mjs";

const SEQUENCES = Number(process.env.SEQUENCES ?? 2000);
const MOVES = 16;

const linkTo = (document) =>
  `${APP}#bb1=${deflateSync(`bayesball-document 1\n${document}`).toString("base64url")}`;
const classLink = (week) =>
  linkTo(`view practice\nquestion kinds separation\nquestion count 2\nquestion seed week ${week}\n\na -> b`);
const modelOn = (tab) => tab.read((snapshot) => snapshot.model());
const placeOn = (tab) => tab.read((snapshot) => snapshot.place());
const atHome = (tab) => tab.read((snapshot) => snapshot.atHome());

const storedPieces = (browser) =>
  Object.entries(browser.storage).flatMap(([key, value]) =>
    key.includes(".work.") ? [JSON.parse(value)] : [],
  );

class Student {
  browser = new Browser();
  /** The latest text of each edited model. */
  models = new Set();
  /** Whether the latest answer was right, by week and problem. */
  answers = new Map();
  done = [];
  #state;
  #names = 0;
  /** For each tab, what Undo and Redo would take back: an edit, or the opening of another model. */
  #stacks = new Map();

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  /** A linear congruential generator, of which the high bits are used. */
  choose(items) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return items[Math.floor((this.#state / 2 ** 32) * items.length)];
  }

  get #stack() {
    if (!this.#stacks.has(this.tab)) this.#stacks.set(this.tab, { undo: [], redo: [] });
    return this.#stacks.get(this.tab);
  }

  /** An edit takes the place of the text before it. Opening something takes the place of nothing. */
  async #change(kind, act) {
    const before = module.snapshotOf(this.tab.app);
    await act();
    await this.tab.settle();
    if (!this.tab.read((now) => now.hasSameModel(before))) {
      this.#stack.redo = [];
      // A model that is left stays as it is, even if its last edit is undone later.
      const last = this.#stack.undo.at(-1);
      if (kind !== "edit" && last) last.kind = "left";
      this.#stack.undo.push({ kind, wasOwn: kind === "edit" && this.models.delete(before.model()) });
      if (kind !== "open") this.models.add(modelOn(this.tab));
    }
    before.delete();
  }

  #step(key, from, to) {
    const last = this.#stack[from].pop();
    const text = modelOn(this.tab);
    assert.equal(this.tab.send("key", "", key), last !== undefined);
    if (!last) return;
    this.#stack[to].push({ ...last, wasOwn: last.kind === "edit" && this.models.delete(text) });
    if (last.wasOwn) this.models.add(modelOn(this.tab));
  }

  /** The home screen has no Edit, and any view is one click from it. */
  #type(change) {
    if (atHome(this.tab)) this.tab.click("home-view-factorize");
    if (!placeOn(this.tab).includes("view edit\n")) this.tab.click("app-edit");
    if (!placeOn(this.tab).includes("question tab text\n")) this.tab.click("edit-tab-text");
    const text = change(this.tab.controls().get("edit-text").value);
    for (const kind of ["input", "commit"]) this.tab.send(kind, "edit-text", text);
  }

  #newModel = () => `n${++this.#names} -> n${++this.#names}\n`;
  #read = (text, name) =>
    module.openPrepared(this.tab.app, module.prepareModel(Buffer.from(text), name), true, name);
  #someId = () => this.choose(storedPieces(this.browser).filter(({ deleted }) => !deleted))?.id ?? "";
  #someLink = () =>
    this.choose([
      classLink(1),
      classLink(2),
      linkTo(`view edit\n\n${modelOn(this.tab)}`),
      linkTo("view separate\n\nx -> y"),
    ]);

  async #goToTab(open) {
    await this.tab?.changeVisibility();
    this.tab = await open();
    await this.tab.changeVisibility();
  }

  moves = {
    new: () =>
      this.#change("open", () =>
        atHome(this.tab) ? this.tab.click("app-new") : this.tab.click("menu-file", "app-new-item"),
      ),
    home: () => atHome(this.tab) || this.tab.click("app-home"),
    bet: async () => {
      await this.moves.home();
      await this.#change("open", () => this.tab.click("home-bet"));
    },
    edit: () => this.#change("edit", () => this.#type((text) => `${text}\nn${++this.#names}\n`)),
    pasteOverText: async () => {
      if (this.tab.read((snapshot) => snapshot.nodeCount()) < 2) return;
      await this.#change("paste", () => this.#type(this.#newModel));
    },
    paste: () => this.#change("paste", () => this.#read(this.#newModel(), "")),
    file: () => this.#change("open", () => this.#read("p -> q", "pq.bb")),
    earlierWork: () =>
      this.#change("open", () => this.tab.effect({ kind: "open-work", fields: { id: this.#someId() } })),
    deleteAndUndo: async () => {
      this.tab.effect({ kind: "forget-work", fields: { id: this.#someId() } });
      await this.tab.settle();
      const id = storedPieces(this.browser).find(({ deleted }) => deleted)?.id;
      this.tab.effect({ kind: "bring-back-work", fields: { id } });
    },
    link: () => this.#change("open", () => this.tab.follow(this.#someLink())),
    answer: async () => {
      if (!placeOn(this.tab).includes("question seed week"))
        await this.#change("open", () => this.tab.follow(classLink(this.choose([1, 2]))));
      if (!placeOn(this.tab).includes("view practice\n")) return;
      this.tab.app.seek(this.choose([0, 1]));
      this.tab.controls();
      this.tab.send("activate", this.choose(["answer-yes", "answer-no"]));
      const [, week] = /question seed week (\d)/.exec(placeOn(this.tab));
      for (const { index, correct } of this.tab.answers.splice(0))
        this.answers.set(`${week} ${index}`, correct);
    },
    undo: () => this.#step("Undo", "undo", "redo"),
    redo: () => this.#step("Redo", "redo", "undo"),
    back: () => this.#change("open", () => this.tab.go(-this.choose([1, 1, 2]))),
    forward: () => this.#change("open", () => this.tab.go(1)),
    wait: () => this.tab.wait(),
    reload: async () => {
      const before = modelOn(this.tab);
      this.#stacks.delete(this.tab);
      await this.tab.reload();
      if (this.models.has(before) && this.browser.tabs.length === 1) assert.equal(modelOn(this.tab), before);
    },
    newTab: () =>
      this.#goToTab(() => this.browser.newTab(this.tab && this.choose([APP, APP, this.#someLink()]))),
    otherTab: () => this.#goToTab(() => this.choose(this.browser.tabs)),
    closeTab: async () => {
      this.tab.close();
      this.tab = undefined;
      await this.#goToTab(() => this.browser.tabs[0] ?? this.browser.newTab());
    },
  };

  async move(
    name = this.choose([...Object.keys(this.moves), "edit", "edit", "edit", "undo", "undo", "earlierWork"]),
  ) {
    this.done.push(name);
    await this.moves[name]();
    await this.tab.settle();
  }

  async assertNothingIsLost() {
    this.browser.close();
    const kept = storedPieces(this.browser).flatMap(({ model, deleted }) => (deleted ? [] : [model]));
    for (const model of this.models) assert.ok(kept.includes(model), `lost:\n${model}`);
    for (const [problem, correct] of this.answers) {
      const [week, index] = problem.split(" ");
      const tab = await this.browser.newTab(classLink(week));
      tab.app.seek(Number(index));
      assert.match(tab.app.announcement(), correct === "true" ? /^Right/ : /^Not quite/, problem);
      tab.close();
    }
  }
}

test(`nothing is lost in ${SEQUENCES} random sequences of ${MOVES} moves`, async () => {
  let [models, answers] = [0, 0];
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    const student = new Student(seed);
    try {
      await student.move("newTab");
      for (let move = 0; move < MOVES; move++) await student.move();
      await student.assertNothingIsLost();
    } catch (cause) {
      throw new Error(`Seed ${seed}: ${student.done.join(", ")}`, { cause });
    }
    models += student.models.size;
    answers += student.answers.size;
  }
  assert.ok(
    models > 2 * SEQUENCES && answers > SEQUENCES / 3,
    `only ${models} models and ${answers} answers`,
  );
});

test("opening the older of two models, and then Undo, keeps both", async () => {
  const student = new Student(1);
  for (const move of ["newTab", "new", "edit", "new", "edit", "back", "undo", "wait"])
    await student.move(move);
  assert.equal(student.models.size, 2);
  await student.assertNothingIsLost();
});

test("Undo, held down, takes apart none of the models that were left", async () => {
  const student = new Student(1);
  for (const move of ["newTab", "new", "edit", "edit", "new", "edit", "edit"]) await student.move(move);
  const drawn = [...student.models];
  for (const move of ["file", ...Array(7).fill("undo"), "reload"]) await student.move(move);
  assert.equal(drawn.length, 2);
  student.models = new Set(drawn);
  await student.assertNothingIsLost();
});

test("a model whose every edit is undone stays, and Redo makes no copy of it", async () => {
  const student = new Student(1);
  const edited = () => storedPieces(student.browser).flatMap(({ edited, model }) => (edited ? [model] : []));
  for (const move of ["newTab", "new", "edit", "wait"]) await student.move(move);
  const drawn = [...student.models];
  for (const move of ["undo", "redo", "undo"]) {
    await student.move(move);
    await student.move("wait");
    assert.deepEqual(edited(), drawn, move);
  }
  const blank = modelOn(student.tab);
  await student.move("reload");
  assert.deepEqual([modelOn(student.tab), edited()], [blank, drawn]);
});

test("the first of a hundred models is kept", async () => {
  const student = new Student(1);
  await student.move("newTab");
  for (let count = 0; count < 100; count++) await student.move("paste");
  assert.equal(student.models.size, 100);
  await student.assertNothingIsLost();
});
