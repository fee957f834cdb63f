import { existsSync } from "node:fs"
import { copyFile, mkdir, readdir, rm, stat, utimes, writeFile } from "node:fs/promises"
import { homedir } from "node:os"
import { dirname, join, posix, relative, resolve, sep } from "node:path"
import { isReadable, isSmall, mapInSlices, MAX_READ_BYTES, readText, statFile, unreadID } from "./disk.ts"
import { fields, git, lines, quoted } from "./git.ts"
import { CACHES, isIgnoreFile, ruleFor, rulesFromTop } from "./ignore.ts"
import { inRepository } from "./repository.ts"
import { borrowing, canOpen, IGNORED_NOW, listOthers, listSuspects, NO_FILE, run, type Shadow } from "./shadow.ts"

/** The user's settings that say how files stand on this disk. Filters, hooks and monitors stay behind. */
const SETTINGS = "autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|longpaths|fscache|protectntfs"

const SUBMODULE = "160000"
const SAMPLE_EVERY_FILES = 500

type IsWatched = (path: string) => boolean

/** Makes the private git directory, with a copy of the user's index. Returns it with the rules from outside the tree. */
async function createShadow(workTree: string, prefix: string, gitDir: string) {
  // An earlier attempt may have been cut short.
  await rm(gitDir, { recursive: true, force: true })
  const ask = (...args: string[]) => git(args, { cwd: workTree, accept: [0, 1] })
  const wanted = ["objects", "index", "info/exclude", "info/attributes"].flatMap((name) => ["--git-path", name])
  const [[algorithm = "", ...places], settings, [globalIgnore]] = await Promise.all([
    ask("rev-parse", "--show-object-format", ...wanted).then(lines),
    ask("config", "-z", "--get-regexp", `^core\\.(${SETTINGS})$`).then(fields),
    ask("config", "-z", "--path", "core.excludesFile").then(fields),
    ...["objects/pack", "refs", "info"].map((name) => mkdir(join(gitDir, name), { recursive: true })),
  ])
  const [objects = "", index = "", exclude = "", attributes = ""] = places.map((place) => resolve(workTree, place))
  const config = [
    "[core]",
    ...settings.map((setting) => setting.replace(/^core\./, "").replace(/\n(.*)/s, (_, value) => `=${quoted(value)}`)),
    // With sparseCheckout, git notices a file that appears where a sparse checkout had left it out.
    "repositoryFormatVersion=1\nsparseCheckout=true\nsafecrlf=false\ncompression=0",
    algorithm === "sha1" ? "" : `[extensions]\nobjectFormat=${algorithm}`,
  ]
  await Promise.all([
    writeFile(join(gitDir, "HEAD"), "ref: refs/heads/none\n"),
    writeFile(join(gitDir, "config"), `${config.join("\n")}\n`),
    writeFile(join(gitDir, "info/attributes"), `${readText(attributes) ?? ""}\n* -ident -working-tree-encoding\n`),
    existsSync(index) && copyIndex(index, gitDir),
  ])
  const defaultIgnore = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git", "ignore")
  const ignoreFiles = [resolve(workTree, globalIgnore ?? defaultIgnore), exclude]
  const shadow: Shadow = { gitDir, workTree, prefix, objects, algorithm, unread: [] }
  return { shadow, outerRules: ignoreFiles.flatMap((file) => rulesFromTop(".", readText(file) ?? "")) }
}

const secondOf = async (file: string) => Math.floor((await stat(file)).mtimeMs / 1000)

async function copyIndex(index: string, gitDir: string) {
  const second = await secondOf(index)
  await copyFile(index, join(gitDir, "index"))
  // Git compares the content of files as new as the index. With a later time, it would miss an edit in that second.
  await utimes(join(gitDir, "index"), second, second)
  for (const name of await readdir(dirname(index)))
    if (name.startsWith("sharedindex.")) await copyFile(join(dirname(index), name), join(gitDir, name))
}

async function updateIndex(shadow: Shadow, args: string[], paths: string[]) {
  if (paths.length > 0)
    await run(shadow, ["update-index", ...args, "-z", "--stdin"], { input: `${paths.join("\0")}\0` })
}

/** Turns the copied index into a plain, whole one that trusts no file unseen, and returns its entries. */
async function openUpIndex(shadow: Shadow) {
  const plain = ["--no-split-index", "--no-untracked-cache", "--force-write-index"]
  await run(shadow, ["update-index", ...plain], { env: borrowing(shadow) })
  const listing = fields(await run(shadow, ["ls-files", "-z", "-v", "--stage"]))
  const entries = await mapInSlices(listing, (line) => {
    const [tag = "", mode = "", id = ""] = line.split(" ", 3)
    return { tag, mode, id, path: line.slice(line.indexOf("\t") + 1) }
  })
  const tagged = (tags: string) =>
    entries.filter(({ tag, path }) => tags.includes(tag) && canOpen(path)).map(({ path }) => path)
  await updateIndex(shadow, ["--no-assume-unchanged"], tagged("hs"))
  await updateIndex(shadow, ["--no-skip-worktree"], tagged("Ss"))
  return { entries, skipped: new Set(tagged("Ss")) }
}

/** Puts `paths` into the index as they stand on disk. */
async function record(shadow: Shadow, paths: string[], isWatched: IsWatched) {
  const [removed, copied, hashed]: [string[], string[], string[]] = [[], [], []]
  await mapInSlices(paths, (path) => {
    const file = join(shadow.workTree, path)
    const stats = statFile(file)
    if (!stats) return removed.push(path)
    if (isReadable(file, stats)) return (isSmall(stats) || isWatched(shadow.prefix + path) ? copied : hashed).push(path)
    shadow.unread.push([path, unreadID(stats)])
    return removed.push(path)
  })
  await updateIndex(shadow, ["--force-remove"], removed)
  await updateIndex(shadow, ["--add", "--remove", "--replace"], copied)
  await updateIndex(shadow, ["--add", "--remove", "--replace", "--info-only"], hashed)
}

/** An amend and a gc can take committed text out of the user's repository, so copy what the test guard will read. */
async function keepCommitted(shadow: Shadow, entries: { path: string; id: string }[], isWatched: IsWatched) {
  const wanted = await mapInSlices(entries, ({ path, id }) => {
    const stats = isWatched(shadow.prefix + path) && statFile(join(shadow.workTree, path))
    return stats && stats.size <= MAX_READ_BYTES ? `${id}\n` : ""
  })
  const pack = ["pack-objects", "--quiet", "--window=0", "--non-empty", join(shadow.gitDir, "objects/pack/start")]
  await run(shadow, pack, { input: wanted.join(""), env: borrowing(shadow) })
}

/** Judges by a sample whether many files are as new as the index, as they are in a worktree that was just made. */
async function freshUntil(shadow: Shadow, paths: string[]) {
  const second = await secondOf(join(shadow.gitDir, "index"))
  const sample = paths.filter((_, position) => position % SAMPLE_EVERY_FILES === SAMPLE_EVERY_FILES - 1)
  const isFresh = (path: string) => (statFile(join(shadow.workTree, path))?.mtimeMs ?? 0) >= second * 1000
  return sample.some(isFresh) ? (second + 1) * 1000 : undefined
}

/** Records how the repository at `workTree` stands, and each one nested in it, in private directories under `store`. */
export async function capture(workTree: string, store: string, prefix = ""): Promise<Shadow[]> {
  const { shadow, outerRules } = await createShadow(workTree, prefix, join(store, "git"))
  const saveRules = (rules: string[]) => writeFile(join(shadow.gitDir, "ignore"), `${rules.join("\n")}\n`)
  const ownRules = [...CACHES, ruleFor(relative(workTree, store).replaceAll(sep, "/"))]
  await saveRules([...outerRules, ...ownRules])

  const { entries, skipped } = await openUpIndex(shadow)
  const [suspects, visible, { isWatched }] = await Promise.all([
    listSuspects(shadow),
    listOthers(shadow, IGNORED_NOW),
    import("./tests/index.ts"),
  ])

  // Git lets the deeper file win, as it does the later rule.
  const ignoreFiles = [...entries.map(({ path }) => path), ...visible].filter(isIgnoreFile)
  const treeRules = ignoreFiles
    .sort((a, b) => a.length - b.length)
    .flatMap((path) => rulesFromTop(posix.dirname(path), readText(join(workTree, path)) ?? ""))
  const rules = [...outerRules, ...treeRules, ...ownRules]
  await saveRules(rules)
  const others = await listOthers(shadow)
  const nested = [
    ...new Set(entries.filter(({ mode }) => mode === SUBMODULE).map(({ path }) => `${path}/`)),
    ...others.filter((path) => path.endsWith("/")),
  ].filter((path) => existsSync(join(workTree, path, ".git")))
  await saveRules([...rules, ...nested.map(ruleFor)])

  const absent = suspects.filter(({ path, mode }) => mode === NO_FILE && skipped.has(path)).map(({ path }) => path)
  const leftOut = new Set(absent)
  const dirty = new Set([...suspects.map(({ path }) => path), ...others.filter((path) => !path.endsWith("/"))])
  await updateIndex(shadow, ["--skip-worktree"], absent)

  const clean = entries.filter(({ path }) => !dirty.has(path))
  const changed = [...dirty].filter((path) => !leftOut.has(path))
  await Promise.all([keepCommitted(shadow, clean, isWatched), record(shadow, changed, isWatched)])
  shadow.freshUntil = await freshUntil(shadow, [...clean.map(({ path }) => path), ...changed])

  const shadows = [shadow]
  for (const [number, path] of nested.entries()) {
    // One that git refuses to open, say because another user owns it, stays unwatched.
    if (!(await inRepository(join(workTree, path)))) continue
    shadows.push(...(await capture(join(workTree, path), join(store, `nested-${number}`), prefix + path)))
  }
  return shadows
}
