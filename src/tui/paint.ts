import type { Plugin } from "@opencode/plugin/tui"
import { span, text } from "./element.ts"
import type { Phrase, Tone } from "./phrase.ts"

export function colorOf({ theme }: Plugin.Context, tone: Tone) {
  return tone === "base" || tone === "muted" ? theme.text[tone] : theme.text.feedback[tone].base
}

/** For the cursor and the Pause label. */
export function brightest(ctx: Plugin.Context) {
  return ctx.themeMode === "light" ? ctx.theme.text.base : "#ffffff"
}

/** Phrases in the theme's colours. It takes no room while there are none. */
export function paragraph(ctx: Plugin.Context, phrases: () => Phrase[], props: Parameters<typeof text>[0] = {}) {
  return text({ flexShrink: 0, wrapMode: "word", visible: () => phrases().length > 0, ...props }, () =>
    phrases().map(({ text, tone, bold }) => span({ style: { fg: colorOf(ctx, tone), bold } }, text)),
  )
}
