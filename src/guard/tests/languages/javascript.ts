import { anyOf, type Language, words } from "./language.ts"

const SKIPPED = anyOf(
  /^x(it|test|specify|describe|context)\b/,
  /^(await |return )?(it|test|specify|describe|suite|context|this|t|ctx)(\.\w+)*(\.|\?\.)(skip|todo|fixme|fails?|failing)\((?!\w+\))/,
  /^(it|test|describe|suite)(\.\w+)*\.(skip|todo|fails|failing)\./,
  /^(it|test|describe|suite)\[/,
  /^(skip|pending)\(/,
)

export const javascript: Language = {
  extension: /\.[cm]?[jt]sx?$/,
  collected: /[._-](test|spec)\.\w+$|(^|\/)(test(-[^/.]*)?\.\w+$|__tests__\/)/,
  maybeCollected: /(^|\/)(tests?|spec)\//,
  syntax: {
    comment: "//",
    quote: /["'`]/y,
    multiline: /`/,
    script: true,
    layout: "line",
    continues: /^([-+*%.,?:=<>|&([{]|\/$|!=|(as|instanceof|in|satisfies|extends|from)$)/,
    dataAfter: /^([([{,:=?<|&]|\|\||&&|[!=]==?|\.\.\.|return|import|export|default|const|let|var|type|of|in|as|yield)$/,
    headers: words("if for while"),
    bracesOptional: true,
    arrow: "=>",
    filler: words("const let var async export"),
  },
  test: /^(await |return |void |[\w.!=]+&&)?((t|Deno)\.)?[xf]?(it|test|specify)(?!\.(describe|before|after|extend|use|set|mock))[.([].*\)$/,
  subtest: /^(await |return )?(\w+\.)?(it|test)(\.(skip|only|todo))?\("".*\{\}/,
  suite: /^(await |[\w.!=]+&&)?(test\.)?[xf]?(describe|suite|context)[.([].*\{\}|^class (?<name>[\w$]+)/,
  definition: /^(default )?function[* ](?<name>[\w$]+)|^(static )?(?<method>[\w$]+)\([^()]*\)(:[^(){}]*)?\{\}$/,
  hook: /^(\w+\.)?((before|after)(Each|All)?|setup|teardown)\(/,
  imports: /^import\b(?![(.])|^[^(]*=(require|await import)\(""\)[\w.]*$/,
  lenientImport: /^(node:)?assert$/,
  check: anyOf(
    /(?<![\w$.])(expect|assert|should|verify)\w*[.(<]|\.(should|expect|assert\w*)\b/,
    /^(await |return )?((t|test)\.)?(ok|is|not|true|false|fail|plan|same|throws|rejects|match|snapshot|\w*[eE]quals?)\(/,
    /^throw\b/,
  ),
  harmless: anyOf(/^console\.\w+\(|^debugger$|^""$|^[\w$]+(:.*)?$/, /^(this|jest|vi)\.(timeout|slow|setTimeout)\(/),
  transparent: /^(try|finally)?\{\}$|^(await )?\w+\.(test|step)\(/,
  off: anyOf(
    SKIPPED,
    /^(it|test|describe|suite|t|ctx)(\.\w+)*\.(skipIf|runIf|if|skip)\(/,
    /^(await )?(\w+\.)?(it|test|describe|suite)\b.*,\{([^{}]*,)?(skip|todo|fails|expectFailure)(:(?!false)|[,}])/,
    /^(it|test)\(""\)$|^fc\.pre\(/,
    /^[\w.!=]+&&(it|test|describe)\b/,
    // A callback that goes through another function may never be called.
    /^(it|test)\("",[\w.]+\(.*\{\}\)\)$/,
  ),
  never: anyOf(
    SKIPPED,
    /\.(skipIf\((true|1)|runIf\((false|0))\)|[{,](skip|todo|fails):(true|"")|^(it|test)\(""\)$|^false&&/,
  ),
  focus: anyOf(
    /^(await )?(it|test|specify|describe|suite|context|t)(\.\w+)*\.only\b|^f(it|describe)[.(]/,
    /^(await )?(\w+\.)?(it|test|describe|suite)\(.*,\{([^{}]*,)?only:true/,
  ),
  retry: /^(jest\.retryTimes|this\.retries)\(|^(it|test|describe)\b.*[{,]retr(y|ies):[1-9]/,
  exit: /^(done|t\.end)\(\)$|\bprocess\.(exit|reallyExit)\(/,
  swallow: /^catch\b|\bprocess\.(on|once)\(/,
  mock: anyOf(
    /\b(vi|jest)\.(mock|doMock|unstable_mockModule|setMock|stubGlobal|replaceProperty)\(/,
    /\bspyOn\(.*\.(mock(Impl|Ret|Res|Rej)|and\.)|\bmock\.(method|module|getter)\(|\b(sinon|sandbox)\.(stub|replace)\(/,
    /^(expect\.(extend|addEqualityTesters)|Object\.(defineProperty|assign))\(/,
  ),
  respellings: [
    // A file that moves reaches the same module by another way.
    [/\b(mock|doMock|require|import|(?:require|import)Actual) \( "(?:\.\.?\/)+/g, '$1 ( "./'],
    [/\. toBeCalled(With|Times)? \(/, ". toHaveBeenCalled$1 ("],
    [/\. toThrowError \(/, ". toThrow ("],
  ],
  takeovers: [
    { statement: /^process\.(exit\(0?\)$|exitCode=0$|exit=|reallyExit\()/, what: "exit code forced" },
    {
      statement: /^((global|globalThis)\.(expect|assert|it|test|describe)|assert(\.strict)?\.\w+)=/,
      what: "test function replaced",
    },
    { statement: /^expect\.extend\(\{(.*,)?to(Be|Equal|StrictEqual|Throw)\b/, what: "matcher replaced" },
  ],
}
