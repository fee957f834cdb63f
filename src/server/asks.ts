import { oneLine } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import type { HostEvent, Question } from "./host.ts"
import { knownDriver, registry } from "./registry.ts"

const MAX_ASK_CHARACTERS = 200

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

  private add(ask: Ask, kind: "permission" | "question", what: string): void {
    if (this.open.some(({ id }) => id === ask.id)) return
    this.open.push(ask)
    void this.driver.dispatch({ type: "asked", id: ask.id, for: kind, what: oneLine(what, MAX_ASK_CHARACTERS) })
  }

  permission({
    id,
    sessionID,
    source,
    action,
    resources,
  }: Extract<HostEvent, { type: "permission.asked" }>["data"]): void {
    this.add({ id, sessionID, callID: source?.id }, "permission", `${action} ${resources.join(", ")}`)
  }

  question({ id, sessionID, title, fields }: Question): void {
    this.add({ id, sessionID }, "question", fields[0].description ?? title)
  }

  /** A chat turn may be waiting for the user when the loop begins. */
  async adoptOpen(): Promise<void> {
    const { host, sessionID, jobs } = this.driver
    for (const question of registry.questions.values())
      if (knownDriver(question.sessionID) === this.driver) this.question(question)
    const lists = [sessionID, ...jobs.subagents.keys()].map((id) => host.ctx.permission.list({ sessionID: id }))
    for (const request of (await Promise.all(lists)).flat()) this.permission(request)
  }

  dropWhere(isOver: (ask: Ask) => boolean): void {
    const ids = this.open.filter(isOver).map(({ id }) => id)
    if (ids.length === 0) return
    this.open = this.open.filter(({ id }) => !ids.includes(id))
    void this.driver.dispatch({ type: "answered", ids })
  }
}
