import { go } from "./languages/go.ts"
import { java } from "./languages/java.ts"
import { javascript } from "./languages/javascript.ts"
import type { Language } from "./languages/language.ts"
import { python } from "./languages/python.ts"
import { rust } from "./languages/rust.ts"

const LANGUAGES = [javascript, python, go, rust, java]

const FOREIGN = /(^|\/)(node_modules|site-packages|\.venv|\.git)\//
const TEST_FOLDER = /(^|\/)(tests?|spec|__tests__|__mocks__|test[-_]?(utils?|helpers?)|src\/\w*Test)\//
const SUPPORT =
  /(^|\/)(conftest\.py|sitecustomize\.py|(\w+_)?tests?\.rs|((jest|vitest|mocha|test)[.-]?(setup|utils|helpers?)|setup-?[tT]ests?)\.[cm]?[jt]sx?)$/
const PARKED =
  /(^|\/)(\.[^/]+|testdata|_*(fixtures?|disabled|skip(ped)?|ignored?|archived?|attic|quarantined?|broken)_*)\//
const SNAPSHOT = /\.(snap|snapshot|ambr|golden|expected)$|\.(approved|golden|expected)\.\w+$|(^|\/)__snapshots__\//
const DATA_FOLDER = /(^|\/)(testdata|_*fixtures_*|goldens?)\//
const DATA =
  /\.((nd|geo)?json[l5c]?|ya?ml|toml|ini|cfg|conf|properties|[ct]sv|txt|md|log|sql|graphql|xml|html|css|tmpl|(in|out)(put)?|stdout|stderr)$/
const NOT_DATA =
  /(^|\/)((tsconfig|package|requirements|README|TESTING|AGENTS|CLAUDE|CMakeLists|docker-compose|logback|log4j)[^/]*|\.[^/]*)$/

export const languageOf = (path: string): Language | undefined =>
  LANGUAGES.find(({ extension }) => extension.test(path))

export const isForeign = (path: string): boolean => FOREIGN.test(path)

/** Whether all of the file is tests or their support, as opposed to product code. */
export function isTestCode(path: string): boolean {
  const language = languageOf(path)
  if (!language) return false
  return TEST_FOLDER.test(path) || SUPPORT.test(path) || (!language.inline && language.collected.test(path))
}

export const isSnapshot = (path: string): boolean => SNAPSHOT.test(path) && !/\.(png|jpe?g|new)$/.test(path)

export const isTestData = (path: string): boolean =>
  DATA.test(path) &&
  !NOT_DATA.test(path) &&
  (TEST_FOLDER.test(path) || DATA_FOLDER.test(path)) &&
  !/(^|\/)spec\/[^/]*$/.test(path)

/** How surely a runner collects the file: 2 by its name, 1 only with some runners, 0 not at all. */
export function reach(path: string): number {
  const language = languageOf(path)
  if (!language || PARKED.test(path) || language.excluded?.test(path)) return 0
  if (language.collected.test(path)) return 2
  return language.maybeCollected?.test(path) ? 1 : 0
}
