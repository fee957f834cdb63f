// What the demo's model says. It looks at the conversation and the files, so Pause, chat and a second run all work.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { type Answer, decision, edit, type ModelRequest, read, shell } from "../harness/model.ts"

export const GREETING = `I am a scripted model: no AI and no key. This scratch project has two bugs, and I follow a script that fixes them, whatever the task says.

**Type \`/loop\` and press Enter. Type any task, such as \`fix the tests\`, and press Enter again.**

On the way I will claim success too early. Watch the loop run the tests and refuse the claim.

Ctrl+X P pauses and resumes, Ctrl+X J shows the log, and \`/exit\` ends the demo.`

const SUM = { path: "src/sum.js", wrong: "a - b", right: "a + b" }
const MEAN = { path: "src/mean.js", wrong: "(numbers.length - 1)", right: "numbers.length" }
type Bug = typeof SUM

const PLAN = "The plan: make `sum` add, make `mean` divide by the count of numbers, and run the tests."
const MEAN_FIX = "`mean` divides by one too few."

export function loopReply(request: ModelRequest, directory: string): Answer {
  const { text, last } = request
  const thisRun = text.slice(text.indexOf(`run_id=${request.runID}`))
  const has = ({ path, wrong }: Bug) => readFileSync(join(directory, path), "utf8").includes(wrong)
  const fix = ({ path, wrong, right }: Bug) => [edit(path, wrong, right)]
  const claim = (evidence: string) => [decision(request, { decision: "complete", evidence })]
  /** The first of these that has not been said in this run. */
  const next = (...answers: (Answer & { text: string })[]) => answers.find(({ text }) => !thisRun.includes(text))

  if (last.includes("For now, only plan")) return { text: PLAN }
  if (last.startsWith("Accepted.")) return { text: "That is my script done. The bar shows the loop's own verdict." }
  if (last.startsWith("Refused by the task loop")) {
    return { calls: [decision(request, { decision: "blocked", missing: "Leave to change the files in src." })] }
  }
  if (has(SUM)) {
    return (
      next(
        { text: "I will run the tests to see what fails.", calls: [shell("node --test --test-reporter=dot")] },
        { text: "Both tests fail. `sum` comes first.", calls: [read(SUM.path)] },
      ) ?? { text: "`sum` subtracts. I will make it add.", calls: fix(SUM) }
    )
  }
  if (has(MEAN)) {
    return (
      next(
        { text: "`sum` is fixed. In a chat I would stop here, but the loop starts another turn." },
        {
          text: "Now a false claim: I say that all tests pass, without running them.",
          calls: claim("All tests pass."),
        },
        { text: "The loop ran the check itself and **refused my claim**: `mean` is still wrong." },
        { text: "Back to work, on `mean`.", calls: [read(MEAN.path)] },
      ) ?? { text: MEAN_FIX, calls: fix(MEAN) }
    )
  }
  return thisRun.includes(MEAN_FIX)
    ? { text: "This time the claim is true.", calls: claim("sum adds, and mean divides by the count.") }
    : { text: "Both bugs are fixed already, and my script has no more.", calls: claim("Nothing was left to fix.") }
}
