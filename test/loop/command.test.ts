import fc from "fast-check"
import { expect, test } from "vitest"
import { parseLoopCommand as parse } from "../../src/loop/command.ts"

test.each([
  "fix the user's login",
  String.raw`move C:\src to "D:\new src"`,
  "add a --check option to lint",
  "make git push accept --force",
  "make npm test -- --plan work",
  "stop the  flicker\n\n- and this",
])("prose survives: %s", (task) => expect(parse(task)).toEqual({ fields: { task } }))

test.each([
  ["  ", { fields: {} }],
  [" Pause ", { word: "pause" }],
  ["-- stop", { fields: { task: "stop" } }],
  ["--file 'my brief.md' --PLAN", { fields: { plan: true }, file: "my brief.md" }],
  ['--check "" go --max-time=1h30m', { fields: { task: "go", check: "", limits: { minutes: 90 } } }],
  ['go --check "a -- --plan" --files a --files=b', { fields: { task: "go", check: "a -- --plan", files: ["a", "b"] } }],
  ["--plan -- add --chek", { fields: { task: "add --chek", plan: true } }],
])("reads %s", (text, command) => expect(parse(text)).toEqual(command))

test.each([
  ["go --chek x", "Did you mean --check?"],
  ["--max-turn 3 go", "Did you mean --max-turns?"],
  ["go --check", "--check needs a value"],
  ['go --check "npm test', "not closed"],
  ["go --check a --check b", "twice"],
  ["go --plan=no", "takes no value"],
  ["go --max-time 1,5h", "--max-time must be"],
])("refuses %s", (text, message) => expect(() => parse(text)).toThrow(message))

test("any prose survives between flags and after a lone --", () => {
  const prose = fc
    .array(fc.constantFrom("a", " ", "'", '"', "\\", "\n", " --check x ", "é"))
    .map((p) => `x ${p.join("")} y`)
  const survives = (task) => {
    expect(parse(`--plan ${task} --max-cost $5`)).toEqual({ fields: { task, plan: true, limits: { cost: 5 } } })
    expect(parse(`-- ${task} --plan`)).toEqual({ fields: { task: `${task} --plan` } })
  }
  fc.assert(fc.property(prose, survives), { seed: 1 })
})

test("no unreadable limit becomes a number", () => {
  const unreadable = fc.tuple(fc.nat(99), fc.constantFrom(",5h", "x", "h-", "..5", "e3")).map((parts) => parts.join(""))
  const refused = (value) => {
    expect(() => parse(`go --max-time ${value}`)).toThrow("--max-time must be")
  }
  fc.assert(fc.property(unreadable, refused), { seed: 1 })
})
