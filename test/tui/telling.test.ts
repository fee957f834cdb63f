import { writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { hang, write } from "../../harness/model.ts"
import { KEY } from "../../harness/terminal.ts"
import { until } from "../../harness/until.ts"
import { launch } from "../cli/command.ts"
import { store } from "../host/storage.ts"
import { FIX, sharedHost, terminalOn } from "./support.ts"

const shared = sharedHost()
const LOSE_FOCUS = "\x1b[O"

test("a run of several turns calls for attention once, at its end", async () => {
  const settings = join(dirname(shared.host.home.configFile), "cli.json")
  writeFileSync(settings, JSON.stringify({ attention: { notifications: true, sound: false } }))
  const script = [write("notes.txt", "a"), "One turn.", write("notes.txt", "b"), "Two turns.", ...FIX]
  const { session, terminal } = await shared.open(script, {
    terminal: { env: { OPENTUI_NOTIFICATION_PROTOCOL: "osc777" } },
  })
  terminal.type(LOSE_FOCUS)
  await session.start({ task: "Fix sum" })
  await terminal.see("Loop verified")
  await session.stop()
  await terminal.gone("✓ Verified")
  expect(terminal.output().match(/\]777;notify;Loop [a-z ]+/g)).toEqual(["]777;notify;Loop verified"])
})

test("a loop of the command line shows in the bar, and a Pause there ends the command", async () => {
  const { host } = shared
  host.model.fallback = [hang]
  const directory = host.project()
  const running = launch(host, directory, ["run", "From a script", "--check", ""])
  const { sessionID } = await until(() => host.model.requests.find(({ text }) => text.includes("From a script")))
  const terminal = await terminalOn(host, directory, { sessionID })
  await terminal.see(/● Running[^]*From a script/)
  terminal.type(KEY.leader, "p")
  expect(await running).toMatchObject({ exit: 1, stdout: expect.stringContaining("Paused") })
})

test("a record from a newer release is named in the bar, and Stop frees the session", async () => {
  const { host } = shared
  const session = await host.session(FIX, { directory: host.project() })
  await store(host, `loop/${session.id}`, { version: 99 })
  const terminal = await terminalOn(host, session.directory, { sessionID: session.id })
  await terminal.see("saved by a newer release")
  await terminal.click("Stop")
  await terminal.gone("saved by a newer release")
  expect(await session.status()).toBeNull()
})
