import { expect, test } from "vitest"
import { CHECKOUT } from "../../harness/home.ts"
import { complete, decide, gate, hang, shell, write } from "../../harness/model.ts"
import { KEY } from "../../harness/terminal.ts"
import { until } from "../../harness/until.ts"
import { FIX, sharedHost } from "./support.ts"

const shared = sharedHost({ plugins: [{ package: CHECKOUT, options: { keys: { log: "<leader>v" } } }] })
const HOSTILE = "\x1b]0;seized\x07\x1b[2J<b>`a|b`</b>"

test("the log follows a run, as plain text, and gives its report and its brief back", async () => {
  const first = gate(shell("node --version"))
  const script = [first, complete(), `Not yet ${HOSTILE}`, FIX[0], complete(`Fixed ${HOSTILE}`), "Done.", hang]
  const { session, terminal } = await shared.open(script, { terminal: { columns: 200, rows: 70 } })
  await session.start({ task: `Fix sum ${HOSTILE}`, limits: { turns: 8 } })
  await terminal.see("ctrl+x v log")
  terminal.type(KEY.leader, "v")
  await terminal.see("Check failed · at Start")
  first.open()
  await terminal.see("Check passed · on a claim")
  await terminal.see(/Turn 2[^]*changed src\/sum\.js[^]*Turn 1[^]*\$ node --version/)
  await terminal.see("Fixed <b>`a|b`</b>")
  expect(terminal.output()).not.toContain("\x1b]0;seized")

  terminal.type("c")
  expect(await until(terminal.clipboard)).toBe((await session.rpc("report")).markdown)

  terminal.type(KEY.escape)
  await terminal.gone("Loop log")
  await terminal.send("/loop Another task --check false")
  await terminal.see("Check false")
  terminal.type(KEY.enter)
  await terminal.see("● Running")
  await terminal.send("/loop stop")
  await terminal.gone("● Running")
  await terminal.send("/loop history")
  await terminal.see(/Stopped[^]*Another task[^]*Verified[^]*Fix sum/)
  terminal.type(KEY.down, "r")
  await terminal.see(/Check npm test +Files any +Limits 8 turns/)
  terminal.type(KEY.enter)
  const again = await session.loopWhere((loop) => loop.state === "running")
  expect(again).toMatchObject({ detected: true, brief: { task: `Fix sum ${HOSTILE}` } })
})

test("a long log scrolls back to its first turn", async () => {
  const busy = ({ index }) => (index % 2 ? "More to do." : write("notes.txt", `${index}`))
  const { session, terminal } = await shared.open([busy], { terminal: { columns: 80, rows: 24 } })
  await session.start({ task: "Count", check: "", limits: { turns: 30 } })
  await session.settled()
  await terminal.send("/loop status")
  await terminal.see("Turn 30")
  await until(() => {
    terminal.type(KEY.end)
    return terminal.screen().includes("Turn 1 ·")
  }, terminal.screen)
  expect(terminal.screen()).not.toContain("Turn 30")
})

test("another session's loop is announced and listed, and a draft survives the visit", async () => {
  const { session, terminal } = await shared.open([hang])
  const { directory } = session
  await session.start({ task: "Still going", check: "" })
  await terminal.see("● Running")
  terminal.type(KEY.leader, "o", " strong", KEY.escape)
  await terminal.see("Not saved yet")
  const other = await shared.host.session([decide({ decision: "ambiguous", missing: "Which sum?" }), "Tell me."], {
    directory,
  })
  await other.start({ task: "Vague task", check: "" })
  await terminal.see("Loop blocked")

  await terminal.send("/loop list")
  await terminal.see(/Blocked +Vague task[^]*Running +Still going/)
  terminal.type(KEY.enter)
  await terminal.see(/■ Blocked · needs your answer[^]*Which sum\?/)
  expect(terminal.screen()).not.toContain("Still going strong")
  await terminal.send("/loop list")
  await terminal.see("Loops in this project")
  terminal.type(KEY.down, KEY.enter)
  await terminal.see("Still going strong")
})

test("the bar catches up after the service was away", async () => {
  const { session, terminal } = await shared.open([hang, complete("All done."), "Done."])
  await session.start({ task: "Outlast a crash", check: "" })
  await session.request(1)
  await terminal.see("● Running")
  await shared.host.restart()
  await terminal.see("○ Claimed · not verified: there was no check")
  await terminal.click("Stop")
  await terminal.gone("○ Claimed")
  expect(await session.status()).toBeNull()
})
