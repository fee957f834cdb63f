import { resolve } from "node:path"
import { formatCost } from "../../loop/format.ts"
import { readLimit } from "../../loop/limits.ts"
import { plural } from "../../loop/text.ts"
import type { Args } from "../args.ts"
import { connect, sessionChoices } from "../client.ts"
import { EXIT } from "../exit.ts"
import { interruption } from "../follow.ts"
import { note, openHint, print, printJSON } from "../output.ts"
import { openRepository } from "./repository.ts"
import { runPlan, type TaskResult } from "./runner.ts"
import { openStore } from "./store.ts"
import { readTasks } from "./tasks.ts"

const DEFAULT_MAX_TOTAL_COST = 100

function leftOverText({ name, why, sessionID, worktree }: TaskResult): string {
  const lines = [`${name}: ${why}`, sessionID && openHint(sessionID), worktree && `Its work is in ${worktree}`]
  return lines.filter(Boolean).join("\n").replaceAll("\n", "\n  ")
}

function readOptions(args: Args) {
  const jobs = args.value("jobs") ?? "1"
  if (!/^[1-9]\d*$/.test(jobs)) throw new Error("--jobs must be a whole number above zero.")
  const maxCost = readLimit("cost", args.value("max-total-cost") ?? DEFAULT_MAX_TOTAL_COST, "--max-total-cost")
  return { jobs: Number(jobs), maxCost }
}

export async function plan(args: Args): Promise<number> {
  const [folder, ...surplus] = args.words
  if (!folder || surplus.length > 0) throw new Error("Name one folder of briefs: opencode-loop-bar plan FOLDER.")
  const options = readOptions(args)
  const choices = sessionChoices(args)
  const tasks = await readTasks(folder)
  const repository = await openRepository(resolve(), resolve(folder))
  const client = connect(args)
  await client.refuseLoopAgent()
  const defaults = await client.rpc(resolve(), "defaults", {})
  if (defaults.problem) throw new Error(defaults.problem)
  const unchecked = tasks.find(({ fields }) => !(fields.check ?? defaults.check))
  if (unchecked) throw new Error(`${unchecked.name}.md has no check, and a plan merges only verified work.`)

  const store = openStore(repository.folder, repository.plan)
  try {
    for (const notice of await repository.begin()) note(notice)
    const context = { client, choices, defaults, repository, store, setup: args.value("setup"), signal: interruption() }
    const result = await runPlan(context, tasks, options)
    const left = result.tasks.filter(({ merged }) => !merged)
    const count = `${tasks.length - left.length} of ${plural(tasks.length, "task")}`
    const headline = `${count} merged into ${result.branch}. This run cost ${formatCost(result.cost)}.`
    if (args.has("json")) printJSON(result)
    else print([headline, ...result.tasks.filter(({ why }) => why).map(leftOverText)].join("\n\n"))
    if (left.length === 0) return EXIT.ok
    return left.some(({ needsPerson }) => needsPerson) ? EXIT.person : EXIT.short
  } finally {
    store.close()
  }
}
