// Decides what in a verified task's worktree is the task's work, and refuses what cannot be merged as verified.
import { join, relative, sep } from "node:path"
import type { Loop } from "../../loop/loop.ts"
import { allowedBy } from "../../loop/patterns.ts"
import type { Context } from "./context.ts"
import { git } from "./processes.ts"
import type { Attempt } from "./store.ts"
import type { Task } from "./tasks.ts"
import { changesBetween, dirtySubmodules, GITLINK, pathsBetween, snapshot, withChanges } from "./trees.ts"

const PATHS_NAMED = 5

export function listPaths(paths: string[]): string {
  const more = paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : ""
  return paths.slice(0, PATHS_NAMED).join(", ") + more
}

/** The files that the loop verified. What differs from them now must be the user's doing. */
async function verifiedFiles({ client, store }: Context, task: Task, attempt: Attempt, loop: Loop, offered: string) {
  const saved = attempt.verified?.runID === loop.runID ? attempt.verified.files : undefined
  if (saved === offered) return saved
  if (await client.usedToolsSince(loop, loop.updatedAt)) {
    const changed = saved && listPaths(await pathsBetween(attempt.worktree, saved, offered))
    const why = changed ? `these files differ: ${changed}.\nPut them back, or` : "the files may differ.\nEither"
    throw new Error(
      `The agent worked on after the task was verified, and ${why} merge the work yourself and drop its brief, or remove the worktree to start the task again.`,
    )
  }
  if (!saved) store.amend(task.name, { verified: { runID: loop.runID, files: offered } })
  return saved ?? offered
}

/** The commit that the work builds on, and the paths that came with it if it is not the start. */
async function baseOf({ worktree, start }: Attempt, tip: string) {
  // Whoever settled a conflict has merged the branch into the worktree, which moves the base.
  const shared = await git(worktree, ["merge-base", "HEAD", tip])
  const fork = await git(worktree, ["merge-base", start, shared])
  // The branch was wound back. An older base would bring what was dropped from it along.
  if (fork === shared) return { base: start, mergedIn: [] }
  return { base: shared, mergedIn: await pathsBetween(worktree, fork, shared) }
}

function inScope(worktree: string, { brief, accepted, directory }: Loop): (path: string) => boolean {
  const allowed = allowedBy(brief.files)
  return (path) => {
    const fromSession = relative(directory, join(worktree, path)).replaceAll(sep, "/")
    return allowed(fromSession) || accepted.some(({ file }) => file === fromSession)
  }
}

/** A commit of the task's work, the worktree's files that it was taken from, and the changed paths that it lacks. */
export async function workOf(context: Context, task: Task, loop: Loop, tip: string) {
  const attempt = context.store.read(task.name)
  if (!attempt?.prepared) throw new Error("The record of its worktree is gone.")
  const { worktree, prepared } = attempt
  const offered = await snapshot(worktree)
  const verified = await verifiedFiles(context, task, attempt, loop, offered)
  const dirty = await dirtySubmodules(worktree, offered)
  if (dirty.length > 0) {
    throw new Error(
      `A plan cannot merge edits inside a submodule or a nested repository: ${listPaths(dirty)}.\nSave them elsewhere and undo them there, then run the plan again.`,
    )
  }

  const { base, mergedIn } = await baseOf(attempt, tip)
  const touched = new Set([...(await pathsBetween(worktree, prepared, offered)), ...mergedIn])
  // The loop lets the check's output lie outside `files`. What the user changes after the loop is not held to them.
  const allowed = inScope(worktree, loop)
  const outside = new Set((await pathsBetween(worktree, prepared, verified)).filter((path) => !allowed(path)))
  const changes = (await changesBetween(worktree, base, offered)).filter(({ path }) => touched.has(path))
  const taken = changes.filter(({ path }) => !outside.has(path))
  const links = taken.filter(({ mode }) => mode === GITLINK).map(({ path }) => path)
  if (links.length > 0) {
    throw new Error(
      `A plan cannot merge a new or moved submodule or nested repository, as its commits may exist only in the worktree: ${listPaths(links)}.\nMerge it yourself and drop its brief, or make it plain files or move it back and run the plan again.`,
    )
  }
  const commit = await context.repository.commit(await withChanges(worktree, base, taken), base, task.name)
  return { commit, offered, leftOut: changes.map(({ path }) => path).filter((path) => outside.has(path)) }
}
