// The host compiles no JSX under node_modules, so the views are built with these functions.
import type { BoxRenderable, ScrollBoxRenderable, TextareaRenderable, TextRenderable } from "@opentui/core"
import { createElement, insert, spread } from "@opentui/solid"
import type { BoxProps, ScrollBoxProps, SpanProps, TextareaProps, TextProps } from "@opentui/solid"

/** Any prop but a handler may be a function, which makes it reactive. */
type Live<Props> = {
  [Name in keyof Props]: Name extends `on${string}` ? Props[Name] : Props[Name] | (() => Props[Name])
}
type Child = object | string | undefined

function tag<Props, Node>(name: string) {
  return (props: Live<Props>, ...children: Child[]): Node => {
    const node = createElement(name)
    const live = {}
    for (const [key, value] of Object.entries<unknown>(props)) {
      const reactive = typeof value === "function" && !key.startsWith("on")
      Object.defineProperty(live, key, { enumerable: true, get: () => (reactive ? value() : value) })
    }
    spread(node, live, true)
    for (const child of children) insert(node, child, children.length > 1 ? null : undefined)
    return node as Node
  }
}

export const box = tag<BoxProps, BoxRenderable>("box")
export const scrollbox = tag<ScrollBoxProps, ScrollBoxRenderable>("scrollbox")
export const span = tag<SpanProps, object>("span")
export const text = tag<TextProps, TextRenderable>("text")
export const textarea = tag<TextareaProps, TextareaRenderable>("textarea")
