import { existsSync } from "node:fs"
import { join } from "node:path"
import { MAX_READ_BYTES } from "./disk.ts"
import { fields, git, lines, quoted, type GitOptions } from "./git.ts"

/**
 * A private git directory that looks at the files of one of the user's repositories. Its index, settings and ignore
 * rules are fixed at Start, so nothing that the agent does to the real repository changes what it sees.
 */
export interface Shadow {
  gitDir: string
  workTree: string
  /** The way from the outermost repository to `workTree`: empty, or with a final `/`. */
  prefix: string
  /** The user's object directory, which is only ever read. */
  objects: string
  algorithm: string
  /** Files that were too large or closed at Start, and so are not in the index, with their `unreadID`. */
  unread: [path: string, id: string][]
  /** Set if files were checked out in the second of Start: the time, in ms, at which that second ends. */
  freshUntil?: number
}

/** A tracked file whose size, times or mode are no longer those in the index. Its content may be the same. */
export interface Suspect {
  path: string
  startMode: string
  startID: string
  mode: string
}

export const NO_FILE = "000000"

export function run(shadow: Shadow, args: string[], options: Partial<GitOptions> = {}): Promise<Buffer> {
  // A repository whose folder has been deleted reads as an empty folder.
  const cwd = options.cwd ?? (existsSync(shadow.workTree) ? shadow.workTree : join(shadow.gitDir, "refs"))
  const env = {
    GIT_DIR: shadow.gitDir,
    GIT_WORK_TREE: cwd,
    GIT_CONFIG_GLOBAL: join(shadow.gitDir, "none"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_COUNT: "0",
    GIT_CONFIG_PARAMETERS: "",
    GIT_FLUSH: "0",
    ...options.env,
  }
  return git(args, { ...options, cwd, env })
}

/** Only for commands that write no object: git touches an object that it is asked to write and finds borrowed. */
export const borrowing = (shadow: Shadow) => ({ GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(shadow.objects) })

/** Node cannot open a name that is not UTF-8 from the string that it became. */
export const canOpen = (path: string) => !path.includes("\uFFFD")

export async function listSuspects(shadow: Shadow): Promise<Suspect[]> {
  const output = await run(shadow, ["diff-files", "-z", "--raw", "--no-abbrev", "--ignore-submodules"])
  return [...output.toString().matchAll(/:(\d+) (\d+) (\w+) [^\0]+\0([^\0]+)\0/g)]
    .map(([, startMode = "", mode = "", startID = "", path = ""]) => ({ path, startMode, startID, mode }))
    .filter(({ path }) => canOpen(path))
}

/** Files that are neither in the index nor ignored at Start. A nested repository is one item, with a final `/`. */
export async function listOthers(shadow: Shadow, args: string[] = [], options?: Partial<GitOptions>) {
  const rules = `--exclude-from=${join(shadow.gitDir, "ignore")}`
  return fields(await run(shadow, ["ls-files", "-z", "--others", rules, ...args], options)).filter(canOpen)
}

/** Adds the .gitignore files as they stand now to the rules of `listOthers`. It still lists those files themselves. */
export const IGNORED_NOW = ["--exclude-per-directory=.gitignore", "--exclude=!.gitignore"]

/** The IDs of files as git would store them, so with its conversion of line ends. */
export async function hashFiles(shadow: Shadow, paths: string[], args: string[] = []): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map()
  const input = paths.map((path) => `${quoted(path)}\n`).join("")
  try {
    const ids = lines(await run(shadow, ["hash-object", ...args, "--stdin-paths"], { input }))
    return new Map(paths.map((path, index) => [path, ids[index] ?? ""]))
  } catch (error) {
    // Git gives up at the first file that has gone, as those of a cancelled check do.
    const remaining = paths.filter((path) => existsSync(join(shadow.workTree, path)))
    if (remaining.length === paths.length) throw error
    return hashFiles(shadow, remaining, args)
  }
}

/** Reads objects by ID, or by `:0:path` for a file at Start. Undefined for one that is not there or too large. */
export async function readObjects(shadow: Shadow, names: string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return []
  // Names go one to a line, and `-z` needs git 2.38.
  const input = names.map((name) => `${name.replaceAll("\n", "\uFFFD")}\n`).join("")
  const output = await run(shadow, ["cat-file", "--batch=%(objectsize)", "--buffer"], { input, env: borrowing(shadow) })
  let position = 0
  return names.map(() => {
    const start = output.indexOf("\n", position) + 1
    const size = Number(output.toString("utf8", position, start))
    position = Number.isNaN(size) ? start : start + size + 1
    return size <= MAX_READ_BYTES ? output.subarray(start, start + size) : undefined
  })
}
