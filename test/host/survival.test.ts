import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, test } from "vitest"
import { CHECKOUT } from "../../harness/home.ts"
import { complete, gate, hang, read, shell, subagent } from "../../harness/model.ts"
import { startServer } from "../../harness/server.ts"
import { until } from "../../harness/until.ts"
import { PREFIX, sql, store, storedFor } from "./storage.ts"
import { busywork, CHECKED, expectSilence, fix, TASK, useHost, weaken } from "./support.ts"

describe("the background service", () => {
  const host = useHost({ service: true })

  test.each(["SIGKILL", "SIGTERM"] as const)(
    "ended by %s carries on with its counters, limits and guards",
    async (signal) => {
      const guarded = await host().session([weaken(), hang, complete(), complete(), "Done."], {
        directory: host().project(),
      })
      const limited = await host().session([busywork, hang, busywork])
      const rejected = await host().session([shell("echo hi")], {
        permissions: [{ action: "shell", resource: "*", effect: "ask" }],
      })
      await rejected.start(TASK)
      const asked = await until(async () => (await rejected.api("GET", "/permission"))[0])
      await rejected.api("POST", `/permission/${asked.id}/reply`, { decision: "reject" })
      await rejected.settled()
      const { runID } = await guarded.start(CHECKED)
      await limited.start({ ...TASK, limits: { steps: 4 } })
      const helped = await host().session([subagent({ background: true }), "Waiting.", complete(), "Done."])
      const helping = gate("Helped.")
      host().model.subagentScript(helped.id, [hang, helping])
      await helped.start(TASK)
      await helped.loopWhere((loop) => loop.waiting && helped.allRequests().length === 3)
      const checking = await host().session([read("package.json"), "Done."], { directory: host().project() })
      await checking.start({ ...TASK, check: "test -e .git/began || { touch .git/began; sleep 60; }" })
      await until(() => existsSync(join(checking.directory, ".git/began")))
      await Promise.all([guarded.request(2), limited.request(2)])

      await host().restart(signal)
      expect(await guarded.settled()).toMatchObject({
        runID,
        reason: "test-weakening",
        used: { turns: 1, steps: 5, tokens: 4400 },
      })
      expect(await limited.settled()).toMatchObject({ reason: "budget", used: { steps: 4 } })
      expect(limited.requests()).toHaveLength(4)
      await helped.loopWhere((loop) => loop.waiting?.for === "subagent")
      helping.open()
      expect(await helped.settled()).toMatchObject({ state: "done" })
      expect(await checking.settled()).toMatchObject({ reason: "stalled" })
      // The host takes a turn that ended on a rejection for one to resume.
      await expectSilence(host(), rejected)
      expect(rejected.requests()).toHaveLength(2)
    },
  )
})

describe("a private server", () => {
  const host = useHost()

  test("that dies leaves the loop paused, with nothing lost", async () => {
    const session = await host().session([fix, hang, complete(), "Done."], { directory: host().project() })
    const { brief } = await session.start(CHECKED)
    await session.request(2)
    await host().restart()
    expect(await session.settled()).toMatchObject({ state: "paused", reason: "restart", brief, used: { steps: 2 } })
    await session.resume()
    expect(await session.settled()).toMatchObject({ state: "done", verified: true, used: { steps: 4 } })
    expect((await session.rpc("log")).rows[0]).toMatchObject({ occasion: "start" })
  })

  test("beside a second one is not disturbed", async () => {
    const working = gate("Working.")
    const session = await host().session([working, complete(), "Done."])
    await session.start(TASK)
    await session.request(1)
    const second = await startServer(host().home)
    try {
      const there = (method) => second.rpc(session.directory, method, { sessionID: session.id })
      expect((await there("status")).loop).toMatchObject({ state: "running" })
      for (const control of ["pause", "stop"])
        await expect(there(control)).rejects.toMatchObject({ type: "other_server" })
      working.open()
      expect(await session.settled()).toMatchObject({ state: "done", used: { steps: 3 } })
      expect((await there("status")).loop).toMatchObject({ state: "done" })
      await there("stop")
      expect(await session.status()).toBeNull()
    } finally {
      await second.kill()
    }
  })

  test.each(["its folders", "its plugins"])("that reloads %s in mid-turn keeps one driver", async (what) => {
    const working = gate(read("src/sum.js"))
    const session = await host().session([fix, working, "One.", "Two.", complete(), "Done."], {
      directory: host().project(),
    })
    await session.start(CHECKED)
    await session.request(2)
    if (what === "its folders") await host().server.api("POST", "location/reload", undefined, session.directory)
    else {
      const config = JSON.parse(readFileSync(host().home.configFile, "utf8"))
      config.plugins = config.plugins.map((plugin) =>
        plugin === CHECKOUT ? { package: CHECKOUT, options: { limits: { turns: 9 } } } : plugin,
      )
      writeFileSync(host().home.configFile, JSON.stringify(config))
      await until(
        async () =>
          (
            await host()
              .server.rpc(session.directory, "defaults")
              .catch(() => {})
          )?.limits.turns === 9,
      )
    }
    working.open()
    await until(() => session.requests().length >= 6)
    expect(await session.settled()).toMatchObject({ verified: true, used: { turns: 3, steps: 6 } })
    expect(session.requests()).toHaveLength(6)
    expect(session.requests()[5].text.match(/TASK LOOP continues/g)).toHaveLength(2)
  })

  test("keeps nothing of a session that is deleted", async () => {
    const session = await host().session([busywork, hang])
    await session.start(TASK)
    await session.request(2)
    const snapshot = join(host().home.env.XDG_DATA_HOME, "opencode-loop-bar", session.id)
    expect(existsSync(snapshot)).toBe(true)
    expect(await storedFor(host(), session.id)).not.toEqual([])
    await session.api("DELETE")
    await until(() => !existsSync(snapshot))
    await until(
      async () => (await storedFor(host(), session.id)).length === 0,
      () => storedFor(host(), session.id),
    )
    expect(await session.status()).toBeNull()
  })

  test("opens a loop and a history stored in format 1", async () => {
    const session = await host().session([complete(), "Done."], {
      directory: host().project({ "a.txt": "" }, "no git"),
    })
    const fixture = readFileSync(new URL("format-1.json", import.meta.url), "utf8")
    const records = JSON.parse(
      fixture.replaceAll("SESSION", session.id).replaceAll('"FOLDER"', JSON.stringify(session.directory)),
    )
    for (const [key, value] of Object.entries(records)) await store(host(), key, value)
    expect(await session.status()).toMatchObject({ state: "blocked", detail: "The key.", used: { steps: 2 } })
    const { runs, problems } = await session.rpc("history")
    expect([runs.map(({ state, log }) => [state, log.length]), problems]).toEqual([
      [
        ["blocked", 2],
        ["done", 3],
      ],
      [],
    ])
    await session.resume()
    expect(await session.settled()).toMatchObject({ state: "done", used: { steps: 4 } })
  })

  test.each([
    [{ version: 1, phase: "running.working", run: { used: "much" } }, "is damaged"],
    [{ version: 99 }, "newer release"],
  ])("keeps the unreadable record %j, says so, and works on", async (record, message) => {
    const session = await host().session([])
    await store(host(), `loop/${session.id}`, record)
    for (const act of [session.status, () => session.start(TASK)]) await expect(act()).rejects.toThrow(message)
    await expectSilence(host(), session)
    const other = await host().session([complete(), "Done."])
    await other.start(TASK)
    expect(await other.settled()).toMatchObject({ state: "done" })
    expect((await host().server.rpc(session.directory, "list")).problems).toEqual([expect.stringContaining(message)])
    await session.stop()
    expect(await session.status()).toBeNull()
    expect((await storedFor(host(), session.id)).map(({ value }) => JSON.parse(value))).toContainEqual(record)
  })

  test("whose storage fails pauses the loop, says so, and still chats", async () => {
    const working = gate(busywork)
    const session = await host().session([working, complete(), "Done."])
    await session.start(TASK)
    await session.request(1)
    const full = `BEFORE INSERT ON kv WHEN NEW.key LIKE '${PREFIX}%' BEGIN SELECT RAISE(FAIL, 'disk full'); END`
    await sql(host(), `CREATE TRIGGER full ${full}`)
    working.open()
    expect(await session.settled()).toMatchObject({
      reason: "error",
      detail: expect.stringContaining("storage failed"),
    })
    expect(session.requests()).toHaveLength(1)
    await expect(session.resume()).rejects.toMatchObject({ type: "storage" })
    await expectSilence(host(), session)
    await sql(host(), "DROP TRIGGER full")
    host().model.script(session.id, ["", "", complete(), "Done."])
    await session.resume()
    expect(await session.settled()).toMatchObject({ state: "done" })
  })
})
