import fc from "fast-check"
import { expect, test } from "vitest"
import { reportOf } from "../../src/loop/report.ts"
import { ACTS_ON_A_TERMINAL, hostile, splitFences } from "./hostile.ts"
import { FAILED, Story, TEST } from "./machine-support.ts"

const timed = { at: 0, seconds: 3 }
const turn = (file, command) => {
  const did = { files: [file], fileCount: 1, commands: [{ command, exit: 0 }], said: "" }
  return { kind: "turn", turn: 1, ...timed, steps: 2, cost: 0.25, ...did }
}
const report = (story, more = {}) => reportOf({ ...story.loop, stopped: false, log: [], ...more })

/** A finished run with `text` wherever a user, a model, a command or a file name has a say. */
function reportWith(text) {
  const story = new Story().finish()
  const finding = { ...TEST, file: text, what: text }
  return report(story, {
    brief: { ...story.loop.brief, task: text, check: text, files: [text], tests: [text], signoff: [text] },
    detail: text,
    findings: [finding],
    accepted: [finding],
    log: [turn(text, text), { kind: "check", occasion: "claim", ...timed, command: text, ...FAILED, output: text }],
    changes: {
      files: [{ path: text, status: "added", testOrConfig: false }],
      dependencies: [text],
      todos: [{ file: text, line: 1, text }],
    },
  })
}

/** What a renderer reads as Markdown: the lines outside fences, split into cells, less their code spans. */
function markup(markdown) {
  const withoutCode = (text) => text.replace(/(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)/g, "").replaceAll("\\|", "")
  const cells = (line) => (line.startsWith("|") ? line.split(/(?<!(?<!\\)\\)\|/) : [line])
  return splitFences(markdown).outside.map((line) => cells(line).map(withoutCode))
}

test("escape sequences, pipes, backticks and HTML change nothing outside code", () => {
  const harmless = markup(reportWith("text"))
  const inert = fc.property(hostile, (text) => {
    const markdown = reportWith(`start ${text}\nend`)
    expect(markdown).not.toMatch(ACTS_ON_A_TERMINAL)
    expect(markup(markdown)).toEqual(harmless)
  })
  fc.assert(inert, { seed: 1, numRuns: 100 })
})

test("a command keeps its pipes and backslashes in the log", () => {
  const markdown = report(new Story(), { log: [turn("a.js", String.raw`grep 'a\|b' | wc`)] })
  expect(markdown).toContain("| Turn 1 | `a.js` | `grep 'a\\`\\|`b' \\| wc` exit 0 | 3s | $0.25 |")
})

test.each([
  [new Story().finish(), {}, "**Verified** (`success`)"],
  [
    new Story({ check: "" }).finish({ check: undefined }),
    {},
    "**Claimed** (`success`), not verified: there was no check.",
  ],
  [new Story().send({ type: "turn.lost" }), {}, "**Paused** (`restart`). Not verified."],
  [new Story().send({ type: "pause" }), { stopped: true }, "**Stopped** by the user while unfinished. Not verified."],
])("the outcome comes first: %#", (story, more, outcome) => {
  expect(report(story, more).split("\n\n")[1]).toContain(outcome)
})

test("a question is signed off only in a finished run", () => {
  const story = new Story({ signoff: ["Fast?"] }).finish()
  expect(report(story)).toContain("Not signed off: `Fast?`")
  expect(report(story, { state: "done" })).toContain("## Signed off\n\n- `Fast?`")
})

test("tests and config lead the changed files, and a long run says what it leaves out", () => {
  const file = (_, index) => ({ path: `f${index}`, status: "modified", testOrConfig: index === 149 })
  const changes = { files: Array.from({ length: 150 }, file), dependencies: [], todos: [] }
  const markdown = report(new Story().finish(), { changes, log: Array(1000).fill(turn("a.js", "ls")) })
  expect(markdown).toContain("## Changed files\n\n- `f149` modified (test or config)\n- `f0`")
  expect(markdown).toContain("- and 50 more")
  expect(markdown).toContain("The first 900 rows are in the history only.")
})
