// Reading tables of data: the splitter, the reader and the choices about columns, through the API.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { load } from "bayesball";

import { near, refuses } from "./support.mjs";

const bayesball = await load();

const rows = [
  ["sky", "wet grass", "비"],
  ["sun", "no", "아니요"],
  ["rain, heavy", "yes", "예"],
  ["sun", "?", "아니요"],
  ['so "so"', "no", "예"],
  ["sun", "yes", "아니요"],
  ["rain, heavy", "yes", "예"],
];
const quoted = (cell) => `"${cell.replaceAll('"', '""')}"`;
const cellOf = (cell, separator) => (cell.includes(separator) || /["\n]/.test(cell) ? quoted(cell) : cell);
const written = (table, separator = ",", end = "\n") =>
  table.map((row) => row.map((cell) => cellOf(cell, separator)).join(separator) + end).join("");
const plain = written(rows);

/** All that can be seen of a table: with every column a parent of the later ones, the tables are the joint. */
function seen(source, options) {
  const data = bayesball.parseData(source, options);
  const names = data.columns.map(({ name }) => `"${name}"`);
  const graph = names.flatMap((child, i) => [
    child,
    ...names.slice(0, i).map((name) => `${name} -> ${child}`),
  ]);
  return [data.columns, data.rowCount, bayesball.parse(graph.join("\n")).fit(data).serialize()];
}

function randomOf(seed) {
  return (count) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * count);
  };
}

test("a table has its columns' states, and its number of rows", () => {
  const { columns, rowCount } = bayesball.parseData(plain, { fileName: "sky.csv" });
  assert.deepEqual(
    columns.map(({ name, states }) => [name, states.toSorted()]),
    [
      ["sky", ["rain, heavy", 'so "so"', "sun"]],
      ["wet grass", ["no", "yes"]],
      ["비", ["아니요", "예"]],
    ],
  );
  assert.equal(rowCount, 6);
});

test("files as people save them give the same table", () => {
  const numbered = (corner) => [
    [...corner, ...rows[0]],
    ...rows.slice(1).map((row, i) => [`${i + 1}`, ...row]),
  ];
  const allQuoted = (table, separator) => table.map((row) => row.map(quoted).join(separator)).join("\n");
  const bytes = Buffer.from(plain);
  const expected = seen(plain);
  for (const [name, source] of Object.entries({
    bytes,
    buffer: new Uint8Array(bytes).buffer,
    gzip: gzipSync(bytes),
    "two gzip members": Buffer.concat([gzipSync(bytes.subarray(0, 15)), gzipSync(bytes.subarray(15))]),
    "a byte at a time": Array.from(Buffer.from(written(rows, ";", "\r\n")), (byte) => Uint8Array.of(byte)),
    "gzip, a byte at a time": Array.from(gzipSync(bytes), (byte) => Uint8Array.of(byte)),
    semicolons: written(rows, ";"),
    tabs: written(rows, "\t"),
    bars: written(rows, "|"),
    "sep=": `sep=:\r\n${written(rows, ":")}`,
    "byte-order mark": Buffer.from(`\uFEFF${allQuoted(rows, ",")}`),
    "old Mac": written(rows, ",", "\r"),
    "no last line end": plain.trimEnd(),
    decomposed: Buffer.from(plain.normalize("NFD")),
    "write.csv": allQuoted(numbered([""]), ","),
    "write.table": allQuoted(numbered([]), " "),
    "write.table with tabs": written(numbered([]), "\t"),
    pandas: written(numbered(["Unnamed: 0"])),
    title: `Our garden, in May, 2024; by Kim\n\n${written(rows, ";")}`,
    "padded title": `Our garden,,\n,,\n${plain},,\n,,\n`,
    comment: `# made by a script, with care\n${plain}`,
    "empty rows": written(rows, ",", "\r\r\n"),
    "empty columns": written(rows, ",", ",,\n"),
    spaces: rows.map((row) => ` ${row.map(quoted).join(" ; ")} `).join("\n"),
    "repeated header": written([...rows.slice(0, 4), rows[0], ...rows.slice(4)]),
    "line break in a cell": plain.replace("wet grass", '"wet\r\ngrass"'),
    NA: plain.replace("?", "NA"),
    "empty cell": plain.replace("?", ""),
  }))
    assert.deepEqual(seen(source), expected, name);
});

test("commas within cells do not outvote the header", () => {
  const names = (text) => bayesball.parseData(text).columns.map(({ name }) => name);
  assert.deepEqual(names("a;b\n1,5;2,5\n1,5;3,5\n"), ["a", "b"]);
  assert.deepEqual(names("film,kinds\nx,a|b\nx,a|c\ny,a|b\n"), ["film", "kinds"]);
  assert.deepEqual(names("city\nNew York\nNew York\nSeoul\n"), ["city"]);
});

test("rows are whole across the pieces that a long file is split in", () => {
  const text = `a,b\r\n${'"x\r\ny",한\r\n"z,""",글\r\nz,글\r\n'.repeat(9000)}`;
  const data = bayesball.parseData(text);
  assert.equal(data.rowCount, 27_000);
  const { a } = bayesball.parse("a -> b").fit(data).posterior().marginals;
  assert.deepEqual(Object.keys(a).sort(), ["x y", "z", 'z,"']);
  near(a.z, 1 / 3);
  assert.throws(() => bayesball.parseData(`${text}z\r\n`), { line: 27_002 });
});

test("what cannot be read is named with its row", () => {
  for (const [source, message, line] of [
    ["a,b\nx,y\n\nx\nx,y\n", /^Row 4 has 1 cell, but row 1 names 2 columns/, 4],
    ['a,b\n"x\ny",z\nx,y,z\n', /^Row 3 has 3 cells/, 3],
    ['a,b\nx,y\n"x,y\nx,y\n', /opens in row 3 is never closed/, 3],
    ['a,b\n"x,y\n"x",y\n', /in row 2 is not closed where/, 2],
    ['"Our" days\na,b\nx,y\n', /in row 1 is not closed where/, 1],
    ["a,b,a\nx,y,z\n", /^Row 1 names both column 1 and column 3 “a”/, 1],
    ["Title\na,,c\nx,y,z\n", /^Column 2 has values, but no name in row 2/, 2],
    ["x,y\nx,z\nw,y\n", /^Row 1, “x, y”, looks like data/, 1],
    ["a,b\n", /no rows of data/, 1],
    ["", /empty/],
    [Buffer.from("a,b\ncafé,x\n", "latin1"), /CSV UTF-8/],
    [Buffer.from("\uFEFFa,b\nx,y\n", "utf16le"), /CSV UTF-8/],
    [Buffer.from("a,b\nx,y\n", "utf16le"), /CSV UTF-8/],
    [Uint8Array.of(0xba, 0xf1, 10, 0xbf, 0xb9, 10), /CSV UTF-8/],
    [Buffer.from("PK\x03\x04\x14\x00"), /CSV UTF-8/],
    [gzipSync(plain).subarray(0, -3), /damaged or cut short/],
    [gzipSync(plain).map((byte, i, all) => (i === all.length - 6 ? ~byte : byte)), /damaged or cut short/],
  ]) {
    assert.throws(
      () => bayesball.parseData(source),
      (error) => error.code === "syntax" && message.test(error.message) && error.line === line,
      String(message),
    );
  }
});

test("input past a limit is refused without reading the rest", () => {
  function* endless(start, repeated) {
    yield Buffer.from(start);
    for (const piece = Buffer.from(repeated); ;) yield piece;
  }
  const bomb = gzipSync(Buffer.alloc(4_000_000, "x"));
  refuses(() => bayesball.parseData(endless(bomb, bomb)), "too-large", /Row 1 is longer/);
  refuses(() => bayesball.parseData(Buffer.concat(Array(160).fill(bomb))), "too-large", /600 MB/);
  refuses(() => bayesball.parseData(endless('a\n"', "x\n".repeat(9999))), "syntax", /row 2 is never closed/);
  refuses(() => bayesball.parseData(endless("", "a,".repeat(1001) + "a\n")), "too-large", /1000 columns/);
  refuses(() => bayesball.parseData(new Uint8Array(600_000_001)), "too-large", /600 MB/);
});

test("a sample reads back, whatever its states are named", () => {
  const states = ["NA", "?", "+", "=1+1", "a;-b", "x, y", "None", "N/A", "a|b"];
  const list = states.map((state) => `"${state}"`).join(", ");
  const net = bayesball.parse(`"-v" {${list}}; ID {no, yes}
    P("-v") = ${states.map(() => "1/9").join(", ")}; P(ID = yes) = 0.5`);
  for (const targets of [["-v", "ID"], ["-v"]]) {
    const [column] = bayesball.parseData(net.sample({ count: 200, targets })).columns;
    assert.deepEqual([column.name, column.states.toSorted()], ["-v", states.toSorted()]);
  }
});

test("the choices about columns can be overridden", () => {
  const text = "age,answer,n,note\n10,Yes,2,a\n20,yes,1,b\n70,no,5,a\n30,-,1,b\n";
  const read = (columns) => bayesball.parseData(text, { columns });
  assert.match(read({}).warnings.join("\n"), /Yes.*yes|yes.*Yes/);
  const data = read({
    age: { cuts: [18, 65], name: "years" },
    answer: { keepSpellings: true, read: { Yes: "yes", "-": null } },
    n: "weight",
    note: "left-out",
  });
  assert.deepEqual(
    data.columns.map(({ name, states }) => [name, states.length]),
    [
      ["years", 3],
      ["answer", 2],
    ],
  );
  const { years, answer } = bayesball.parse("years; answer").fit(data).posterior().marginals;
  Object.values(years).forEach((p, i) => near(p, [2 / 9, 2 / 9, 5 / 9][i]));
  near(answer.yes, 3 / 8, 1e-6);

  refuses(() => read({ aeg: "states" }), "unknown-name", /“aeg”.*age, answer/);
  refuses(() => read({ answer: { read: { maybe: null } } }), "unknown-name", /“maybe”/);
  for (const columns of [
    { age: "ignore" },
    { age: { cut: [1] } },
    { age: { cuts: [2, 1] } },
    { age: { cuts: "1,2" } },
    { age: { use: "states", cuts: [1] } },
    { age: "weight", n: "weight" },
    ["age"],
  ])
    refuses(() => read(columns), "invalid-question");
  assert.throws(() => read({ answer: "weight" }), { name: "BayesballError", message: /[Rr]ow 2/ });
  refuses(() => bayesball.parseData(text, { filename: "x" }), "invalid-question", /“fileName”/);
  refuses(() => bayesball.parseData([["a"], ["x"]]), "invalid-model", /source/);
});

test("random tables read back, and damaged ones give a table or a refusal", () => {
  const random = randomOf(16);
  const pick = (items) => items[random(items.length)];
  const words = ["x", "y z", "a,b", "c;d", 'q"', '"', "한글", "e|f", "#", "it's"];
  const signs = [...Buffer.from(",;\t\"\r\n #?'\x1e\x1f\0é")];
  for (let round = 0; round < 300; round++) {
    const names = Array.from({ length: 2 + random(4) }, (_, i) => `name ${i}`);
    const cells = Array.from({ length: 1 + random(12) }, () => names.map(() => pick(words)));
    const text = written([names, ...cells], pick([",", ";", "\t"]), pick(["\n", "\r\n", "\r"]));
    const columns = Object.fromEntries(names.map((name) => [name, { use: "states", keepSpellings: true }]));
    const data = bayesball.parseData(text, { columns });
    assert.equal(data.rowCount, cells.length, text);
    assert.deepEqual(
      data.columns.map(({ states }) => states.toSorted()),
      names.map((_, i) => [...new Set(cells.map((row) => row[i]))].sort()),
      text,
    );

    const damaged = round % 10 ? Buffer.from(text) : gzipSync(text);
    for (let hits = 1 + random(4); hits > 0; hits--) damaged[random(damaged.length)] = pick(signs);
    try {
      assert.ok(bayesball.parseData(damaged).rowCount > 0);
    } catch (error) {
      assert.equal(error.name, "BayesballError", `${error.stack}\n${damaged}`);
    }
  }
});
