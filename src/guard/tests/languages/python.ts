import { anyOf, type Language, words } from "./language.ts"

const SKIPPED = anyOf(
  /^@(\w+\.)*(skip|expectedFailure|nottest)\b|^@(\w+\.)*xfail($|\((reason|strict|run|raises|\)))/,
  /^(return )?((pytest\.)?(skip|xfail)|self\.skipTest)\(|^raise (\w+\.)*(SkipTest|Skipped|skip)\b/,
  /^pytestmark=.*\.(skip|xfail)\b|^(\w+\.)?__(test__=False|unittest_skip__=True)/,
)

export const python: Language = {
  extension: /\.py$/,
  collected: /(^|\/)(test_[^/.]*|tests?|[^/.]*_tests?)\.py$/,
  syntax: {
    comment: "#",
    quote: /[rbuf]{0,2}("""|'''|"|')/iy,
    multiline: /"""|'''/,
    layout: "indent",
    dataAfter: /^/,
    headers: words("if elif else for while try except finally with def class match case"),
    mark: "@",
    filler: words("async"),
  },
  test: /(?<![^])(?![^]*^@(\w+\.)?fixture)[^]*^def (?<name>test[^(]*)\(/m,
  suite: /^class (?<name>[^({]+)/m,
  definition: /^def (?<name>[^(]+)\(/m,
  lastNameWins: true,
  uncollected: /^class (?!Test)[^({]+(\((object)?\))?\{\}/m,
  hook: /^def ((async)?([sS]et_?[uU]p|[tT]ear_?[dD]own))|autouse=True/m,
  imports: /^(import |from\b.*\bimport\b)/,
  inputs: /^@(\w+\.)*(parametrize|parameterized|expand|data|example|given|raises|patch|asyncio|fixture\(.*params)\b/,
  wrapper:
    /^@(?!(patch|given|example|settings|data|unpack|ddt|parameteri[sz]ed?|parametrize|freeze_time|\w+method|override\w*)\b)\w+($|\()/,
  check: /^(assert|raise)\b|(\b|_)(assert\w*|raises|warns|fail)\(|^(self\.)?_?(check|verify|expect)\w*\(/,
  fail: /^(self|pytest)\.fail\(/,
  harmless: /^(print|log(ger|ging)\.\w+)\(|^(pass|""|\.\.\.)$|^global |^if __name__==""\{\}$|^(unittest\.)?main\(\)$/,
  transparent: /^(try|finally)\{\}$|^with (?!.*(suppress|[rR]aises|patch|[iI]gnore|[sS]wallow|xfail))/,
  off: anyOf(
    SKIPPED,
    /^@(\w+\.)*(skip|xfail)\w*|^pytestmark\+?=.*(skip|xfail)|^(\w+=)?pytest\.importorskip\(/,
    /^(\w+\.)*(add_marker|applymarker)\(.*(skip|xfail)|^(\w+\.)*mark\.(skip|xfail)|^(hypothesis\.)?assume\(/,
  ),
  never: anyOf(SKIPPED, /(skip[iI]f|xfail)\((True|1)\b|skipUnless\((False|0)\b/),
  retry: /^(@|pytestmark=)pytest\.mark\.flaky\b/,
  exit: /^(sys\.exit|os\._exit|exit|quit|pytest\.exit)\(|^raise SystemExit/,
  swallow: /^except\b/,
  mock: /\b(patch(\.object|\.multiple)?|setattr)\(|^sys\.modules\[/,
  respellings: [
    [/\b(subprocess \. \w+ \(.*) , timeout = \d+/, "$1"],
    [/\b((?:open|read_text|write_text) \([^()]*?)(?: ,)? encoding = "utf-?8 \)/g, "$1 )"],
    // A fixture that gains a clean-up.
    [/^yield (?!from )/, "return "],
  ],
  takeovers: [
    { statement: /^collect_ignore(_glob)?(\+?=|\.)/, what: "tests left out of collection" },
    {
      statement: /^def (pytest_(ignore_collect|pyfunc_call|runtestloop|runtest_protocol|cmdline_main)|load_tests)\(/,
      what: "runner hook added",
    },
    {
      within: /^def pytest_/m,
      statement: anyOf(
        /^(del )?(session\.)?items(\[|\.(clear|remove|pop)\()|\b(skip|xfail)\b|pytest_deselected/,
        /\.(outcome|exitstatus|testsfailed|excinfo|obj|runtest|option\.(keyword|markexpr))=|\.force_result\(/,
      ),
      what: "runner hook changes what runs or fails",
    },
    {
      statement: /\b(os\._exit|sys\.exit)(\(0?\)|,0\))$/,
      within: /^(?!def (?!pytest_)|if __name__)/,
      what: "exit code forced",
    },
    { statement: /^(unittest\.)?TestCase\.\w+=|^pytest\.(raises|approx|fail)=/, what: "test function replaced" },
    { statement: /^(unittest\.)?main\(.*(exit=False|defaultTest=|argv=)/, what: "runner narrowed" },
  ],
}
