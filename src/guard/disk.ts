import { createHash } from "node:crypto"
import { accessSync, constants, lstatSync, readFileSync, readlinkSync, statSync, type Stats } from "node:fs"
import { setImmediate } from "node:timers/promises"

/** A larger file is never read or copied. Its size and time identify it. */
export const MAX_READ_BYTES = 32 * 1024 * 1024

/** Above this, a file is copied only if the test guard reads it. */
const MAX_COPY_BYTES = 256 * 1024

const SLICE_MS = 8

/**
 * Maps in short slices, between which the host goes on with its work. That allows the synchronous file calls below,
 * which are several times faster for small files than their promises.
 */
export async function mapInSlices<Item, Result>(items: Iterable<Item>, map: (item: Item) => Result): Promise<Result[]> {
  const results: Result[] = []
  let deadline = performance.now() + SLICE_MS
  for (const item of items) {
    results.push(map(item))
    if (performance.now() < deadline) continue
    await setImmediate()
    deadline = performance.now() + SLICE_MS
  }
  return results
}

/** Files come and go, or are closed to us, while we look. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Undefined unless a file or a link is there: a pipe or a device would never finish reading. */
export function statFile(file: string): Stats | undefined {
  const stats = attempt(() => lstatSync(file, { throwIfNoEntry: false }))
  return stats?.isFile() || stats?.isSymbolicLink() ? stats : undefined
}

/** What git would store for a file or link. Undefined if it is too large or cannot be read. */
export function readBytes(file: string, stats: Stats): Buffer | undefined {
  if (stats.size > MAX_READ_BYTES) return undefined
  return attempt(() => (stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file)))
}

/** The text that a test runner would find at a path, so through a link too. */
export function readText(file: string): string | undefined {
  const stats = attempt(() => statSync(file, { throwIfNoEntry: false }))
  return stats?.isFile() ? (readBytes(file, stats)?.toString() ?? "") : undefined
}

export const isReadable = (file: string, stats: Stats) =>
  stats.size <= MAX_READ_BYTES && (stats.isSymbolicLink() || attempt(() => accessSync(file, constants.R_OK) ?? true))

export const isSmall = (stats: Stats) => stats.size <= MAX_COPY_BYTES

export const hasFineTimes = (stats: Stats) => stats.ctimeMs % 10 !== 0

/** Differs after any change. Undefined while the clock is still in the tick of the last one: two seconds on FAT. */
export function stampOf(stats: Stats): string | undefined {
  const settled = Date.now() - stats.ctimeMs > (hasFineTimes(stats) ? 20 : 2000)
  return settled ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : undefined
}

/** Stands in for the content of a file that is not read. */
export const unreadID = (stats: Stats) => `unread-${stats.size}-${stats.mtimeMs}`

export const blobID = (algorithm: string, bytes: Uint8Array) =>
  createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex")
