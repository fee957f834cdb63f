import type { Driver } from "./driver.ts"

interface Ask {
  id: string
  sessionID: string
  callID?: string
}

/** The open permissions and questions. The host says nothing when one is cancelled with its call, so that is inferred. */
export class Asks {
  private open: Ask[] = []
  private readonly driver: Driver

  constructor(driver: Driver) {
    this.driver = driver
  }

  add(ask: Ask, kind: "permission" | "question", what: string): void {
    this.open.push(ask)
    void this.driver.dispatch({ type: "asked", id: ask.id, for: kind, what })
  }

  dropWhere(isOver: (ask: Ask) => boolean): void {
    const ids = this.open.filter(isOver).map(({ id }) => id)
    if (ids.length === 0) return
    this.open = this.open.filter(({ id }) => !ids.includes(id))
    void this.driver.dispatch({ type: "answered", ids })
  }
}
