import { readFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, beforeAll, expect } from "vitest"
import { type Host, type HostOptions, startHost } from "../../harness/host.ts"
import { shell, write } from "../../harness/model.ts"
import { FIXED_SUM } from "../../harness/project.ts"

/** One real server for the tests of a file or a suite. */
export function useHost(options?: HostOptions): () => Host {
  let host: Host
  beforeAll(async () => void (host = await startHost(options)))
  afterAll(() => host?.close())
  return () => host
}

export const CHECK = "node --test"
/** A brief with no check, for tests that are not about the verdict. */
export const TASK = { task: "Fix sum.", check: "" }
export const CHECKED = { task: "Fix sum.", check: CHECK }

export const fix = write("src/sum.js", FIXED_SUM)
export const weaken = (file = "test/sum.test.js") => shell(`sed -i.bak 's/, 5)/, -1)/' '${file}' && rm '${file}.bak'`)
/** A call that differs on each request, so that its turn makes progress. */
export const busywork = ({ index }) => shell(`echo ${index}`)
/** A command that runs until `file` exists. */
export const waitFor = (file) => `until [ -e ${file} ]; do sleep 0.05; done`

export const contentOf = (session, path) => readFileSync(join(session.directory, path), "utf8")

/** Chat is answered, by one request that ends on the user's own words: the loop queued nothing and asks nothing more. */
export async function expectSilence(host, session) {
  await session.idle()
  const before = session.allRequests().length
  host.model.script(session.id, ["Hello."])
  await session.chat("Are you there?")
  await session.request(session.requests().length + Number(session.allRequests().length === before))
  await session.idle()
  expect(
    session
      .allRequests()
      .slice(before)
      .map((request) => request.last),
  ).toEqual(["Are you there?"])
  expect(await session.inbox()).toEqual([])
}

/** Every request begins with the whole of the one before, byte for byte. */
export function expectCacheKept(requests) {
  expect(requests.length).toBeGreaterThan(1)
  for (const [index, { body }] of requests.slice(1).entries()) {
    const earlier = requests[index].body
    expect(JSON.stringify(body.tools)).toBe(JSON.stringify(earlier.tools))
    expect(JSON.stringify(body.messages.slice(0, earlier.messages.length))).toBe(JSON.stringify(earlier.messages))
  }
}
