// A verified task becomes one commit on the result branch, or the branch stays as it was.
import { existsSync } from "node:fs"
import { readdir } from "node:fs/promises"
import { join } from "node:path"
import type { Brief } from "../../loop/brief.ts"
import { oneLine } from "../../loop/text.ts"
import { type Context, runSetup } from "./context.ts"
import { git, runShell } from "./processes.ts"
import type { Task } from "./tasks.ts"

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
export async function merge(context: Context, task: Task, { check, limits }: Brief): Promise<void> {
  const { repository, store, signal } = context
  signal.throwIfAborted()
  const attempt = store.read(task.name)
  if (!attempt?.prepared) throw new Error("The record of its worktree is gone.")
  const tip = await repository.tip()
  // Whoever settled a conflict has merged the branch into the worktree, which moves the base.
  const shared = await git(attempt.worktree, ["merge-base", "HEAD", tip])
  const offered = await repository.snapshot(attempt.worktree)
  const work = await repository.commit(offered, shared === attempt.start ? attempt.prepared : shared, task.name)
  store.amend(task.name, { offered })

  const trial = await repository.addWorktree(TRIAL, tip)
  try {
    const tree = await apply(trial, work, repository.branch)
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
    await repository.advance(tip, merged)
  } finally {
    await repository.removeWorktree(trial)
  }
}

/** Removes a merged task's worktree, unless it holds anything that was not merged. */
export async function tidy({ repository, store }: Context, task: Task): Promise<void> {
  const attempt = store.read(task.name)
  if (attempt && existsSync(attempt.worktree)) {
    const files = await repository.snapshot(attempt.worktree).catch(() => "unreadable")
    if (files === attempt.offered) await repository.removeWorktree(attempt.worktree)
  }
  store.forget(task.name)
}

/** Removes what a killed runner left of a merge. */
export async function removeTrials({ repository }: Context): Promise<void> {
  for (const name of await readdir(repository.folder)) {
    if (name.startsWith(TRIAL)) await repository.removeWorktree(join(repository.folder, name))
  }
}
