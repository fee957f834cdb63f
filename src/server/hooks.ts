import { messageOf } from "../loop/text.ts"
import type { Driver } from "./driver.ts"
import { type Host, logFault } from "./host.ts"
import { driverAbove } from "./registry.ts"
import { NOT_RUNNING, TOOL_DEFINITION } from "./tool-definition.ts"

/** The loop's side of the hooks. It is loaded with the first loop, so plain chat never pays for it. */
type Flow = typeof import("./flow.ts")
let loading: Promise<Flow> | undefined
export const loadFlow = () => (loading ??= import("./flow.ts"))

type SessionEvent = { sessionID: string }

export async function registerHooks(host: Host): Promise<void> {
  const { session, tool, permission } = host.ctx

  /** Acts only under a loop's session. A hook that throws would fail the user's turn, so a fault pauses the loop instead. */
  async function underLoop<Result>(
    { sessionID }: SessionEvent,
    act: (flow: Flow, driver: Driver) => Result | Promise<Result>,
  ) {
    let driver: Driver | undefined
    try {
      driver = await driverAbove(host, sessionID)
      return driver && (await act(await loadFlow(), driver))
    } catch (error) {
      logFault(error)
      await driver?.dispatch({ type: "fault", message: messageOf(error) })
      return undefined
    }
  }
  // OpenCode 2.1 takes this hook and never calls it, and its SDK does not name it.
  const experimental = session.hook as (name: string, hook: (event: SessionEvent) => Promise<void>) => Promise<unknown>

  await Promise.all([
    session.hook("context", (request) =>
      underLoop(request, (flow, driver) => flow.beforeRequest(driver, request, "step")),
    ),
    session.hook("compaction", (request) =>
      underLoop(request, (flow, driver) => flow.beforeRequest(driver, request, "compaction")),
    ),
    session.hook("generate", (request) =>
      underLoop(request, (flow, driver) => flow.beforeSideRequest(driver, request)),
    ),
    session.hook("prompt", (prompt) =>
      underLoop(prompt, (flow, driver) => flow.beforePrompt(driver, prompt.sessionID)),
    ),
    session.hook("retry", (retry) => underLoop(retry, (flow, driver) => flow.beforeRetry(driver, retry))),
    experimental("experimental.idle", (idle) =>
      underLoop(idle, (flow, driver) => (idle.sessionID === driver.sessionID ? flow.turnEnded(driver) : undefined)),
    ),
    tool.hook("execute.before", async (call) => {
      const refusal = await underLoop(call, (flow, driver) => flow.beforeCall(driver, call))
      // From this one hook, an error fails only the call, and the model reads it.
      if (refusal) throw new Error(refusal)
    }),
    tool.hook("execute.after", (call) => underLoop(call, (flow, driver) => flow.afterCall(driver, call))),
    permission.hook("evaluate", (asked) => underLoop(asked, (flow, driver) => flow.evaluatePermission(driver, asked))),
    tool.transform((tools) =>
      tools.add({
        ...TOOL_DEFINITION,
        execute: async (input, call) => ({
          content: (await underLoop(call, (flow, driver) => flow.decide(driver, input, call))) ?? NOT_RUNNING,
        }),
      }),
    ),
  ])
}
