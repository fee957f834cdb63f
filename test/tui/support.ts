import { afterAll, beforeAll, onTestFinished } from "vitest"
import { startHost } from "../../harness/host.ts"
import { complete, write } from "../../harness/model.ts"
import { FIXED_SUM } from "../../harness/project.ts"
import { openTerminal } from "../../harness/terminal.ts"

export const FIX = [write("src/sum.js", FIXED_SUM), complete("sum adds now."), "Done."]

/** A terminal that has loaded the plugin, and closes with the test. */
export async function terminalOn(host, directory, options = {}) {
  const terminal = await openTerminal(host.home, directory, options)
  onTestFinished(() => terminal.close())
  await terminal.slashReady()
  return terminal
}

/** One background service for a file's tests. */
export function sharedHost(options = {}) {
  const shared = {
    host: undefined,
    /** A session that follows `script` in a project of its own, on screen in a new terminal. */
    async open(script, { directory = shared.host.project(), terminal: size = {}, ...more } = {}) {
      const session = await shared.host.session(script, { directory, ...more })
      return { session, terminal: await terminalOn(shared.host, directory, { sessionID: session.id, ...size }) }
    },
  }
  beforeAll(async () => {
    shared.host = await startHost({ service: true, ...options })
  })
  afterAll(() => shared.host.close())
  return shared
}
