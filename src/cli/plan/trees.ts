// Reads and builds git trees, without touching a worktree's files or its index.
import { existsSync } from "node:fs"
import { mkdtemp, readdir, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { git } from "./processes.ts"

/** The mode of a submodule, or of any other repository inside the worktree. */
export const GITLINK = "160000"

/** What a path has become. A deleted one has the mode 000000. */
export interface Change {
  path: string
  mode: string
  id: string
}

async function buildTree(cwd: string, fill: (env: NodeJS.ProcessEnv) => Promise<void>): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "loop-index-"))
  const env = { GIT_INDEX_FILE: join(folder, "index") }
  try {
    await fill(env)
    return await git(cwd, ["write-tree"], env)
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}

/** The tree of a worktree's files as they stand. */
export function snapshot(worktree: string): Promise<string> {
  return buildTree(worktree, async (env) => {
    // Only the worktree's own index knows of an ignored file that was added by force.
    const staged = await git(worktree, ["ls-files", "--stage", "-z"])
    await git(worktree, ["update-index", "-z", "--index-info"], env, staged)
    await git(worktree, ["add", "--all"], env)
  })
}

export async function changesBetween(worktree: string, from: string, to: string): Promise<Change[]> {
  const raw = await git(worktree, ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", from, to])
  const entries = [...raw.matchAll(/:\d+ (\d+) \w+ (\w+) \w+\0([^\0]+)\0/g)]
  return entries.map(([, mode = "", id = "", path = ""]) => ({ path, mode, id }))
}

export async function pathsBetween(worktree: string, from: string, to: string): Promise<string[]> {
  return (await changesBetween(worktree, from, to)).map(({ path }) => path)
}

export function withChanges(worktree: string, base: string, changes: Change[]): Promise<string> {
  return buildTree(worktree, async (env) => {
    await git(worktree, ["read-tree", base], env)
    const entries = changes.map(({ mode, id, path }) => `${mode} ${id}\t${path}\0`).join("")
    await git(worktree, ["update-index", "-z", "--index-info"], env, entries)
  })
}

async function isDirty(submodule: string): Promise<boolean> {
  // git takes no notice of files in the folder of a submodule that was never checked out.
  if (!existsSync(join(submodule, ".git"))) return existsSync(submodule) && (await readdir(submodule)).length > 0
  return (
    (await git(submodule, ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"])) !== ""
  )
}

/** The submodules of a snapshot that hold edits. The snapshot has only their commits. */
export async function dirtySubmodules(worktree: string, tree: string): Promise<string[]> {
  const dirty: string[] = []
  for (const entry of (await git(worktree, ["ls-tree", "-r", "-d", "-z", tree])).split("\0")) {
    const path = entry.slice(entry.indexOf("\t") + 1)
    if (entry.startsWith(GITLINK) && (await isDirty(join(worktree, path)))) dirty.push(path)
  }
  return dirty
}
