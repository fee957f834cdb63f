// All that rests on how the host is built, for want of an API. test/tui holds each of these against the real host.
import type { Plugin } from "@opencode/plugin/tui"
import { type Renderable, TextareaRenderable, TextRenderable } from "@opentui/core"
import { onCleanup } from "solid-js"

function find<Found extends Renderable>(
  root: Renderable,
  test: (node: Renderable) => node is Found,
): Found | undefined {
  if (test(root)) return root
  // The composer is drawn after the transcript, which can be long.
  for (const child of root.getChildren().toReversed()) {
    const found = find(child, test)
    if (found) return found
  }
  return undefined
}

export function isComposer(node: Renderable | null): node is TextareaRenderable {
  return node instanceof TextareaRenderable && "role" in node.traits && node.traits.role === "prompt"
}

/** There is none while a permission prompt or a question takes its place. */
export function composer(ctx: Plugin.Context): TextareaRenderable | undefined {
  return find(ctx.renderer.root, isComposer)
}

/** Replaces the composer's first `length` characters. Setting the whole text would drop its folded pastes. */
export function replaceStart(node: TextareaRenderable, length: number, text: string) {
  const cursor = node.cursorOffset
  node.cursorOffset = 0
  for (let left = length; left > 0; left--) node.deleteChar()
  node.insertText(text)
  node.cursorOffset = Math.max(0, cursor - length) + text.length
}

function textsUnder(node: Renderable): string[] {
  return node instanceof TextRenderable ? [node.plainText] : node.getChildren().flatMap(textsUnder)
}

/** The agent that the composer names. The server does not know of it until a message is sent. */
export function composerAgent(ctx: Plugin.Context): string | undefined {
  const frame = composer(ctx)?.parent
  const label = frame && textsUnder(frame)[0]?.toLowerCase()
  return ctx.data.location.agent.list(ctx.location)?.find(({ id }) => id.toLowerCase() === label)?.id
}

/** Calls `listener` for a mouse press that nothing on the screen has kept to itself. */
export function onStrayPress(ctx: Plugin.Context, listener: () => void) {
  ctx.renderer.root.onMouseDown = listener
  onCleanup(() => (ctx.renderer.root.onMouseDown = undefined))
}
