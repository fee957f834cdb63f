import { mapInSlices } from "./disk.ts"
import type { Scan } from "./scan.ts"
import { isWatched, testNames } from "./tests/index.ts"
import type { Tree } from "./tree.ts"

const SEPARATOR = /::|[>›#/.]/

/** A name's parts, whichever runner printed it: `a › b`, `a.FooTest#addsUp()` or `test_x.py::test_p[1]`. */
const partsOf = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, " ")
    .split(SEPARATOR)
    .map((part) => part.trim())

/** A test file that the guard cannot parse. A name need only stand in its text. */
const isForeignTest = (path: string) =>
  /test|spec/i.test(path) &&
  /\.(rb|php|cs|fs|kt|scala|groovy|swift|c|cc|cpp|exs|erl|hs|clj|dart|lua|zig|bats)$/.test(path)

export const mayHoldTests = (path: string) => isWatched(path) || isForeignTest(path)

/** Those of `names` that are tests in this file. A name may begin with parts of the file's path. */
export function testsAmong(names: string[], path: string, text: string): string[] {
  if (isForeignTest(path)) return names.filter((name) => text.includes(name))
  const present = new Set(testNames(path, text).map((name) => partsOf(name).join("/")))
  const place = partsOf(path)
  function isPresent(parts: string[]): boolean {
    const [first = "", ...rest] = parts
    return present.has(parts.join("/")) || (rest.length > 0 && place.includes(first) && isPresent(rest))
  }
  return names.filter((name) => {
    const [, bare = name, row = ""] = /^(.*\w)(?:\(\)|\[(.*)\])$/.exec(name) ?? []
    return isPresent(partsOf(name)) || (isPresent(partsOf(bare)) && row.split("-").every((id) => text.includes(id)))
  })
}

/**
 * Patterns that the source of a test must match, longest first: the words in the last part of its name. The other parts
 * may name its file, quotes may be escaped, and Go prints a space as `_`.
 */
function tracesOf(name: string): RegExp[] {
  const last = name.split(SEPARATOR).findLast((part) => /\w/.test(part))
  const words = last?.normalize().match(/\w+/g) ?? ["."]
  return words.sort((a, b) => b.length - a.length).map((word) => new RegExp(word.replaceAll("_", "."), "i"))
}

/** Returns a function that tells which of the named tests are nowhere in the tree. */
export function testFinder(tree: Tree) {
  const homes = new Set<string>()

  return async (names: string[], scan: Scan): Promise<string[]> => {
    const missing = new Map(names.map((name) => [name, tracesOf(name)]))

    function lookIn(path: string) {
      if (missing.size === 0 || !mayHoldTests(tree.toRoot(path))) return
      const text = tree.textNow(path) ?? ""
      const likely = [...missing.keys()].filter((name) => missing.get(name)?.every((trace) => trace.test(text)))
      if (likely.length === 0) return
      for (const name of testsAmong(likely, tree.toRoot(path), text)) {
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
