// A slip of the hand, or a loop that changes under it, must not cost the keyboard, a task or a permission.
import { expect, test } from "vitest"
import { CHECKOUT } from "../../harness/home.ts"
import { gate, hang, shell } from "../../harness/model.ts"
import { writeFiles } from "../../harness/project.ts"
import { KEY } from "../../harness/terminal.ts"
import { until } from "../../harness/until.ts"
import { FIX, sharedHost } from "./support.ts"

const keys = { log: "none", pause: "<leader>p, <leader>v" }
const shared = sharedHost({ plugins: [{ package: CHECKOUT, options: { keys } }] })

test("the keyboard and the typing outlive a run that ends under them, and a new session", async () => {
  const fix = gate(FIX[0])
  const { session, terminal } = await shared.open([fix, ...FIX.slice(1), hang, hang, hang])
  const { runID } = await session.start({ task: "Fix sum", files: ["src/**"] })
  await terminal.see("● Running")
  terminal.type(KEY.leader, "o", " and")
  await terminal.see("Fix sum and")
  fix.open()
  await terminal.see("finished while you were editing")
  terminal.type(" mean", KEY.enter)
  await terminal.see("no run left to update")
  expect(await session.status()).toMatchObject({ runID, state: "done" })
  terminal.type(KEY.enter)
  await terminal.see(/● Running[^]*Fix sum and mean[^]*ctrl\+x o edit/)

  terminal.type(KEY.leader, "o", " too")
  await terminal.see("Fix sum and mean too")
  await session.stop()
  await terminal.see(/New loop[^]*Fix sum and mean too[^]*stopped elsewhere/)
  terminal.type("!", KEY.enter)
  await terminal.see(/Fix sum and mean too![^]*no run left to update/)
  expect(await session.status()).toBeNull()
  terminal.type(KEY.enter)
  await terminal.see(/● Running[^]*ctrl\+x o edit/)

  terminal.type(KEY.leader, "o")
  await terminal.see("esc chat")
  await session.stop()
  await terminal.gone("● Running")
  await terminal.send("/loop")
  await terminal.see("What should the agent get done?")

  terminal.type(KEY.escape, KEY.leader, "n")
  await terminal.see("Ask anything")
  await terminal.send("/loop")
  await terminal.see("New loop")
  terminal.type("still alive")
  await terminal.see("┃  still alive")
})

test("a double Enter in the bar answers no permission", async () => {
  const permissions = [{ action: "shell", resource: "touch *", effect: "ask" }]
  const { session, terminal } = await shared.open([shell("echo hello"), hang], { permissions })
  const pending = () => session.api("GET", "/permission")
  await terminal.send("/loop Paint --check 'touch made'")
  await terminal.see("Check touch made")
  // Enter is held down until the check's prompt is up, however long that takes.
  await until(() => terminal.screen().includes("Permission required") || void terminal.type(KEY.enter))
  terminal.type(KEY.enter, KEY.leader, "o")
  await terminal.see("esc chat")
  terminal.type(KEY.enter, KEY.enter, KEY.enter, " it")
  await terminal.see("Paint it")
  terminal.type(KEY.enter)
  await session.loopWhere((loop) => loop.brief.task === "Paint it")
  await terminal.gone("Not saved yet")
  expect(await pending()).toHaveLength(1)

  // Escape is a deliberate way out, so the next Enter counts.
  terminal.type(KEY.escape, KEY.enter)
  await terminal.gone("Permission required")
  expect(await pending()).toEqual([])
})

test("/loop in any spelling is no chat, and a text that cannot be read is no task", async () => {
  const { session, terminal } = await shared.open([hang, hang, hang])
  terminal.type(" /LOOP ")
  terminal.paste("one\ntwo\nthree\nfour")
  await terminal.see("[Pasted")
  terminal.type(" --max-turns 3", KEY.enter)
  await terminal.see(/New loop.*\n.*┃  one *\n.*two *\n.*three *\n.*four *\n.*3 turns/)
  terminal.type(KEY.ctrlC, KEY.escape)
  await terminal.gone("four")

  await terminal.send("/loop Fix it --files src/** --max-cost 1,5")
  await terminal.see("--max-cost must be")
  terminal.type("0")
  await terminal.gone("--max-cost must be")
  terminal.type(KEY.enter)
  await terminal.see('"1,50"')
  expect(await session.status()).toBeNull()
  terminal.type("\x7f".repeat(3), ".5", KEY.enter)
  await terminal.see(/● Running[^]*ctrl\+x o edit/)
  expect((await session.status()).brief).toMatchObject({ task: "Fix it", files: ["src/**"], limits: { cost: 1.5 } })

  await terminal.send("/loop --file later.md")
  await terminal.see(/┃  --file later\.md[^]*later\.md/)
  terminal.type(KEY.leader, "v")
  await terminal.see("Paused · by you")
  await terminal.see("Not saved yet")
  terminal.type(KEY.leader, "p")
  await terminal.gone("Not saved yet")
  expect(await session.status()).toMatchObject({ state: "paused", brief: { task: "Fix it" } })
  writeFiles(session.directory, { "later.md": "From the file\n" })
  terminal.type(KEY.enter)
  await terminal.see(/From the file[^]*ctrl\+x o edit/)

  terminal.type(KEY.leader, "k")
  await terminal.see("no review here to accept")
  await terminal.send("/Loop stop")
  await until(async () => (await session.status()) === null)
  terminal.type("none")
  await terminal.see("┃  none")
  expect(session.requests().filter(({ text }) => /\/loop /i.test(text))).toEqual([])
})
