// What the runner remembers between runs. Which tasks are merged is not here: the result branch says that.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { isAlive } from "../../system.ts"
import type { Session } from "../client.ts"
import { digest } from "./tasks.ts"

export interface Attempt {
  worktree: string
  /** The commit of the result branch that the worktree began at. */
  start: string
  /** A commit of the files after `--setup`, so that what it wrote is not taken for the task's work. */
  prepared?: string
  session?: Session
  /** A digest of the brief as the session last got it. */
  brief?: string
  /** The worktree's files as this run of the loop verified them. */
  verified?: { runID: string; files: string }
  /** The worktree's files as they were last offered for merging. */
  offered?: string
  /** The changed paths that the merge left out and that the check does not write. */
  leftOut?: string[]
}

/** Each runner leaves its mark before it looks for others, so two can never both go on. */
function lock(folder: string): () => void {
  const mine = join(folder, `runner-${process.pid}`)
  const unlock = () => rmSync(mine, { force: true })
  writeFileSync(mine, "")
  for (const file of readdirSync(folder)) {
    const pid = Number(/^runner-(\d+)$/.exec(file)?.[1])
    if (!pid || pid === process.pid) continue
    if (isAlive(pid)) {
      unlock()
      throw new Error(`Process ${pid} is already running this plan. If it is not, delete ${join(folder, file)}.`)
    }
    rmSync(join(folder, file), { force: true })
  }
  return unlock
}

/** Throws if another runner has the plan. */
export function openStore(folder: string, plan: string) {
  mkdirSync(folder, { recursive: true })
  const fileOf = (task: string) => join(folder, `${digest([plan, task])}.json`)
  const read = (task: string): Attempt | undefined =>
    existsSync(fileOf(task)) ? JSON.parse(readFileSync(fileOf(task), "utf8")) : undefined
  function save<Fields extends Partial<Attempt>>(task: string, attempt: Fields): Fields {
    writeFileSync(`${fileOf(task)}.new`, JSON.stringify(attempt))
    renameSync(`${fileOf(task)}.new`, fileOf(task))
    return attempt
  }
  return {
    close: lock(folder),
    read,
    save,
    amend: (task: string, fields: Partial<Attempt>) => save(task, { ...read(task), ...fields }),
    forget: (task: string) => rmSync(fileOf(task), { force: true }),
  }
}

export type Store = ReturnType<typeof openStore>
