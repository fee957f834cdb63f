/** How a file differs from Start. `digest` identifies its content and mode, and is empty for a deleted file. */
export interface Change {
  status: "added" | "modified" | "deleted"
  digest: string
}

/** The files that differ from Start, by path. Plain JSON. */
export type Scan = Record<string, Change>

/** A file can be named `constructor`. */
export const changeAt = (scan: Scan, path: string) => (Object.hasOwn(scan, path) ? scan[path] : undefined)

export const standsAlike = (a: Scan, b: Scan, path: string) => changeAt(a, path)?.digest === changeAt(b, path)?.digest

/** The paths that stand differently in two scans, sorted. */
export function differences(a: Scan, b: Scan): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((path) => !standsAlike(a, b, path)).sort()
}

/** `scan`, with `paths` as they stand in `source`. */
export function taking(scan: Scan, paths: string[], source: Scan): Scan {
  const taken = new Set(paths)
  return Object.fromEntries([
    ...Object.entries(scan).filter(([path]) => !taken.has(path)),
    ...Object.entries(source).filter(([path]) => taken.has(path)),
  ])
}

/** What happened to a path that stands differently in two scans. */
export function statusBetween(before: Scan, after: Scan, path: string): Change["status"] {
  const [from, to] = [changeAt(before, path)?.status, changeAt(after, path)?.status]
  if (to ? to === "deleted" : from === "added") return "deleted"
  return (from ? from === "deleted" : to === "added") ? "added" : "modified"
}
