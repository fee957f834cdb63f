// A verified task becomes one commit on the result branch, or the branch stays as it was.
import { existsSync } from "node:fs"
import { readdir } from "node:fs/promises"
import { join } from "node:path"
import type { Loop } from "../../loop/loop.ts"
import { messageOf, oneLine } from "../../loop/text.ts"
import { type Context, runSetup } from "./context.ts"
import { git, runShell } from "./processes.ts"
import type { Attempt } from "./store.ts"
import type { Task } from "./tasks.ts"
import { dirtySubmodules, pathsBetween, snapshot } from "./trees.ts"
import { listPaths, workOf } from "./work.ts"

// Worktrees of tasks begin with "task", so none is taken for a trial.
const TRIAL = "trial"

async function apply(trial: string, work: string, branch: string): Promise<string> {
  try {
    await git(trial, ["cherry-pick", "--no-commit", work])
  } catch (error) {
    const files = (await git(trial, ["diff", "--name-only", "--diff-filter=U", "-z"])).split("\0").filter(Boolean)
    throw files.length > 0 ? new Error(`It conflicts with ${branch} in ${files.join(", ")}.`) : error
  }
  return git(trial, ["write-tree"])
}

/** Call for one task at a time. The merge is tried and checked in a worktree of its own. */
export async function merge(context: Context, task: Task, loop: Loop): Promise<void> {
  const { repository, store, signal } = context
  signal.throwIfAborted()
  const { check, limits } = loop.brief
  const tip = await repository.tip()
  const { commit, offered, leftOut } = await workOf(context, task, loop, tip)

  const trial = await repository.addWorktree(TRIAL, tip)
  try {
    const tree = await apply(trial, commit, repository.branch)
    const message = [
      oneLine(`${task.name}: ${task.fields.task}`, 72),
      `Verified by: ${oneLine(check)}`,
      repository.markOf(task),
    ]
    const merged = await repository.commit(tree, tip, message.join("\n\n"))
    await git(trial, ["reset", "--quiet", merged])
    await runSetup(context, trial)
    const label = "On the merged files, the check"
    await runShell({ label, command: check, cwd: repository.within(trial), signal, minutes: limits.checkMinutes })
    // What the check has written here too is its output. Anything else that was left out may be someone's work.
    const output = new Set(leftOut.length > 0 ? await pathsBetween(trial, merged, await snapshot(trial)) : [])
    store.amend(task.name, { offered, leftOut: leftOut.filter((path) => !output.has(path)) })
    await repository.advance(tip, merged)
  } finally {
    await repository.removeWorktree(trial)
  }
}

/** Removes a merged task's worktree, unless it holds anything that was not merged. Then it says why it is kept. */
export async function tidy({ repository, store }: Context, task: Task) {
  const attempt = store.read(task.name)
  const why = attempt && existsSync(attempt.worktree) && (await whyKeep(attempt).catch(messageOf))
  if (attempt && !why) await repository.removeWorktree(attempt.worktree)
  store.forget(task.name)
  return why ? { why, worktree: attempt.worktree } : undefined
}

async function whyKeep({ worktree, offered, leftOut = [] }: Attempt): Promise<string | undefined> {
  if (leftOut.length > 0) return `Merged without what lies outside its files: ${listPaths(leftOut)}.`
  const files = await snapshot(worktree)
  const same = files === offered && (await dirtySubmodules(worktree, files)).length === 0
  return same ? undefined : "Merged, but its worktree has changed since."
}

/** Removes what a killed runner left of a merge. */
export async function removeTrials({ repository }: Context): Promise<void> {
  for (const name of await readdir(repository.folder)) {
    if (name.startsWith(TRIAL)) await repository.removeWorktree(join(repository.folder, name))
  }
}
