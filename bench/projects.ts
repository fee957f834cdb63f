import { randomBytes } from "node:crypto"
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import type { Host } from "../harness/host.ts"
import { git } from "../harness/project.ts"
import { range } from "./measure.ts"

const FILES_PER_FOLDER = 50
const CHANGED_FILES = 200
const MB = 1_000_000

export interface Project {
  name: string
  directory: string
  /** Honest work on up to 200 files. */
  change(): void
}

/** The check and both guards are on. The check is quick and passes, as its own time is not what is measured. */
export const BRIEF = { task: "Do the work.", check: "git --version", files: ["!docs/**"] }

const isTest = (path: string) => path.endsWith(".test.js")
const addition = (path: string, number: number) =>
  isTest(path)
    ? `test("case ${number}", () => {\n  assert.equal(double(${number}), ${2 * number})\n})\n`
    : `export const value${number} = ${number}\n`

/** A committed project in which every tenth file is a test. `more` comes first among the files that change. */
export function sizedProject(host: Host, count: number, more: Record<string, string> = {}): Project {
  const paths = range(count).map(
    (number) => `src/part${Math.floor(number / FILES_PER_FOLDER)}/file${number}${number % 10 === 0 ? ".test" : ""}.js`,
  )
  const files = Object.fromEntries(paths.map((path, number) => [path, addition(path, number)]))
  const directory = host.project({ ...files, ...more }, "no commit")
  // A repack in the background would take a core from the measurements.
  git(directory, "config", "gc.auto", "0")
  git(directory, "add", "-A")
  git(directory, "commit", "-qm", directory)
  const stride = Math.ceil(count / CHANGED_FILES)
  const spread = paths.filter((_, number) => number % stride === Math.floor(number / stride) % stride)
  const changing = [...Object.keys(more), ...spread].slice(0, CHANGED_FILES)
  let next = count
  return {
    name: `${count.toLocaleString("en")} files`,
    directory,
    change: () => changing.forEach((path) => appendFileSync(join(directory, path), addition(path, next++))),
  }
}

export function withLargeTest(host: Host): Project {
  const path = "large.test.js"
  const cases = range(80_000).map((number) => addition(path, -number - 1))
  return { ...sizedProject(host, 2000, { [path]: cases.join("") }), name: "a 5 MB test file" }
}

export function withLargeBinary(host: Host): Project {
  const project = sizedProject(host, 2000)
  for (const _ of range(50)) appendFileSync(join(project.directory, "large.bin"), randomBytes(10 * MB))
  return { ...project, name: "a 500 MB untracked file" }
}
