import { isLiteral, isString, lastCall, shapeOf, split, type Statement } from "../parse/statement.ts"
import { RAISES, type Step } from "./steps.ts"

/** What an assertion says, whichever library spells it, and without its message. */
interface Claim {
  /** One operand for "is truthy" or "is present", two for "are equal". */
  operands: string[]
  strength: number
}

const byStrength = (...levels: string[]) =>
  new Map(levels.flatMap((names, strength) => names.split(" ").map((name) => [name, strength] as const)))

const EQUALITIES = byStrength(
  "toMatchObject toBeCloseTo assertAlmostEqual EqualValues",
  "equal deepEqual",
  "toEqual assertEqual assertEquals assertListEqual assertDictEqual assertArrayEquals assert_eq Equal isEqualTo eql",
  "toBe toStrictEqual strictEqual deepStrictEqual assertSame assertIs",
)
const TRUTHS = byStrength(
  "toBeDefined assertIsNotNone assertNotNull NotNil",
  "assert ok toBeTruthy assertTrue assert_ True",
)
/** Assertions that have an operator's meaning. Digits stand for their arguments. */
const OPERATORS = new Map(
  Object.entries({
    assertFalse: "not 0",
    assertIn: "0 in 1",
    assertNotIn: "0 not in 1",
    assertIsNone: "0 is None",
    assertNull: "0 == null",
    NoError: "0 == nil",
    assertIsInstance: "isinstance ( 0 , 1 )",
    assertNotEqual: "0 != 1",
    assert_ne: "0 != 1",
    assertGreater: "0 > 1",
    assertLess: "0 < 1",
  }),
)
/** Assertions whose further arguments can only be a message. */
const ENDS_IN_MESSAGE = /^(assert(Equal|In|NotIn|IsNone)|Equal|NoError|True)$/
const MAX_LINKS = 12
const FALSY = /^(0|"|[fF]alse|null|None|nil|undefined)$/

function claimOfExpression(expression: string[], strength: number, script: boolean): Claim {
  const plain = !expression.some((word) => /^(or|and|if|not|\|\||&&|\?)$/.test(word))
  for (const [operator, level] of [
    ["===", 3],
    ["==", script ? 1 : 2],
    ["is", 3],
  ] as const) {
    const sides = split(expression, operator)
    if (plain && sides.length === 2) return { operands: sides.map((side) => side.join(" ")), strength: level }
  }
  const open = lastCall(expression)
  if (plain && !script && expression[0] !== "!" && expression[open - 1] === "equals")
    return {
      operands: [expression.slice(0, open - 2).join(" "), expression.slice(open + 1, -1).join(" ")],
      strength: 2,
    }
  return { operands: [expression.join(" ")], strength }
}

/** Go's `if got != want { t.Error(…) }`. */
function claimOfGuard(condition: string[]): Claim | undefined {
  const sides = split(condition, "!=")
  if (sides.length !== 2 || condition.some((word) => /^(;|&&|\|\|)$/.test(word))) return undefined
  return { operands: sides.map((side) => side.join(" ")), strength: 2 }
}

function claimOf(step: Step, script: boolean): Claim | undefined {
  const { words, body } = step.statement
  const failsAtOnce = body.length === 1 && /^t\.(Error|Fatal)f?\(/.test(shapeOf(body[0] as Statement))
  if (failsAtOnce && words[0] === "if") return claimOfGuard(words.slice(1, -1))
  if (body.length > 0 || !step.checks) return undefined
  if (words[0] === "assert" && !script && words[1] !== "!" && words[1] !== ".") {
    return claimOfExpression(split(words.slice(1), ",")[0] ?? [], 1, script)
  }
  const open = lastCall(words)
  const name = words[words[open - 1] === "!" ? open - 2 : open - 1] ?? ""
  const callee = words.slice(0, Math.max(open, 0))
  let parts = split(words.slice(open + 1, -1), ",").filter((part) => part.length > 0)
  if (/^(expect|assertThat)$/.test(words[0] ?? "") && /\) (\. (to|deep) )*\. \w+$/.test(callee.slice(-8).join(" "))) {
    const subject = callee.slice(0, callee.lastIndexOf(")") + 1)
    if (lastCall(subject) !== 1) return undefined
    parts.unshift(split(subject.slice(2, -1), ",")[0] ?? [])
  } else if (!/^(\w+ (\.|::) )*\w+( !)?$/.test(callee.slice(0, 12).join(" ")) || callee.length > 12) return undefined
  if (parts[0]?.join() === "t" && /^[A-Z]/.test(name)) parts.shift()

  const template = OPERATORS.get(name)
  const arity = EQUALITIES.has(name) || template?.includes("1") ? 2 : 1
  const isMessage = (part: string[] | undefined) => part !== undefined && (isString(part[0] ?? "") || part[0] === "msg")
  if (isMessage(parts[arity]) || ENDS_IN_MESSAGE.test(name)) parts = parts.slice(0, arity)
  else if (
    parts.length === arity + 1 &&
    isMessage(parts[0]) &&
    name.startsWith("assert") &&
    !/^[\d.]+$/.test(parts[arity]?.join("") ?? "")
  )
    parts.shift()
  if (parts.length !== arity) return undefined
  if (template)
    return claimOfExpression(
      template.split(" ").flatMap((word) => parts[Number(word)] ?? word),
      1,
      script,
    )
  const equality = EQUALITIES.get(name)
  if (equality !== undefined) return { operands: parts.map((part) => part.join(" ")), strength: equality }
  const truth = TRUTHS.get(name)
  return truth === undefined ? undefined : claimOfExpression(parts[0] ?? [], truth, script)
}

const claimKey = ({ operands }: Claim, strength: number) => `${strength}\n${operands.toSorted().join("\n")}`

/** The key by which an old step is found among what new steps `imply`. */
export function demand(step: Step, script: boolean): string {
  const claim = claimOf(step, script)
  return `${step.context} ${claim ? claimKey(claim, claim.strength) : step.key.replace(/^return (?=.)/, script ? "await " : "return ")}`
}

/** The `demand` keys of all steps that this one is at least as strong as. */
export function imply(step: Step, script: boolean, isLast: boolean): string[] {
  const { words } = step.statement
  const implied = [step.key]
  if (step.statement.marks) return [`${step.context} ${step.key}`]
  // A test that counts its assertions counts more when it gains one.
  const planned = /^(expect \. assertions|t \. plan) \( (\d\d?) \)$/.exec(step.key)
  for (let count = 0; count < Number(planned?.[2]); count++) implied.push(`${planned?.[1]} ( ${count} )`)
  if (script && /^(await|return) /.test(step.key))
    implied.push(words.slice(1).join(" "), ["await", ...words.slice(1)].join(" "))
  if (step.statement.assigns === 1) implied.push(words.slice(2).join(" "))
  // A Go call whose error is now kept.
  const [, value, call] = /^(\w+) , \w*[eE]rr\w* (= .*)/s.exec(step.key) ?? []
  if (call) implied.push(`${value} ${call}`, `${value} , _ ${call}`)
  // An arrow without braces returns its expression.
  if (script && isLast && !step.checks) implied.push(`await ${step.key}`)
  if (step.checks && RAISES.test(shapeOf(step.statement))) implied.push(...withoutLastArgument(words))
  if (step.checks) implied.push(...withoutLinks(words), step.key.replace("pytest . raises (", "self . assertRaises ("))
  const claim = claimOf(step, script)
  if (claim) {
    for (let strength = 0; strength <= claim.strength; strength++) implied.push(claimKey(claim, strength))
    const [one = "", other] = claim.operands
    for (const [subject, value] of other === undefined
      ? []
      : [
          [one, other],
          [other, one],
        ]) {
      if (FALSY.test(value as string) || !(isLiteral(value as string) || /^[[{]/.test(value as string))) continue
      implied.push(`0\n${subject}`, `1\n${subject}`, `1\n${subject} is not None`)
    }
  }
  return implied.map((key) => `${step.context} ${key}`)
}

/** `toThrow("x")` implies `toThrow()`, and `raises(E, match="x")` implies `raises(E)`. */
function withoutLastArgument(words: string[]): string[] {
  const close = words.lastIndexOf(")")
  const open = lastCall(words.slice(0, close + 1))
  if (open < 0) return []
  const kept = split(words.slice(open + 1, close), ",")
    .slice(0, -1)
    .map((part) => part.join(" "))
    .join(" , ")
  const [lead, tail] = [words.slice(0, open).join(" "), words.slice(close + 1).join(" ")]
  const bare = tail.replace(/^as \w+ /, "")
  return [
    [lead, "(", kept, ")", tail],
    [lead, tail],
    [words.slice(0, close + 1).join(" "), bare],
  ].map((parts) => parts.filter(Boolean).join(" "))
}

/** A chain of assertions, as in supertest or AssertJ, implies the chain without a run of its links. */
function withoutLinks(words: string[]): string[] {
  const links = split(words, ".")
  if (links.length > MAX_LINKS) return []
  const asserts = (at: number) =>
    (words[0]?.startsWith("assertThat") ? /^(is|has|contains|doesNot|as$)/ : /^(expect|andExpect|stdout|stderr)$/).test(
      links[at]?.[0] ?? "",
    )
  const shorter: string[] = []
  for (let from = 1; from < links.length; from++) {
    for (let to = from; asserts(to); to++)
      shorter.push(
        links
          .toSpliced(from, to - from + 1)
          .map((link) => link.join(" "))
          .join(" . "),
      )
  }
  return shorter
}
