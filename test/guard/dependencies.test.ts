import fc from "fast-check"
import { expect, test } from "vitest"
import { addedDependencies } from "../../src/guard/dependencies.ts"

const MANIFESTS = [
  ["package.json", '\uFEFF{"scripts":{"x":""},"dependencies":{"a":"1"},"devDependencies":{"@s/b":"1"}}', "a @s/b"],
  [
    "crate/Cargo.toml",
    `[package]\nname = "x"\n[dependencies]\na = "1"\n[dev-dependencies.b]\nversion = "1"\n[target.'cfg(unix)'.dependencies]\nc = "1"\n`,
    "a b c",
  ],
  [
    "go.mod",
    "module x.io/m\r\ngo 1.22\r\nrequire x.io/a v1.0.0\r\nrequire (\r\n\tx.io/b v0.1.0\r\n\tx.io/c v1.0.0 // indirect\r\n)\r\n",
    "x.io/a x.io/b",
  ],
  [
    "pyproject.toml",
    `[project]\nkeywords = ["no"]\ndependencies = ["A_a>=1"]\n[project.optional-dependencies]\nx = ["b[c]"]\n[tool.poetry.dependencies]\npython = "3"\nd = "1"\n`,
    "a-a b d",
  ],
  ["requirements-dev.txt", "# no\n-r base.txt\na==1\r\nb ; python_version>'3'\ngit+https://x.io/c\n", "a b"],
  [
    "pom.xml",
    "<artifactId>me</artifactId><dependency>\n<artifactId>a</artifactId><groupId>g</groupId></dependency><!-- <dependency> -->",
    "g:a",
  ],
  ["build.gradle.kts", `implementation("g:a:1")\n  testImplementation 'g:b:1'\n// api("g:c:1")\n`, "g:a g:b"],
]

test.each(MANIFESTS)("reads %s", (path, text, names) => {
  expect(addedDependencies(path, undefined, text)).toEqual(names.split(" "))
  expect(addedDependencies(path, text, text.replaceAll("1", "2"))).toEqual([])
  expect(addedDependencies("notes.md", undefined, text)).toEqual([])
})

test("a damaged manifest throws nothing and gains nothing over itself", () => {
  fc.assert(
    fc.property(fc.constantFrom(...MANIFESTS), fc.nat(200), fc.string(), ([path, text], cut, noise) => {
      const damaged = text.slice(0, cut) + noise + text.slice(cut + 3)
      expect(addedDependencies(path, damaged, damaged)).toEqual([])
    }),
    { seed: 1, numRuns: 300 },
  )
})
