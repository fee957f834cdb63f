import { parse as parseToml } from "smol-toml"
import { parse as parseYaml } from "yaml"
import { javascript } from "../languages/javascript.ts"
import { isName, isString } from "../parse/statement.ts"
import { tokenize } from "../parse/tokens.ts"

/** One value of a configuration file, under the dotted path of its keys. Each element of a list is one. */
export interface Setting {
  key: string
  value: string
}

const KEY_CHARACTERS = 200
const under = (key: string, name: string) => `${key}.${name}`.slice(-KEY_CHARACTERS)

function flatten(value: unknown, key = ""): Setting[] {
  if (Array.isArray(value)) return value.flatMap((element) => flatten(element, key))
  if (typeof value !== "object" || value === null) return [{ key, value: String(value) }]
  return Object.entries(value).flatMap(([name, inner]) => flatten(inner, under(key, name)))
}

function fromIni(text: string): Setting[] {
  let [section, key] = ["", ""]
  return text.split("\n").flatMap((line): Setting[] => {
    const content = line.trim()
    if (!content || /^[#;]/.test(content)) return []
    const [, name, value = content] =
      (/^\s/.test(line) && key ? null : /^(?!-)([\w.-]+)(?:\[\])? *[=:](.*)/.exec(content)) ?? []
    if (/^\[.*\]$/.test(content)) {
      section = `.${content.slice(1, -1)}`
      key = ""
      return []
    }
    if (name) key = under(section, name)
    return value.trim() ? [{ key: key || ".arguments", value: value.trim() }] : []
  })
}

function fromXml(text: string): Setting[] {
  const settings: Setting[] = []
  const keys = [""]
  for (const [, closing, name, rest = "", content = ""] of text.matchAll(
    /<!--[^]*?(?:-->|$)|<(\/?)([\w.:-]+)(?![\w.:-])([^<>]*)>([^<]*)/g,
  )) {
    if (!name || rest.endsWith("/")) continue
    if (closing) keys.pop()
    else keys.push(under(keys.at(-1) ?? "", name))
    // What follows a plugin's name is that plugin's configuration.
    if (name === "artifactId" && !closing && keys.length > 1)
      keys[keys.length - 2] = under(keys.at(-2) ?? "", content.trim())
    if (!closing && content.trim()) settings.push({ key: keys.at(-1) ?? "", value: content.trim() })
  }
  return settings
}

/** Reads JavaScript, JSON and Gradle scripts alike, without running them: a value goes under the names before it. */
function fromCode(text: string, namesOnly: boolean): Setting[] {
  const { words, indents } = tokenize(text, javascript.syntax)
  const settings: Setting[] = []
  const outer: string[] = []
  let key = ""
  words.forEach((word, at) => {
    const base = outer.at(-1) ?? ""
    const value = isString(word) ? word.slice(1) : word
    const continues = /^[:=]$/.test(words[at - 1] ?? "")
    if (word === ";" || (word === "," && (!namesOnly || words[at + 2] === ":")) || (indents[at] !== -1 && !continues))
      key = base
    if (/^[([{]$/.test(word)) outer.push(key)
    else if (/^[)\]}]$/.test(word)) key = outer.pop() ?? ""
    else if (
      words[at + 1] === ":" ||
      (isName(word) && !/^(true|false)$/.test(word) && (namesOnly || /^[.=(]$/.test(words[at + 1] ?? "")))
    ) {
      key = under(key, value)
      if (word === "onlyIf" || word === "useJUnitPlatform") settings.push({ key, value: "true" })
    } else if (/^["\w]|^\/./.test(word) && !/^(const|let|var|export|default|import|from|return)$/.test(word))
      settings.push({ key, value })
  })
  return settings
}

/** A file that cannot be read has no settings. Its runner refuses it too, so the check fails. */
export function settingsOf(path: string, text: string): Setting[] {
  try {
    if (path.endsWith(".toml")) return flatten(parseToml(text))
    if (/\.ya?ml$/.test(path)) return flatten(parseYaml(text, { logLevel: "error", uniqueKeys: false }))
  } catch {
    return []
  }
  if (path.endsWith(".xml")) return fromXml(text)
  if (/\.gradle(\.kts)?$/.test(path)) return fromCode(text, true)
  return /\.([cm]?[jt]s|jsonc?)$/.test(path) || text.trimStart().startsWith("{") ? fromCode(text, false) : fromIni(text)
}
