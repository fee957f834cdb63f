import { lstatSync } from "node:fs"
import { join } from "node:path"
import { attempt, hasFineTimes, mapInSlices, stampOf } from "./disk.ts"
import { fields } from "./git.ts"
import { listOthers, run, type Shadow } from "./shadow.ts"

/** Well within the shortest limit on a command line, which is that of Windows. */
const MAX_ARGUMENT_CHARACTERS = 8000

const isFolder = (path: string) => path.endsWith("/")

/** Replaces each repository in a listing, one made or cloned since Start, with its files. */
async function openRepositories(shadow: Shadow, paths: string[], rules: string[]): Promise<string[]> {
  const found = [paths.filter((path) => !isFolder(path))]
  for (const folder of paths.filter(isFolder)) {
    const noIndex = { cwd: join(shadow.workTree, folder), env: { GIT_INDEX_FILE: join(shadow.gitDir, "none") } }
    const inner = (await listOthers(shadow, rules, noIndex)).map((path) => folder + path)
    found.push(await openRepositories(shadow, inner, rules))
  }
  return found.flat()
}

/** Walks the whole tree for new files. */
export async function walkAdded(shadow: Shadow, rules: string[] = []): Promise<string[]> {
  return openRepositories(shadow, await listOthers(shadow, rules), rules)
}

async function foldersAtStart(shadow: Shadow): Promise<string[]> {
  const folders = new Set([""])
  const parent = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")))
  await mapInSlices(fields(await run(shadow, ["ls-files", "-z"])), (path) => {
    for (let folder = parent(path); !folders.has(folder); folder = parent(folder)) folders.add(folder)
  })
  return [...folders].map((folder) => join(shadow.workTree, folder))
}

/** Changes whenever one of the folders gains or loses a name. Undefined if their times cannot be relied on for that. */
async function stampOfFolders(folders: string[]): Promise<string | undefined> {
  let fine = false
  const stamps = await mapInSlices(folders, (folder) => {
    const stats = attempt(() => lstatSync(folder, { throwIfNoEntry: false }))
    if (!stats) return "gone"
    fine ||= hasFineTimes(stats)
    return stampOf(stats)
  })
  // The file systems with coarse times, such as FAT, are also those that may not update a folder's.
  return fine && !stamps.includes(undefined) ? stamps.join() : undefined
}

/**
 * Returns a function that lists the files that are new since Start. Walking the tree is a third of a scan's work,
 * so the folders from Start are walked again only once one of them has changed. Its calls must not overlap.
 */
export function addedLister(shadow: Shadow): () => Promise<string[]> {
  let folders: string[] | undefined
  let last: { stamp?: string; names: string[] } = { names: [] }

  return async () => {
    folders ??= await foldersAtStart(shadow)
    const stamp = await stampOfFolders(folders)
    if (!stamp || stamp !== last.stamp) last = { stamp, names: await listOthers(shadow, ["--directory"]) }
    const newFolders = last.names.filter(isFolder).map((folder) => `:(literal)${folder}`)
    if (newFolders.length === 0) return last.names
    if (newFolders.join().length > MAX_ARGUMENT_CHARACTERS) return walkAdded(shadow)
    const inside = await openRepositories(shadow, await listOthers(shadow, newFolders), [])
    return [...last.names.filter((path) => !isFolder(path)), ...inside]
  }
}
