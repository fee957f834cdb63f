import { readdir, readFile } from "node:fs/promises"
import { join } from "node:path"
import { mayHoldTests, testsAmong } from "../guard/named.ts"

const NOT_THE_PROJECTS = /^(?:\..*|node_modules|target|venv|vendor|__pycache__)$/

/** The named tests that a folder outside git lacks. In a repository the snapshot knows the files. */
export async function missingTestsIn(directory: string, names: string[]): Promise<string[]> {
  const missing = new Set(names)
  const folders = [""]
  for (const folder of folders) {
    for (const entry of await readdir(join(directory, folder), { withFileTypes: true }).catch(() => [])) {
      if (missing.size === 0) return []
      const path = `${folder}${entry.name}`
      if (entry.isDirectory() && !NOT_THE_PROJECTS.test(entry.name)) folders.push(`${path}/`)
      if (!entry.isFile() || !mayHoldTests(path)) continue
      const text = await readFile(join(directory, path), "utf8")
      for (const name of testsAmong([...missing], path, text)) missing.delete(name)
    }
  }
  return [...missing]
}
