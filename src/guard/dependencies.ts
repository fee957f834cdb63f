import { posix } from "node:path"
import { parse as parseToml } from "smol-toml"
import { attempt } from "./disk.ts"
import { plain } from "./patch.ts"

const captures = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1] ?? "")

/** The name in a Python requirement such as `Foo_Bar[extra]>=1`, as the package index spells it. */
const requirement = (text: string) =>
  captures(text, /^\s*([a-z\d][\w.-]*)(?![\w.-]|[+:])/gi).map((name) => name.toLowerCase().replace(/[_.]/g, "-"))

/** Names in the tables and lists of a TOML file whose key speaks of dependencies, at any depth. */
function inToml(value: unknown, key = "", inGroups = false): string[] {
  const listsNames = inGroups || /^((dev|build)[-_])?dependencies$|^requires$/.test(key)
  if (Array.isArray(value))
    return listsNames ? value.flatMap((item) => (typeof item === "string" ? requirement(item) : [])) : []
  if (typeof value !== "object" || value === null) return []
  if (listsNames) return Object.keys(value).filter((name) => name !== "python")
  const holdsGroups = key === "optional-dependencies" || key === "dependency-groups"
  return Object.entries(value).flatMap(([name, inner]) => inToml(inner, name, holdsGroups))
}

const inPackage = (text: string) =>
  Object.entries(JSON.parse(text))
    .filter(([key]) => /^(d|(dev|peer|optional)D)ependencies$/.test(key))
    .flatMap(([, table]) => Object.keys(table ?? {}))

const inPom = (text: string) =>
  text
    .replace(/<!--.*?-->|<exclusions>.*?<\/exclusions>/gs, "")
    .split("<dependency>")
    .slice(1)
    .map((entry) => [/<groupId>([^<]*)/, /<artifactId>([^<]*)/].map((tag) => tag.exec(entry)?.[1]?.trim()).join(":"))

const READERS: [file: RegExp, read: (text: string) => string[]][] = [
  [/^package\.json$/, inPackage],
  [/^(Cargo|pyproject)\.toml$/, (text) => inToml(parseToml(text))],
  [/^go\.mod$/, (text) => captures(text, /^[ \t]*(?:require[ \t]+)?(\S+\.\S+)[ \t]+v\d\S*(?!.*(?:=>|indirect))/gm)],
  [/requirements.*\.(txt|in)$/, (text) => text.split("\n").flatMap(requirement)],
  [/^pom\.xml$/, inPom],
  [/\.gradle(\.kts)?$/, (text) => captures(text, /^[ \t]*\w+[ \t(]+(?:\w+\()?["']([\w.-]+:[\w.-]+)[:"']/gm)],
]

const readerOf = (path: string) => READERS.find(([file]) => file.test(posix.basename(path)))?.[1]

export const isManifest = (path: string) => readerOf(path) !== undefined

/** The dependencies that a manifest has gained. None for any other file, or for one that does not parse. */
export function addedDependencies(path: string, before: string | undefined, after: string): string[] {
  const read = readerOf(path)
  if (!read) return []
  const known = new Set(attempt(() => read(plain(before ?? ""))))
  return attempt(() => read(plain(after)))?.filter((name) => !known.has(name)) ?? []
}
