// A folder of brief files, read and checked as a whole before anything starts.
import { createHash } from "node:crypto"
import { readdir } from "node:fs/promises"
import { join } from "node:path"
import { type BriefFile, readBriefFile } from "../../loop/brief-file.ts"
import { nearest } from "../../loop/nearest.ts"

export interface Task extends BriefFile {
  name: string
}

export const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 12)

function refuseCycles(tasks: Task[]): void {
  const needsOf = new Map(tasks.map(({ name, needs }) => [name, needs]))
  const cleared = new Set<string>()
  function visit(name: string, path: string[]) {
    if (cleared.has(name)) return
    if (path.includes(name)) {
      throw new Error(
        `The briefs need each other in a cycle: ${[...path.slice(path.indexOf(name)), name].join(" → ")}.`,
      )
    }
    for (const need of needsOf.get(name) ?? []) visit(need, [...path, name])
    cleared.add(name)
  }
  for (const { name } of tasks) visit(name, [])
}

export async function readTasks(folder: string): Promise<Task[]> {
  const entries = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
    throw ["ENOENT", "ENOTDIR"].includes(error.code ?? "") ? new Error(`There is no folder ${folder}.`) : error
  })
  const files = entries.filter((file) => /^(?!\.|readme\.md$).+\.md$/i.test(file))
  if (files.length === 0) throw new Error(`${folder} holds no brief. A brief is a .md file.`)
  const tasks: Task[] = []
  for (const file of files.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    tasks.push({ name: file.slice(0, -".md".length), ...(await readBriefFile(join(folder, file))) })
  }
  const names = tasks.map(({ name }) => name)
  for (const { name, needs } of tasks) {
    const unknown = needs.find((need) => !names.includes(need))
    if (unknown === undefined) continue
    const meant = nearest(unknown, names)
    throw new Error(`${name}.md needs ${unknown}, which is not in the plan.${meant ? ` Did you mean ${meant}?` : ""}`)
  }
  refuseCycles(tasks)
  return tasks
}
