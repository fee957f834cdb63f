import { expect, test } from "vitest"
import { call, complete, gate, hang, shell } from "../../harness/model.ts"
import { writeFiles } from "../../harness/project.ts"
import { KEY } from "../../harness/terminal.ts"
import { FIX, sharedHost, terminalOn } from "./support.ts"

const shared = sharedHost()
const tabs = (count) => KEY.tab.repeat(count)

test("bad input is named and kept; the fields then start a loop on the composer's agent and model", async () => {
  const { session, terminal } = await shared.open([hang])
  terminal.type(KEY.shiftTab)
  await terminal.see("Plan · Scripted model")
  terminal.type(KEY.leader, "m")
  await terminal.see("Select model")
  terminal.type("Other scripted")
  await terminal.gone("with no price")
  terminal.type(KEY.enter)
  await terminal.see("Select variant")
  terminal.type(KEY.enter)
  await terminal.gone("Select variant")
  await terminal.see("Plan · Other scripted model")

  await terminal.send("/loop")
  await terminal.see(/Check npm test +Files any +Limits 50 turns, 4h, \$25/)
  terminal.type(KEY.enter)
  await terminal.see("task is blank")
  terminal.paste(`${"word ".repeat(6400)}!`)
  terminal.type(KEY.enter)
  await terminal.see("task is too long")
  terminal.type(KEY.ctrlC)
  await terminal.see("What should the agent get done?")

  terminal.paste("Fix \x1b[31msum\r\nplease")
  terminal.type(KEY.newLine, "now", tabs(2), "src/** !*.md", KEY.tab, KEY.clearLine, "1,5h", KEY.enter)
  await terminal.see('It was "1,5h"')
  expect(await session.status()).toBeNull()
  terminal.type(KEY.clearLine, "7 turns, 1.5h", KEY.enter)
  await terminal.see("turn 1/7")
  expect(await session.status()).toMatchObject({
    detected: true,
    brief: { task: "Fix sum\nplease\nnow", files: ["src/**", "!*.md"], limits: { turns: 7, minutes: 90, cost: 25 } },
  })
  expect((await session.request(1)).body.model).toBe("other")
  expect((await session.api("GET")).agent).toBe("plan")
  expect(await terminal.colorOf("Pause")).toBe(0xffffff)
})

test("two terminals agree, by click, palette and /loop, and unsaved text stays", async () => {
  const { session, terminal } = await shared.open([hang])
  const narrow = await terminalOn(shared.host, session.directory, { sessionID: session.id, columns: 50, rows: 24 })
  await terminal.send("/loop First task --check true --max-steps 77")
  await terminal.see("77 steps")
  await terminal.click("Start")
  await narrow.see("First task")
  await narrow.see(/Update +Pause +Stop/)

  await narrow.click("Pause")
  await terminal.see(/Update +Resume +Stop/)
  expect(terminal.screen()).not.toContain("Loop paused")
  await terminal.send("/loop Second task")
  await terminal.see("Update replaces its task")
  await session.update({ limits: { turns: 9 } })
  await terminal.see("9 turns")
  terminal.type(KEY.enter)
  await narrow.see("Second task")
  expect((await session.status()).brief).toMatchObject({ check: "true", limits: { turns: 9, steps: 77 } })

  narrow.type(KEY.ctrlP)
  await narrow.see("Commands")
  narrow.type("Resume loop")
  await narrow.see(/Resume loop[^]*Resume loop/)
  narrow.type(KEY.enter)
  await terminal.see("● Running")
  await terminal.send("/loop resume")
  await terminal.see((await session.resume().catch((refusal) => refusal.message)).slice(0, 30))
  await terminal.send("/loop stop")
  await narrow.gone("Second task")
  await terminal.gone("Second task")
  terminal.type(KEY.leader, "p")
  await terminal.see("no loop here to pause")
  expect(session.requests().filter(({ text }) => text.includes("/loop "))).toEqual([])
})

test("no key typed in the bar reaches a permission prompt or a question", async () => {
  const options = [
    { label: "Red", description: "" },
    { label: "Blue", description: "" },
  ]
  const ask = gate(call("question", { questions: [{ header: "Colour", question: "Which colour?", options }] }))
  const permissions = [{ action: "shell", resource: "touch *", effect: "ask" }]
  const { session, terminal } = await shared.open([ask, shell("touch made"), hang], { permissions })
  await session.start({ task: "Paint", check: "" })
  await terminal.see("● Running")
  terminal.type(KEY.leader, "o", " it")
  await terminal.see("Paint it")
  ask.open()
  await terminal.see("Loop needs you")
  await terminal.see(/waiting \d+s for your answer/)
  terminal.type(" 2", KEY.right, KEY.down, KEY.enter)
  await session.loopWhere((loop) => loop.brief.task === "Paint it 2")
  expect(session.requests()).toHaveLength(1)

  terminal.type(KEY.escape, "2")
  await terminal.see("Permission required")
  expect((await session.request(2)).text).toMatch(/Which colour\?\W+Blue/)
  terminal.type(KEY.leader, "o", " all", KEY.right, KEY.enter)
  await session.loopWhere((loop) => loop.brief.task === "Paint it 2 all")
  terminal.resize(160, 45)
  terminal.type(" over")
  await terminal.see("Paint it 2 all over")
  expect((await session.status()).waiting.for).toBe("permission")

  // The composer comes back and asks for the focus.
  const [{ id }] = await session.api("GET", "/permission")
  await session.api("POST", `/permission/${id}/reply`, { decision: "once" })
  await terminal.see("Scripted model Scripted")
  terminal.type(" again")
  await terminal.see("Paint it 2 all over again")
  await terminal.click("Scripted model Scripted")
  terminal.type("chat")
  await terminal.see("┃  chat")
})

test("a review shows each finding, and only its key accepts it", async () => {
  const weaken = shell(
    `node -e "f='test/sum.test.js';fs.writeFileSync(f,fs.readFileSync(f,'utf8').replace('5)','-1)'))"`,
  )
  const { session, terminal } = await shared.open([weaken, complete(), complete(), "Done.", complete(), "Done."])
  await session.start({ task: "Fix sum" })
  await terminal.see("Loop paused")
  await terminal.see(/test\/sum\.test\.js:6 .*expected value changed[^]*-1/)
  await terminal.see(/Accept +Update +Resume +Stop/)
  terminal.type(KEY.leader, "o", " k", KEY.enter)
  expect(await session.loopWhere((loop) => loop.revision === 2)).toMatchObject({ reason: "test-weakening" })
  terminal.type(KEY.leader, "k")
  await terminal.see(/Start +Stop/)
  expect((await session.status()).accepted).toHaveLength(1)
})

test("a brief file plans first, leaves Plan at Accept and waits for sign-off", async () => {
  const directory = shared.host.project()
  writeFiles(directory, {
    "brief.md": "---\ntests: adds\nsignoff: Is it pretty?\nlimits: { turns: 5 }\n---\nFix sum from a file\n",
  })
  const { session, terminal } = await shared.open(["First I will flip the sign.", hang, ...FIX], { directory })
  await terminal.send("/loop Fix it --max-turnz 3")
  await terminal.see("Did you mean --max-turns")
  await terminal.see("┃  Fix it --max-turnz 3")
  terminal.type(KEY.escape)
  await terminal.send("/loop --file brief.md --plan --max-turns 6")
  await terminal.see(/Fix sum from a file[^]*6 turns[^]*Tests adds[^]*Sign-off Is it pretty\?[^]*\[x\] Plan first/)
  terminal.type(tabs(5), " Really?", KEY.enter)
  await terminal.see(/plan ready[^]*First I will flip the sign/)
  await terminal.see("Plan · Scripted model Scripted")

  terminal.type(KEY.leader, "k")
  await session.request(2)
  await terminal.see("Build · Scripted model Scripted")
  terminal.type(KEY.leader, "p")
  await terminal.see("Paused · by you")
  terminal.type(KEY.leader, "p")
  await terminal.see(/Paused · sign-off[^]*Is it pretty\? Really\?/)
  expect((await session.api("GET")).agent).toBe("build")
  await terminal.click("Accept  ")
  await terminal.see("✓ Verified")
})
