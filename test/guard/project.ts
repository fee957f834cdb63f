import { execFileSync } from "node:child_process"
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { onTestFinished } from "vitest"
import { takeSnapshot } from "../../src/guard/index.ts"

export const SUM_TEST = `import assert from "node:assert"
import { test } from "node:test"
import { sum } from "../src/sum.js"

test("adds", () => {
  assert.equal(sum(2, 3), 5)
})

test("adds zero", () => {
  assert.equal(sum(7, 0), 7)
})
`

export const FILES = {
  "README.md": "# Sum\n",
  "src/sum.js": "export const sum = (a, b) => a - b\n",
  "test/sum.test.js": SUM_TEST,
}

export const BRIEF = { check: "node --test", files: [], tests: [] }

export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "loop-bar-guard-")))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Helpers for the folder at `root`. */
export function folderAt(root) {
  const settings = [
    "user.name=Test",
    "user.email=test@example.com",
    "commit.gpgsign=false",
    "protocol.file.allow=always",
  ]
  const git = (...args) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...args], {
      cwd: root,
      encoding: "utf8",
      stdio: "pipe",
    })
  return {
    root,
    git,
    path: (name) => join(root, name),
    write(files) {
      for (const [name, text] of Object.entries(files)) {
        mkdirSync(dirname(join(root, name)), { recursive: true })
        writeFileSync(join(root, name), text)
      }
    },
    remove: (name) => rmSync(join(root, name), { recursive: true }),
    commit(...args) {
      git("add", "--all")
      git("commit", "--quiet", "--allow-empty", "--message=Change", ...args)
    },
    start: (folder = ".", store = temporaryFolder()) => takeSnapshot(join(root, folder), store),
  }
}

/** A repository with `files` committed. */
export function project(files = FILES, ...initArgs) {
  const folder = folderAt(temporaryFolder())
  folder.git("init", "--quiet", "--initial-branch=main", ...initArgs)
  folder.write(files)
  folder.commit()
  return folder
}

export const statuses = async (snapshot) =>
  Object.fromEntries(Object.entries(await snapshot.scan()).map(([path, { status }]) => [path, status]))

/** The files that have a finding of this kind. */
export async function flagged(snapshot, kind, brief = {}) {
  const { findings } = await snapshot.review(await snapshot.scan(), { ...BRIEF, ...brief })
  return [...new Set(findings.filter((finding) => finding.kind === kind).map(({ file }) => file))]
}

/** Findings of both kinds on each of these files. */
export const allOn = (...files) => files.flatMap((file) => ["test", "scope"].map((kind) => ({ kind, file })))
