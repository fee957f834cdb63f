import { createEffect, createMemo, createSignal, onCleanup } from "solid-js"
import type { Loop } from "../loop/loop.ts"

/** The time, read again each second while the loop runs. At any other time there is no timer. */
export function createClock(loop: () => Loop | null | undefined): () => number {
  const [tick, advance] = createSignal(undefined, { equals: false })
  const running = createMemo(() => loop()?.state === "running")
  createEffect(() => {
    if (!running()) return
    const timer = setInterval(advance, 1000)
    onCleanup(() => clearInterval(timer))
  })
  return () => {
    tick()
    return Date.now()
  }
}
