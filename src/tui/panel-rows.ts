import { createEffect, createMemo, createSignal, on } from "solid-js"
import type { Row, RunSummary } from "../loop/log.ts"
import type { App } from "./app.ts"
import { onEvent } from "./loops.ts"

const PAGE = 25

/** A run's log, newest first. It begins with one page, so that a long run opens as fast as a short one. */
export function createRows(app: App, { sessionID, runID, used }: RunSummary, fail: (error: unknown) => void) {
  const { loops } = app
  const [known, setKnown] = createSignal<Row[]>([], { equals: false })
  // Every turn has a row, so the last page starts here or later.
  const [first, setFirst] = createSignal(Math.max(0, used.turns - PAGE))

  function keep(from: number, rows: Row[]) {
    setKnown((all) => {
      rows.forEach((row, offset) => (all[from + offset] ??= row))
      return all
    })
  }
  function load(from: number) {
    loops.rpc.log({ sessionID, runID, from }, loops.at(sessionID)).then(({ rows }) => keep(from, rows), fail)
  }

  createEffect(on(app.connections, () => load(first())))
  onEvent(app.ctx, "logged", (logged) => logged.runID === runID && keep(logged.index, [logged.row]))

  return {
    rows: createMemo(() => known().slice(first()).filter(Boolean).reverse()),
    earlier: first,
    showEarlier(count = PAGE) {
      if (first() === 0 || !known()[first()]) return
      setFirst(Math.max(0, first() - count))
      if (!known()[first()]) load(0)
    },
  }
}
