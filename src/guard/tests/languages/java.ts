import { anyOf, type Language, words } from "./language.ts"

const SKIPPED = anyOf(
  /^@(\w+\.)*(Disabled|Ignore)\b|^@Test\(.*enabled=false/,
  /^(\w+\.)*(assumeTrue\(false|assumeFalse\(true|abort\()|^throw new (\w+\.)*(TestAborted|AssumptionViolated)/,
)

export const java: Language = {
  extension: /\.java$/,
  collected: /^(?!(.*\/)?src\/main\/)(.*\/)?(Test[^/]*|[^/]*(Tests?|TestCase))\.java$/,
  maybeCollected: /(^|\/)src\/\w*[tT]est\//,
  syntax: {
    comment: "//",
    quote: /"""|["']/y,
    multiline: /"""/,
    layout: "semicolon",
    dataAfter: /^[=(,\]{]$/,
    headers: words("if for while"),
    bracesOptional: true,
    arrow: "->",
    mark: "@",
    filler: words("final"),
    typeFirst: true,
  },
  // JUnit passes over private and static methods, and a @Test that returns a value.
  test: anyOf(
    /^@(\w+\.)*(Test|ParameterizedTest|RepeatedTest|TestTemplate|Theory)\b[^]*^(public |protected )?void (?<name>[^(]+)\(/,
    /^(@TestFactory\b[^]*^[^@(\n]*\b|public void (?=test))(?<method>\w+)\(\)/,
  ),
  suite: /^[\w ]*\b(class|interface|enum) (?<name>\w+)/m,
  definition: /^[^@=(\n]*[ >\]](?<name>\w+)\(.*\{\}$/m,
  uncollected: /^(\w+ )*(abstract|private) (\w+ )*class /m,
  nested: /^@(\w+\.)*Nested\b|\bstatic /m,
  hook: /^@(Before|After)|void (setUp|tearDown)\(|^static\{\}/m,
  imports: /^(import|package) /,
  displaced: { old: /\borg\.junit\.jupiter\./, by: /\borg\.(junit|testng\.annotations)\.Test\b/ },
  inputs: /^@(\w+Source\b|RepeatedTest|Test\(.*expected=)/,
  check: /\b(assert|verify|check|expect)\w*\(|\b(fail|andExpect)\(|^(assert|throw)\b|^@Test\(.*expected=/,
  fail: /^(\w+\.)*fail\(/,
  harmless: /^System\.(out|err)\.print|^\w+\.printStackTrace\(|^(log|LOG|logger)\.|^""\+/,
  transparent: /^(try\b(?!.*catch$).*|finally\{\}|\{\})$|^(Assertions\.)?assert(All|DoesNotThrow)\(/,
  off: anyOf(SKIPPED, /^@(\w+\.)*(Disabled|Enabled)\w+|^@Test\(.*expected=|^(\w+\.)*assum(e|ing)[A-Z]\w*\(/),
  never: SKIPPED,
  exit: /^(System\.exit|Runtime\.getRuntime\(\)\.(halt|exit))\(/,
  swallow: /^catch\b|^\w+\.expect\(\w+\.class\)/,
  mock: /\b(mockStatic|mockConstruction)\(/,
  respellings: [
    [/\bArrays \. asList\b/g, "List . of"],
    [/\b(Assertions|Assert|Mockito) \. /g, ""],
    [/\b(new \w+) < [^()]*> \(/g, "$1 ("],
    // A message that is built only on failure.
    [/^(assert(Equals|True|False|Null|NotNull|Same) \(.*) , \{\} \)$/, "$1 )"],
  ],
  takeovers: [
    { statement: /\b(System\.exit|halt)\(0\)/, within: /^(?![^]*void main\()/, what: "exit code forced" },
    {
      statement: /^(?!import ).*\b(TestExecutionExceptionHandler|InvocationInterceptor)\b|\b(Test|Method)Rule .*=\{\}$/,
      what: "failures intercepted",
    },
  ],
}
