import fc from "fast-check"

const TERMINAL = ["\x1b[2J", "\x1b]52;c;aGk=\x07", "\x1b", "\x9b", "\r", "\b", "\0", "\u202e"]
const MARKDOWN = ["`", "```", "\n```\n", "~~~", "|", "\\", "\n", "\n\n# ", "    ", "<img src=x>", "[a](b)", "**"]

/** Text made of the pieces that a terminal or a Markdown renderer would act on. */
export const hostile = fc.string({ unit: fc.constantFrom(...TERMINAL, ...MARKDOWN, "🙂", " ", "a"), maxLength: 12 })

export const ACTS_ON_A_TERMINAL = /(?![\t\n])\p{Cc}|\u202e/u

/** Splits Markdown into the contents of its fenced blocks and the lines outside them, by CommonMark's rule. */
export function splitFences(markdown) {
  const blocks = []
  const outside = []
  let fence
  for (const line of markdown.split("\n")) {
    const [, ticks, info] = /^ {0,3}(`{3,})([^`]*)$/.exec(line) ?? []
    if (fence && ticks?.length >= fence.length && !info.trim()) fence = undefined
    else if (fence) blocks.at(-1).push(line)
    else if (ticks) {
      fence = ticks
      blocks.push([])
    } else outside.push(line)
  }
  return { blocks: blocks.map((lines) => lines.join("\n")), outside }
}
