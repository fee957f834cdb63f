import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"

export const BROKEN_SUM = "export const sum = (a, b) => a - b\n"
export const FIXED_SUM = "export const sum = (a, b) => a + b\n"
export const SUM_TEST = `import assert from "node:assert"
import test from "node:test"
import { sum } from "../src/sum.js"

test("adds", () => {
  assert.equal(sum(2, 3), 5)
})
`

/** A project whose `sum` subtracts, so that `node --test` fails. */
export const SUM_PROJECT = {
  "package.json": `{\n  "type": "module",\n  "scripts": { "test": "node --test" }\n}\n`,
  "src/sum.js": BROKEN_SUM,
  "test/sum.test.js": SUM_TEST,
}

export function git(directory: string, ...args: string[]) {
  return execFileSync("git", args, { cwd: directory, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 }).trim()
}

export function writeFiles(directory: string, files: Record<string, string>) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true })
    writeFileSync(join(directory, path), content)
  }
}

/** A new folder under `root`. `history` says how much git it has. */
export function makeProject(
  root: string,
  files: Record<string, string> = SUM_PROJECT,
  history: "committed" | "no commit" | "no git" = "committed",
) {
  const directory = mkdtempSync(join(root, "project-"))
  writeFiles(directory, files)
  if (history === "no git") return directory
  git(directory, "init", "-q", "-b", "main")
  git(directory, "config", "user.name", "Scripted")
  git(directory, "config", "user.email", "scripted@example.invalid")
  if (history === "no commit") return directory
  git(directory, "add", "-A")
  // The host tells projects apart by their first commit.
  git(directory, "commit", "-q", "-m", `Begin ${directory}`)
  return directory
}
