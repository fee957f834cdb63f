import fc from "fast-check"
import { expect, test } from "vitest"
import { parseBriefFile as parse, readBriefFile } from "../../src/loop/brief-file.ts"

const file = (front) => `---\n${front}\n---\nFix it.\n`

test.each([
  ["", {}],
  ["check: true", { check: "true" }],
  ["check: make # all of it\n#plan: true", { check: "make" }],
  ['signoff: "Is #12 fixed?" #why\ncheck: echo a#b', { signoff: ["Is #12 fixed?"], check: "echo a#b" }],
  ['check: ""', { check: "" }],
  ['check: "null"', { check: "null" }],
  ["files: src/**", { files: ["src/**"] }],
  ['Files: ["!test/**"]\nplan: True', { files: ["!test/**"], plan: true }],
  ["limits:\n  cost: null\n  minutes: 1h", { limits: { cost: null, minutes: 60 } }],
])("reads %j", (front, fields) => expect(parse(file(front)).fields).toEqual({ task: "Fix it.", ...fields }))

test.each([
  ["chek: x", "Did you mean check?"],
  ["limits:\n  cost:", "limits.cost must be"],
  ["limits: { cost }", "limits.cost must be"],
  ["check: x\nfiles: !test/**", /Line 3.*quotes/],
  ["check: x\nsignoff: Is issue #12 fixed?", /Line 3.*comment.*quotes/],
  ["signoff:\n  - Good?\n  - #12 is fixed?", /Line 4.*comment.*quotes/],
  ["check: null", 'write check: ""'],
  ["Check: ~", 'write check: ""'],
  ["files: *.ts", /Line 2.*quotes/],
  ["check: ! grep TODO a", /Line 2.*quotes/],
])("refuses %j", (front, message) => expect(() => parse(file(front))).toThrow(message))

test("a file without front matter is all task", () => {
  expect(parse("Fix it.\n---\nmore")).toEqual({ fields: { task: "Fix it.\n---\nmore" }, needs: [] })
})

test("CRLF and a BOM change nothing", () => {
  const lines = fc.array(fc.constantFrom("---", "a: b", "", "# Title", "it's"))
  const same = (body) => {
    const task = ["Go", ...body, "on"].join("\n")
    const saved = `\ufeff---\nneeds: 01\n---\n${task}\n`.replaceAll("\n", "\r\n")
    expect(parse(saved)).toEqual({ fields: { task }, needs: ["01"] })
  }
  fc.assert(fc.property(lines, same), { seed: 1 })
})

test("a huge or missing file is named", async () => {
  await expect(readBriefFile(process.execPath)).rejects.toThrow("too large")
  await expect(readBriefFile("absent.md")).rejects.toThrow("absent.md")
})
