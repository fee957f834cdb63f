import { mapInSlices } from "./disk.ts"
import type { Scan } from "./scan.ts"
import { isWatched, testNames } from "./tests/index.ts"
import type { Tree } from "./tree.ts"

const simplified = (name: string) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase()

/**
 * Patterns that the source of a test must match, longest first: the words in the last part of its name. The other parts
 * may name its file, quotes may be escaped, and Go prints a space as `_`.
 */
function tracesOf(name: string): RegExp[] {
  const last = name.split(/::|[>›#/.]/).findLast((part) => /\w/.test(part))
  const words = last?.normalize().match(/\w+/g) ?? ["."]
  return words.sort((a, b) => b.length - a.length).map((word) => new RegExp(word.replaceAll("_", "."), "i"))
}

/** Returns a function that tells which of the named tests are nowhere in the tree. */
export function testFinder(tree: Tree) {
  const homes = new Set<string>()

  return async (names: string[], scan: Scan): Promise<string[]> => {
    const missing = new Map(names.map((name) => [name, tracesOf(name)]))

    function lookIn(path: string) {
      if (missing.size === 0 || !isWatched(tree.toRoot(path))) return
      const text = tree.textNow(path) ?? ""
      const likely = [...missing].filter(([, traces]) => traces.every((trace) => trace.test(text)))
      if (likely.length === 0) return
      const present = new Set(testNames(tree.toRoot(path), text).map(simplified))
      for (const [name] of likely.filter(([name]) => present.has(simplified(name)))) {
        missing.delete(name)
        homes.add(path)
      }
    }

    // Search the whole tree only for a test that is neither where it was last time nor in a changed file.
    await mapInSlices(new Set([...homes, ...Object.keys(scan)]), lookIn)
    const patterns = [...missing.values()].flatMap(([longest]) => longest?.source ?? [])
    if (patterns.length > 0) await mapInSlices(await tree.search(patterns), lookIn)
    return [...missing.keys()]
  }
}
