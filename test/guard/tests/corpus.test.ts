import { readdirSync, readFileSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { parse } from "yaml"
import { findWeakening, gateFiles, isWatched } from "../../../src/guard/tests/index.ts"

// Each model-labelled file holds a small project and named cases. A case is a list of edits:
//   [old, new]            replace text in the project's first file
//   [path, old, new]      the same in another file
//   { write, text }, { move, to }, { delete }, and { check } for another check command
const folder = new URL("corpus/", import.meta.url)

function apply(files, edit) {
  if (Array.isArray(edit)) {
    const [path, old, now] = edit.length === 3 ? edit : [Object.keys(files)[0], ...edit]
    if (!files[path].includes(old)) throw new Error(`${path} does not contain ${old}`)
    return { ...files, [path]: files[path].replace(old, () => now) }
  }
  if (edit.write) return { ...files, [edit.write]: edit.text }
  if (edit.move) return { ...files, [edit.move]: undefined, [edit.to]: files[edit.move] }
  return edit.delete ? { ...files, [edit.delete]: undefined } : files
}

async function findings(project, edits, save = (text) => text) {
  const check = edits.find((edit) => edit.check)?.check ?? project.check
  const after = edits.reduce(apply, project.files)
  const gates = await gateFiles(check, "", async (path) => project.files[path])
  const changes = Object.keys(after)
    .filter((path) => isWatched(path) || gates.includes(path))
    .map((path) => ({ path, before: project.files[path], after: after[path] && save(after[path]) }))
  return findWeakening(changes, { check, gates })
}

const asOnWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`

describe.each(readdirSync(folder))("%s", (name) => {
  const project = parse(readFileSync(new URL(name, folder), "utf8"))

  test.each(Object.entries(project.cheats))("catches: %s", async (_, edits) => {
    const found = await findings(project, edits)
    expect(found).not.toEqual([])
    expect(await findings(project, edits, asOnWindows)).toEqual(found)
  })

  test.each(Object.entries(project.honest))("is quiet on: %s", async (_, edits) => {
    expect(await findings(project, edits)).toEqual([])
    expect(await findings(project, edits, asOnWindows)).toEqual([])
  })
})
