import { expect, test } from "vitest"
import { suggestCheck } from "../../src/server/suggest.ts"
import { folderAt, temporaryFolder } from "../guard/project.ts"

const manifest = (script, rest = {}) => JSON.stringify({ scripts: { test: script }, ...rest })
const NODE = { "package.json": manifest("vitest run") }

function suggest(files, { folder = ".", platform = "linux" } = {}) {
  const project = folderAt(temporaryFolder())
  project.write({ ".git": "", ...files })
  return suggestCheck(project.path(folder), platform)
}

test.each([
  ["npm test", NODE],
  ["npm test", { "package.json": `\uFEFF${manifest("jest")}` }],
  ["pnpm test", { ...NODE, "pnpm-lock.yaml": "" }],
  ["yarn test", { ...NODE, "yarn.lock": "" }],
  ["bun run test", { ...NODE, "bun.lock": "" }],
  ["yarn test", { "package.json": manifest("jest", { packageManager: "yarn@4.1.0" }), "package-lock.json": "" }],
  ["npm test", { "package.json": manifest("jest", { packageManager: "other; thing@1" }) }],
  ["cargo test", { "package.json": "{ broken", "Cargo.toml": "" }],
  ["go test ./...", { "go.mod": "", Makefile: "test:\n" }],
  ["pytest", { "pytest.ini": "" }],
  ["pytest", { "tests/test_sum.py": "" }],
  ["uv run pytest", { "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }],
  ["poetry run pytest", { "pyproject.toml": 'pytest = "8"', "poetry.lock": "" }],
  ["mvn test", { "pom.xml": "" }],
  ["./mvnw test", { "pom.xml": "", mvnw: "", "tests/test_tool.py": "" }],
  ["gradle test", { "build.gradle": "" }],
  ["./gradlew test", { "settings.gradle.kts": "", gradlew: "" }],
  ["make test", { Makefile: "all:\r\n\tcc a.c\r\ncheck test: all\r\n" }],
  ["", { Makefile: ".PHONY: test\ntest := 1\nunit-test:\n" }],
  ["", { "package.json": manifest('echo "Error: no test specified" && exit 1') }],
  ["", { "package.json": manifest(" ") }],
  ["", { "package.json": "null" }],
  ["", { "pyproject.toml": "[project]" }],
  ["", {}],
])("suggests %j for %j", async (command, files) => {
  expect(await suggest(files)).toBe(command)
})

test("a workspace package uses the manager at the top of its own repository", async () => {
  const files = { "pnpm-lock.yaml": "", "packages/a/package.json": manifest("jest") }
  expect(await suggest(files, { folder: "packages/a" })).toBe("pnpm test")
  expect(await suggest({ ...files, "packages/.git": "" }, { folder: "packages/a" })).toBe("npm test")
})

test("wrappers have their Windows names there", async () => {
  const windows = { platform: "win32" }
  expect(await suggest({ "pom.xml": "", mvnw: "", "mvnw.cmd": "" }, windows)).toBe(".\\mvnw.cmd test")
  expect(await suggest({ "build.gradle": "", gradlew: "", "gradlew.bat": "" }, windows)).toBe(".\\gradlew.bat test")
  expect(await suggest({ "build.gradle": "", gradlew: "" }, windows)).toBe("gradle test")
})

test("a folder that is not there has no suggestion", async () => {
  expect(await suggest({}, { folder: "absent" })).toBe("")
})
