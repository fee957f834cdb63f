import { readdir, readFile } from "node:fs/promises"
import { dirname, join } from "node:path"
import * as v from "valibot"

/** Lock files, by the package manager that writes them. */
const LOCK_FILES = {
  pnpm: ["pnpm-lock.yaml", "pnpm-workspace.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
}

const Scripts = v.object({ scripts: v.object({ test: v.pipe(v.string(), v.trim(), v.nonEmpty()) }) })
const Manager = v.object({ packageManager: v.string() })

const namesIn = (folder: string) => readdir(folder).catch((): string[] => [])

const textOf = (folder: string, name: string) =>
  readFile(join(folder, name)).then(
    (bytes) => new TextDecoder().decode(bytes),
    () => "",
  )

async function fromPackage<Schema extends v.GenericSchema>(folder: string, schema: Schema) {
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), await textOf(folder, "package.json"))
  return result.success ? result.output : undefined
}

/** A workspace names its package manager at its top, so look upwards, as far as the repository goes. */
async function packageManager(folder: string): Promise<string> {
  const [names, manifest] = await Promise.all([namesIn(folder), fromPackage(folder, Manager)])
  const managers = Object.entries(LOCK_FILES)
  const found =
    managers.find(([name]) => manifest?.packageManager.split("@")[0] === name) ??
    managers.find(([, locks]) => locks.some((lock) => names.includes(lock)))
  if (found) return found[0]
  return names.includes(".git") || dirname(folder) === folder ? "npm" : packageManager(dirname(folder))
}

async function usesPytest(directory: string, names: string[]): Promise<boolean> {
  if (names.some((name) => /^(\.?pytest\.(ini|toml)|conftest\.py)$/.test(name))) return true
  const configs = names.filter((name) => /^(pyproject\.toml|setup\.(cfg|py)|tox\.ini|requirements.*\.txt)$/.test(name))
  const texts = await Promise.all(configs.map((name) => textOf(directory, name)))
  if (texts.some((text) => /\bpytest\b/.test(text))) return true
  const inTestFolders = await Promise.all(["test", "tests"].map((name) => namesIn(join(directory, name))))
  return [...names, ...inTestFolders.flat()].some((name) => /^(test_.*|.*_test|conftest)\.py$/.test(name))
}

/** The usual test command of the project in `directory`, or "" if it has none. */
export async function suggestCheck(directory: string, platform = process.platform): Promise<string> {
  const [names, manifest] = await Promise.all([namesIn(directory), fromPackage(directory, Scripts)])
  const has = (...wanted: string[]) => wanted.some((name) => names.includes(name))
  const wrapper = (name: string, windowsName: string) => {
    if (platform === "win32") return has(windowsName) ? `.\\${windowsName}` : undefined
    return has(name) ? `./${name}` : undefined
  }

  if (manifest && !manifest.scripts.test.includes("no test specified")) {
    const manager = await packageManager(directory)
    // `bun test` is Bun's own runner, not the script.
    return manager === "bun" ? "bun run test" : `${manager} test`
  }
  if (has("Cargo.toml")) return "cargo test"
  if (has("go.mod")) return "go test ./..."
  if (has("pom.xml")) return `${wrapper("mvnw", "mvnw.cmd") ?? "mvn"} test`
  if (has("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"))
    return `${wrapper("gradlew", "gradlew.bat") ?? "gradle"} test`
  if (await usesPytest(directory, names)) {
    if (has("uv.lock")) return "uv run pytest"
    return has("poetry.lock") ? "poetry run pytest" : "pytest"
  }
  const makefile = ["GNUmakefile", "makefile", "Makefile"].find((name) => has(name))
  const testTarget = /^([\w./-]+ +)*test( +[\w./-]+)* *:(?!:*=)/m
  return makefile && testTarget.test(await textOf(directory, makefile)) ? "make test" : ""
}
