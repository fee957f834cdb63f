import { existsSync, type Stats } from "node:fs"
import { join } from "node:path"
import { addedLister, walkAdded } from "./added.ts"
import { blobID, mapInSlices, readBytes, stampOf, statFile, unreadID } from "./disk.ts"
import { isBuildOutput, isIgnoreFile } from "./ignore.ts"
import type { Change } from "./scan.ts"
import { hashFiles, IGNORED_NOW, listSuspects, NO_FILE, run, type Shadow } from "./shadow.ts"

/** Once this many files were only touched, it pays to note their new times in the private index. */
const REFRESH_AT_FILES = 500

interface Candidate {
  path: string
  mode?: string
  startMode?: string
  startID?: string
}

const modeOf = (stats: Stats) => (stats.isSymbolicLink() ? "120000" : stats.mode & 0o100 ? "100755" : "100644")

async function listCandidates(shadow: Shadow, listAdded: () => Promise<string[]>): Promise<Candidate[]> {
  const [suspects, quick] = await Promise.all([listSuspects(shadow), listAdded()])
  // The quick listing passes over a folder that has taken the place of a file.
  const replaced = await mapInSlices(
    suspects,
    ({ path, mode }) => mode === NO_FILE && existsSync(join(shadow.workTree, path)),
  )
  const others = replaced.includes(true) ? await walkAdded(shadow) : quick
  let added = others
  if (others.some(isIgnoreFile) || suspects.some(({ path }) => isIgnoreFile(path))) {
    // A rule that is newer than Start can leave out build output and logs, but no test or config.
    const [listed, { isWatched }] = await Promise.all([walkAdded(shadow, IGNORED_NOW), import("./tests/index.ts")])
    const visible = new Set(listed)
    added = others.filter((path) => visible.has(path) || (!isBuildOutput(path) && isWatched(shadow.prefix + path)))
  }
  const unread = new Map(shadow.unread)
  return [
    ...suspects,
    ...added.filter((path) => !unread.has(path)).map((path) => ({ path })),
    ...shadow.unread.map(([path, startID]) => ({ path, startID })),
  ]
}

/** Compares one repository with Start, and remembers what it learns about each file. */
export function scanner(shadow: Shadow) {
  const listAdded = addedLister(shadow)
  let known = new Map<string, { stamp?: string; id: string }>()
  let startIDs = new Map<string, string>()
  let refreshAt = shadow.freshUntil ?? Infinity

  function identify({ path, mode, startID }: Candidate) {
    const file = join(shadow.workTree, path)
    const stats = mode === NO_FILE ? undefined : statFile(file)
    if (!stats) return undefined
    const stamp = stampOf(stats)
    const found = { path, mode: mode ?? modeOf(stats), stamp }
    const earlier = known.get(path)
    if (stamp && earlier?.stamp === stamp) return { ...found, id: earlier.id, askGit: false }
    const bytes = readBytes(file, stats)
    const id = bytes ? blobID(shadow.algorithm, bytes) : unreadID(stats)
    // Whether CRLF is a difference depends on git's settings and attributes.
    return { ...found, id, askGit: id !== startID && stats.isFile() && bytes?.includes("\r\n") }
  }

  /** Calls must not overlap. */
  async function list() {
    // Touched files, and those as new as the index, are looked at on every scan until it is written again.
    if (Date.now() > refreshAt) {
      await run(shadow, ["update-index", "-q", "--ignore-submodules", "--refresh"])
      refreshAt = Infinity
    }
    const candidates = await listCandidates(shadow, listAdded)
    startIDs = new Map(candidates.map(({ path, startID }) => [path, startID ?? "none"]))
    const files = await mapInSlices(candidates, identify)
    const present = files.filter((file) => file !== undefined)
    const unsure = present.filter((file) => file.askGit)
    const converted = await hashFiles(
      shadow,
      unsure.map(({ path }) => path),
    )
    for (const file of unsure) file.id = converted.get(file.path) ?? file.id
    known = new Map(present.map((file) => [file.path, file]))

    const changes = candidates.flatMap(({ path, startID, startMode }, index): [string, Change][] => {
      const file = files[index]
      if (!file) return startID ? [[path, { status: "deleted", digest: "" }]] : []
      if (file.id === startID && file.mode === (startMode ?? file.mode)) return []
      return [[path, { status: startID ? "modified" : "added", digest: `${file.mode}:${file.id}` }]]
    })
    const touched = candidates.length - changes.length - shadow.unread.length
    if (touched >= REFRESH_AT_FILES) refreshAt = 0
    return changes
  }

  /** Git's name for a file at Start. An ID spares it reading the whole index. */
  const nameAtStart = (path: string) => startIDs.get(path) ?? `:0:${path}`

  return { shadow, list, nameAtStart }
}
