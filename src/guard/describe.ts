import { addedDependencies, isManifest } from "./dependencies.ts"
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

function addedTodos(file: string, before: string, after: string): Description["todos"] {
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
  const present = files.filter(({ status }) => status !== "deleted")
  const telling = await mapInSlices(present, ({ path }) => {
    const text = tree.textNow(path) ?? ""
    return isManifest(path) || (TODO.test(text) && !text.includes("\0")) ? [[path, text] as const] : []
  })
  const texts = new Map(telling.flat())
  const earlier = await tree.textsAt(own, [...texts.keys()])
  const found = await mapInSlices(texts, ([path, text]) => ({
    dependencies: addedDependencies(path, earlier.get(path), text),
    todos: addedTodos(path, earlier.get(path) ?? "", text),
  }))
  const dependencies = [...new Set(found.flatMap((file) => file.dependencies))].sort()
  return { files, dependencies, todos: found.flatMap((file) => file.todos) }
}
