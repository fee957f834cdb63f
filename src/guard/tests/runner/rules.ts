/**
 * What a setting does, and so which change of it weakens the run.
 * - `excludes`: a new value. `includes`: a narrower list. `needed`: a lost value. `parts`: a shorter list.
 * - `on`, `off`: the switch being set that way. `floor`: a lower number. `warnings`: fewer of them are errors.
 * - `redirects`: a new value that points at a stand-in. `arguments`, `commands`: as on a command line.
 */
export type Effect =
  | "excludes"
  | "includes"
  | "needed"
  | "parts"
  | "on"
  | "off"
  | "floor"
  | "warnings"
  | "redirects"
  | "arguments"
  | "commands"

export interface Runner {
  files: RegExp
  /** Whether the file describes a package, so that a new one holds no old tests. */
  manifest?: boolean
  /** The part of the file that is the runner's. */
  section?: RegExp
  /** The program that `arguments` go to. */
  program?: string
  keys: Partial<Record<Effect, RegExp>>
}

const JAVASCRIPT: Runner["keys"] = {
  excludes:
    /(?<!(coverage|typecheck|optimizeDeps|deps|watch|benchmark))\.(exclude|ignore|testIgnore|(test|module)PathIgnorePatterns|testNamePattern|f?grep|grepInvert|filter|shard|testResultsProcessor|runner|testSequencer)(\.\w+)?$/,
  includes:
    /(?<!(coverage|typecheck|optimizeDeps|deps|benchmark))\.(include|testMatch|testRegex|roots?|rootDir|dir|testDir|projects|spec|files|extension)$/,
  needed: /\.recursive$/,
  on: /\.(passWithNoTests|dangerouslyIgnoreUnhandledErrors|update|updateSnapshot|retry|retries|onlyChanged|changed|invert|dry-?[rR]un|pass-?[oO]n-?[fF]ailing\S*)$/,
  floor: /\.(coverageThreshold|thresholds)\./,
  redirects: /\.(moduleNameMapper|alias)\./,
  arguments: /^\.arguments$/,
}

export const RUNNERS: Runner[] = [
  { files: /^package\.json$/, section: /^\.(jest|mocha|ava)\./, keys: JAVASCRIPT },
  { files: /^package\.json$/, keys: { parts: /^\.workspaces$/ } },
  { files: /^vite\.config\.\w+$/, section: /\.test\./, keys: JAVASCRIPT },
  {
    files: /^((jest|vitest|playwright|ava)[\w.-]*\.(config|workspace)[\w.]*|\.mocharc(\.\w+)?|mocha\.opts)$/,
    program: "mocha",
    keys: JAVASCRIPT,
  },
  {
    files: /^\.(npm|yarn)rc$/,
    keys: { excludes: /^\.script-shell$/, on: /^\.if-present$/, arguments: /^\.node-options$/ },
  },
  {
    files: /^(\.?pytest\.(ini|toml)|pyproject\.toml|setup\.cfg|tox\.ini)$/,
    section: /[.:]pytest\./,
    program: "pytest",
    keys: {
      excludes: /\.(norecursedirs|collect_ignore)$/,
      includes: /\.(testpaths|python_(files|classes|functions))$/,
      needed: /\.xfail_strict$/,
      warnings: /\.filterwarnings$/,
      arguments: /\.addopts$/,
    },
  },
  {
    files: /^(pyproject\.toml|setup\.cfg|tox\.ini|\.coveragerc)$/,
    keys: { floor: /\.fail_under$/, commands: /^\.testenv\.commands$/, on: /^\.testenv\.ignore_(outcome|errors)$/ },
  },
  {
    files: /^Cargo\.toml$/,
    manifest: true,
    keys: {
      off: /^\.(package\.autotests|(lib|test)\.(test|doctest|harness)|profile\.(test|dev)\.(debug-assertions|overflow-checks))$/,
      excludes: /^\.(test\.required-features|workspace\.exclude)$/,
      parts: /^\.workspace\.members$/,
      includes: /^\.workspace\.default-members$/,
    },
  },
  {
    files: /^(config|nextest)\.toml$/,
    keys: { excludes: /^\.(target\..*\.runner|profile\..*\.default-filter)$/, on: /^\.env\.\w*(UPDATE|FORCE_PASS)/ },
  },
  {
    files: /^pom\.xml$/,
    manifest: true,
    keys: {
      on: /\.(skipTests|skipITs|dryRun\.enabled|rerunFailingTestsCount|testFailureIgnore|maven\.test\.(skip(\.exec)?|failure\.ignore))$|(surefire|failsafe)-plugin\..*\.skip(Exec)?$/,
      excludes:
        /(surefire|failsafe)-plugin\..*\.(excludes?|excludedGroups|groups|test|phase)$|\.properties\.(test|groups|excludedGroups|surefire\.excludes)$|\.testExclude$/,
      includes: /(surefire|failsafe)-plugin\..*\.include$|\.testSourceDirectory$/,
      parts: /^\.project[\w.-]*\.modules\.module$/,
      off: /(surefire|failsafe)-plugin\..*\.enableAssertions$/,
    },
  },
  { files: /^junit-platform\.properties$/, keys: { on: /\.dryRun\.enabled$/ } },
  { files: /^maven\.config$/, program: "mvn", keys: { arguments: /^/ } },
  {
    files: /^(build|settings)\.gradle(\.kts)?$/,
    section: /\.([tT]est|startParameter)\b/,
    keys: {
      on: /\.(ignoreFailures|setIgnoreFailures|onlyIf|dryRun)$/,
      off: /\.([tT]est|configureEach)\.(enabled|isEnabled)$/,
      excludes:
        /\.(exclude(Tags|TestsMatching|Test|Categories|Engines)?|include(Tags|Categories)|excludedTaskNames(\.add)?)$/,
      includes: /\.(include|includeTestsMatching)$/,
      needed: /\.useJUnitPlatform$/,
    },
  },
]
