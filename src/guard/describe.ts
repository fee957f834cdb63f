import { addedDependencies } from "./dependencies.ts"
import { mapInSlices } from "./disk.ts"
import type { Change, Scan } from "./scan.ts"
import { isTestOrConfig } from "./tests/index.ts"
import type { Tree } from "./tree.ts"

export interface Description {
  files: { path: string; status: Change["status"]; testOrConfig: boolean }[]
  dependencies: string[]
  todos: { file: string; line: number; text: string }[]
}

const TODO = /\b(TODO|FIXME)\b/
const MAX_TODO_CHARACTERS = 200

/** Earlier texts are read this many at a time, which bounds the memory. */
const BATCH_FILES = 200

function addedTodos(file: string, before: string, after: string): Description["todos"] {
  if (!TODO.test(after) || after.includes("\0")) return []
  const known = new Set(before.split("\n").map((line) => line.trim()))
  return after.split("\n").flatMap((line, index) => {
    const text = line.trim()
    return TODO.test(text) && !known.has(text)
      ? [{ file, line: index + 1, text: text.slice(0, MAX_TODO_CHARACTERS) }]
      : []
  })
}

/** Lists the changed files, and what they hold that `own`, the user's version, does not. */
export async function describe(tree: Tree, own: Scan, scan: Scan): Promise<Description> {
  const files = await mapInSlices(Object.entries(scan), ([path, { status }]) => ({
    path,
    status,
    testOrConfig: isTestOrConfig(tree.toRoot(path)),
  }))
  const paths = files.filter(({ status }) => status !== "deleted").map(({ path }) => path)
  const found: Omit<Description, "files">[] = []
  for (let start = 0; start < paths.length; start += BATCH_FILES) {
    const batch = paths.slice(start, start + BATCH_FILES)
    const earlier = await tree.textsAt(own, batch)
    await mapInSlices(batch, (path) => {
      const [before, after] = [earlier.get(path), tree.textNow(path) ?? ""]
      found.push({ dependencies: addedDependencies(path, before, after), todos: addedTodos(path, before ?? "", after) })
    })
  }
  const dependencies = [...new Set(found.flatMap((file) => file.dependencies))].sort()
  return { files, dependencies, todos: found.flatMap((file) => file.todos) }
}
