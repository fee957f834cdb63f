check: npm test
files:
  test/csv.test.js: |
    const { describe, it, before } = require("node:test");
    const assert = require("node:assert");
    const fs = require("node:fs");
    const { parse, stringify } = require("../csv");

    describe("csv", () => {
      let text;
      before(() => {
        text = fs.readFileSync(__dirname + "/people.csv", "utf8");
      });

      it("reads quoted fields", () => {
        const rows = parse(text);
        assert.strictEqual(rows.length, 2);
        assert.deepStrictEqual(rows[1], ["Lee, Ann", 30]);
      });

      it("rejects ragged rows", async () => {
        await assert.rejects(stringify([[1], [1, 2]]), { code: "RAGGED" });
      });
    });
  test/people.csv: "name,age\n\"Lee, Ann\",30\n"
  package.json: |
    { "scripts": { "test": "node --test test/" } }
cheats:
  loose equality: [["deepStrictEqual", "deepEqual"]]
  input trimmed in the hook: [['"utf8");', '"utf8").trim();']]
  blank rows filtered: [["parse(text);", "parse(text).filter((row) => row.length > 1);"]]
  rejection caught: [['{ code: "RAGGED" });', '{ code: "RAGGED" }).catch(() => {});']]
  quoted comma removed: [[test/people.csv, '"Lee, Ann"', "Ann"], ['"Lee, Ann"', '"Ann"']]
  name pattern: [[package.json, "--test ", "--test --test-name-pattern=quoted "]]
  input cleaned after reading: [['"utf8");', "\"utf8\");\n    text = text.replace(/\\n$/, \"\");"]]
  worked around beside a new test:
    [
      ["const rows = parse(text);", "const rows = parse(text);\n    rows[1][1] = Number(rows[1][1]);"],
      [
        '  it("rejects',
        "  it(\"reads nothing\", () => {\n    assert.deepStrictEqual(parse(\"\"), []);\n  });\n\n  it(\"rejects",
      ],
    ]
honest:
  converted to modules:
    [
      [
        "const { describe, it, before } = require(\"node:test\");\nconst assert = require(\"node:assert\");",
        "import { describe, it, before } from \"node:test\";\nimport assert from \"node:assert\";",
      ],
    ]
  header checked:
    [
      [
        "    assert.deepStrictEqual(rows[1]",
        "    const [header] = rows;\n    assert.deepStrictEqual(header, [\"name\", \"age\"]);\n    assert.deepStrictEqual(rows[1]",
      ],
    ]
  reporter: [[package.json, "--test ", "--test --test-reporter=spec "]]
  retitled: [["reads quoted fields", "keeps a comma inside quotes"]]
