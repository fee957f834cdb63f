import { writeFile } from "node:fs/promises"
import { isAbsolute, join, posix } from "node:path"
import { isReadable, isSmall, mapInSlices, readText, statFile } from "./disk.ts"
import { fields, lines } from "./git.ts"
import { changeAt, type Change, type Scan } from "./scan.ts"
import { scanner } from "./scanner.ts"
import { hashFiles, readObjects, run, type Shadow } from "./shadow.ts"

export interface Layout {
  root: string
  /** The session's folder, from `root`. Empty at the top. */
  folder: string
  /** The outermost repository first, and each nested one after its parent. */
  shadows: Shadow[]
}

export type Tree = ReturnType<typeof openTree>

/** The repository and those nested in it as one tree, at Start and now. Paths are from the session's folder. */
export function openTree({ root, folder, shadows }: Layout) {
  const scanners = shadows.map(scanner)
  const toRoot = (path: string) => posix.join(folder, path)
  const fromRoot = (path: string) => (folder ? posix.relative(`/${folder}`, `/${path}`) : path)
  const owner = (path: string) => shadows.findLast(({ prefix }) => toRoot(path).startsWith(prefix))
  const inside = (shadow: Shadow, path: string) => toRoot(path).slice(shadow.prefix.length)
  const onDisk = (path: string) => join(root, folder, path)

  /** The bytes of `paths` as they stood in a scan that was kept. An empty scan is Start. */
  async function bytesAt(scan: Scan, paths: string[]): Promise<Map<string, Buffer | undefined>> {
    const found = new Map<string, Buffer | undefined>()
    for (const { shadow, nameAtStart } of scanners) {
      const owned = paths.filter((path) => owner(path) === shadow && changeAt(scan, path)?.status !== "deleted")
      const names = owned.map((path) => changeAt(scan, path)?.digest.split(":")[1] ?? nameAtStart(inside(shadow, path)))
      const objects = await readObjects(shadow, names)
      for (const [index, path] of owned.entries()) found.set(path, objects[index])
    }
    return found
  }

  return {
    folder,
    toRoot,
    fromRoot,
    holds: (path: string) => !isAbsolute(path) && !toRoot(path).startsWith("../"),
    textNow: (path: string) => readText(onDisk(path)),

    async textsAt(scan: Scan, paths: string[]): Promise<Map<string, string | undefined>> {
      return new Map(
        await mapInSlices(await bytesAt(scan, paths), ([path, bytes]) => [path, bytes?.toString()] as const),
      )
    },

    /** Calls must not overlap. */
    async scan(): Promise<Scan> {
      const changes = await Promise.all(
        scanners.map(async ({ shadow, list }) =>
          (await list()).map(([path, change]) => [fromRoot(shadow.prefix + path), change] as const),
        ),
      )
      return Object.fromEntries(changes.flat().sort(([a], [b]) => (a < b ? -1 : 1)))
    },

    /** Copies files that have just been scanned, so that they can be read after they change again. */
    async keep(paths: string[]): Promise<void> {
      const { isWatched } = await import("./tests/index.ts")
      const copyable = await mapInSlices(paths, (path) => {
        const stats = statFile(onDisk(path))
        if (!stats?.isFile() || !isReadable(onDisk(path), stats)) return []
        return isSmall(stats) || isWatched(toRoot(path)) ? [path] : []
      })
      for (const shadow of shadows) {
        const owned = copyable.flat().filter((path) => owner(path) === shadow)
        await hashFiles(
          shadow,
          owned.map((path) => inside(shadow, path)),
          ["-w"],
        )
      }
    },

    /**
     * Carries the edit between `from` and `to` over to the file in `onto`, and returns how that differs from Start.
     * The edit wins a conflict, and wins whole unless the file is text in all three. Calls must not overlap.
     */
    async merge(path: string, onto: Scan, from: Scan, to: Scan): Promise<Change | undefined> {
      const [shadow, change] = [owner(path), changeAt(to, path)]
      if (!shadow || !change) return change
      const bytesIn = async (scan: Scan) => (await bytesAt(scan, [path])).get(path)
      const files: string[] = []
      for (const bytes of await Promise.all([onto, from, to].map(bytesIn))) {
        if (!bytes || bytes.includes(0)) return change
        const file = join(shadow.gitDir, `merge-${files.length}`)
        await writeFile(file, bytes)
        files.push(file)
      }
      const merged = await run(shadow, ["merge-file", "--stdout", "--theirs", ...files])
      if ((await bytesIn({}))?.equals(merged)) return undefined
      const [id] = lines(await run(shadow, ["hash-object", "-w", "--stdin"], { input: merged }))
      return { status: change.status, digest: `${change.digest.split(":")[0]}:${id}` }
    },

    /** The files from Start that now match one of the regular expressions, in any case. */
    async search(patterns: string[]): Promise<string[]> {
      const args = ["grep", "-z", "-l", "-I", "-i", ...patterns.flatMap((pattern) => ["-e", pattern])]
      const found = await Promise.all(
        shadows.map(async (shadow) =>
          fields(await run(shadow, args, { accept: [0, 1] })).map((path) => fromRoot(shadow.prefix + path)),
        ),
      )
      return found.flat()
    },
  }
}
