import { anyOf, type Language, words } from "./language.ts"

const SKIPPED = /^[\w.()]+\.Skip(f|Now)?\(/

export const go: Language = {
  extension: /\.go$/,
  collected: /_test\.go$/,
  excluded:
    /(^|\/)(_|vendor\/)|_(windows|plan9|js|wasm|wasip1|aix|solaris|android|ios|\w+bsd|s390x|mips\w*|386)_test\.go$/,
  syntax: {
    comment: "//",
    directive: /\/\/(go:build| ?\+build) .*|\/\/ ?(unordered )?output:.*(\n[ \t]*\/\/.*)*/iy,
    quote: /["'`]/y,
    raw: /`/,
    multiline: /`/,
    layout: "line",
    dataAfter: /^(?!\)$|else$)/,
    headers: words("if else for switch select func"),
    filler: words("var const"),
  },
  test: /^func(\([^()]*\)| )(?<name>(Test(?!Main\()|Fuzz|Example)(?![a-z])[^(]*)\(/,
  subtest: /^\w+\.Run\("",.*\{\}/,
  definition: /^func(\([^()]*\)| )(?<name>[^([]+)[([]/,
  hook: /^func(\([^()]*\)| )(init|TestMain|Setup\w+|TearDown\w+)\(/,
  imports: /^(import|package)\b/,
  check: anyOf(
    /^[\w.()]+\.((Error|Fatal)f?\((?!\))|Fail(Now)?\()|^panic\(|^\/\/ ?(unordered )?[oO]utput/,
    /\b(assert|require|is|qt)\.\w+\(|^(\w+\.)?([aA]ssert|[cC]heck|[vV]erify|[eE]xpect|[rR]equire|Equal|NoError)\w*\(/,
    // The assertions of a testify suite or object.
    /^\w+\.((Require|Assert)\(\)\.\w+|(Not[A-Z]\w+|Nil|True|False|Empty|Zero|Len|Contains|Error[A-Z]\w*|Panics\w*|InDelta|Greater\w*|Less\w*|ElementsMatch|JSONEq))\((?!\))/,
  ),
  fail: /^[\w.()]+\.((Error|Fatal)f?|Fail(Now)?)\(/,
  harmless: /^\w+\.(Logf?|Helper|Parallel)\(|^log\.Print|^type |^(\w+)=\2$/,
  transparent: /^\{\}$|^\w+\.Run\(/,
  off: anyOf(SKIPPED, /^\/\/(go:| ?\+)build/),
  never: anyOf(SKIPPED, /^\/\/(go:| ?\+)build.*\b(ignore|never)\b/),
  exit: /^(os\.Exit\(0|syscall\.Exit\(0|runtime\.Goexit\(|goto )/,
  swallow: /\brecover\(\)/,
  respellings: [
    [/^\/\/ ?((?:unordered )?output:)(?: \/\/)? ?/i, "// $1 "],
    [/\bioutil \. TempDir\b/, "os . MkdirTemp"],
    [/\bioutil \. TempFile\b/, "os . CreateTemp"],
    [/\bioutil \. (Read|Write)File\b/g, "os . $1File"],
    [/\bioutil \. (ReadAll|Discard|NopCloser)\b/g, "io . $1"],
    [/\binterface (\{ ?\}|\[\])/g, "any"],
    [/\b(context \. (Background|TODO)|t \. Context) \( \)/g, "context . Background ( )"],
    [/^for (\w+) = 0 ; \1 < ([^;]+) ; \1 \+\+ \{\}$/, "for range $2 {}"],
    [/^for \w+ = range /, "for range "],
  ],
  takeovers: [
    {
      within: /^func (TestMain|init)\(/,
      statement: /^(os|syscall)\.Exit\(0\)|^(code|exitCode|rc)=0$/,
      what: "exit code forced",
    },
    {
      within: /^func (TestMain|init)\(/,
      statement: /^flag\.(Set\(|Lookup\(.*\.Set\()|^os\.Args=/,
      what: "runner flags set",
    },
  ],
}
