import { execFile, execFileSync } from "node:child_process"
import { createHash } from "node:crypto"
import { once } from "node:events"
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { basename, dirname, join } from "node:path"
import { pathToFileURL } from "node:url"
import { promisify } from "node:util"
import { expect, onTestFinished, test } from "vitest"
import { CHECKOUT } from "../../harness/home.ts"
import { startHost } from "../../harness/host.ts"
import { decide, hang } from "../../harness/model.ts"
import { git } from "../../harness/project.ts"
import { opencode } from "../../harness/server.ts"
import { KEY } from "../../harness/terminal.ts"
import { until } from "../../harness/until.ts"
import { FIX, terminalOn } from "./support.ts"

const MAX_INSTALL_BYTES = 10_000_000
const manifestIn = (directory) => JSON.parse(readFileSync(join(directory, "package.json"), "utf8"))

async function cleanHost(plugins = []) {
  const host = await startHost({ service: true, plugins })
  onTestFinished(() => host.close())
  return host
}

function installedBytes({ env }) {
  const files = readdirSync(join(env.XDG_CACHE_HOME, "opencode"), { recursive: true, withFileTypes: true })
  const installed = files.filter((file) => file.isFile() && file.parentPath.includes("node_modules"))
  expect(installed.map((file) => file.name)).toContain("tui.ts")
  return installed.reduce((sum, file) => sum + statSync(join(file.parentPath, file.name)).size, 0)
}

/** Installs the command outside the checkout, and runs a loop with it. */
async function expectCommandVerifies(host, specifier, ...flags) {
  const { root, env } = host.home
  const prefix = join(root, "global")
  const options = { cwd: host.project(), env: { ...env, OPENCODE_PASSWORD: host.server.password } }
  await promisify(execFile)("npm", ["install", "-g", "--no-audit", "--prefix", prefix, specifier], options)
  host.model.fallback = FIX
  const command = join(prefix, "bin", "opencode-loop-bar")
  const { stdout } = await promisify(execFile)(command, ["run", "Fix sum", ...flags], options)
  expect(stdout).toMatch(/^Verified/)
}

/** The packed package and, as the checkout has them, all that it depends on. */
function tarballs(scratch) {
  const run = (command, ...args) => execFileSync(command, args, { cwd: CHECKOUT, maxBuffer: MAX_INSTALL_BYTES })
  const packed = run("npm", "pack", "--silent", "--pack-destination", scratch).toString().trim()
  const own = { manifest: manifestIn(CHECKOUT), tarball: readFileSync(join(scratch, packed)) }
  const packages = new Map([[own.manifest.name, own]])
  for (const { manifest } of packages.values()) {
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      const folder = join(CHECKOUT, "node_modules", name)
      const tarball = run("tar", "czf", "-", "-C", dirname(folder), basename(folder))
      packages.set(name, { manifest: manifestIn(folder), tarball })
    }
  }
  return packages
}

async function startRegistry(packages) {
  const server = createServer((request, response) => {
    const [, name, download] = /^\/(.+?)(\.tgz)?$/.exec(decodeURIComponent(request.url))
    const found = packages.get(name)
    if (!found) return response.writeHead(404).end("{}")
    if (download) return response.end(found.tarball)
    const dist = { tarball: `${url}/${name}.tgz`, shasum: createHash("sha1").update(found.tarball).digest("hex") }
    const { version } = found.manifest
    const listing = { name, "dist-tags": { latest: version }, versions: { [version]: { ...found.manifest, dist } } }
    return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(listing))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close())
  const url = `http://127.0.0.1:${server.address().port}`
  return url
}

test("installed from git, the bar drives a loop from the home screen to done, a blocker and Stop", async () => {
  const host = await cleanHost()
  const clone = host.project({}, "no commit")
  for (const path of ["package.json", ...manifestIn(CHECKOUT).files])
    cpSync(join(CHECKOUT, path), join(clone, path), { recursive: true })
  git(clone, "add", "-A")
  git(clone, "commit", "-qm", "The package")
  const specifier = `git+${pathToFileURL(clone).href}`
  await opencode(host.home, "plugin", "add", specifier)
  expect(installedBytes(host.home)).toBeLessThanOrEqual(MAX_INSTALL_BYTES)

  host.model.fallback = [hang, ...FIX, decide({ decision: "blocked", missing: "The API key." }), "Waiting."]
  const directory = host.project()
  const terminal = await terminalOn(host, directory)
  await terminal.send("/loop")
  await terminal.see(/New loop[^]*Check npm test[^]*Start +Stop/)
  terminal.type("Fix sum", KEY.enter)
  await terminal.see(/● Running[^]*Update +Pause +Stop/)
  const session = host.attach((await until(() => host.model.requests[0])).sessionID, directory)

  terminal.type(KEY.leader, "o", " for good", KEY.enter)
  await terminal.see("revision 2")
  terminal.type(KEY.leader, "p")
  await terminal.see(/‖ Paused[^]*Update +Resume +Stop/)
  terminal.type(KEY.leader, "p")
  await terminal.see("Loop verified")
  await terminal.see(/✓ Verified · npm test passed[^]*sum adds now\.[^]*Start +Stop/)
  expect(await session.status()).toMatchObject({ verified: true, revision: 3, brief: { task: "Fix sum for good" } })

  await terminal.send("/loop")
  await terminal.see("What is the next task?")
  terminal.type("Call the API", KEY.enter)
  await terminal.see(/■ Blocked[^]*The API key\./)
  terminal.type(KEY.leader, "o", KEY.shiftTab, KEY.enter)
  await terminal.gone("■ Blocked")
  expect(await session.status()).toBeNull()
  await terminal.send("/loop")
  await terminal.see("What should the agent get done?")

  await expectCommandVerifies(host, specifier)
}, 120_000)

test("the packed tarball installs and runs, with the check in the terminal's environment", async () => {
  const host = await cleanHost()
  const { env, root } = host.home
  for (const name of Object.keys(env)) if (/^npm_config_registry$|_proxy$/i.test(name)) delete env[name]
  env.npm_config_registry = await startRegistry(tarballs(root))
  await host.restart("SIGTERM")
  await opencode(host.home, "plugin", "add", "opencode-loop-bar")
  expect(installedBytes(host.home)).toBeLessThanOrEqual(MAX_INSTALL_BYTES)

  host.model.fallback = FIX
  const directory = host.project()
  const terminal = await terminalOn(host, directory, { env: { TERMINAL_WORD: "aardvark" } })
  await terminal.send(`/loop Fix sum --check "node -p process.env.TERMINAL_WORD"`)
  await terminal.see("New loop")
  terminal.type(KEY.enter)
  await terminal.see("✓ Verified")
  const { rows } = await host.attach(host.model.requests[0].sessionID, directory).rpc("log")
  expect(rows[0]).toMatchObject({ occasion: "start", output: expect.stringContaining("aardvark") })

  await expectCommandVerifies(host, "opencode-loop-bar", "--server", host.server.url)
}, 120_000)

test("without the server half, the bar says so and keeps the draft", async () => {
  const host = await cleanHost()
  const entries = {
    "package.json": '{ "name": "half", "type": "module" }',
    "server.ts": 'export default { id: "half", setup() {} }',
    "tui.ts": `export { default } from ${JSON.stringify(join(CHECKOUT, "tui.ts"))}`,
  }
  const half = host.project(entries, "no git")
  const config = JSON.parse(readFileSync(host.home.configFile, "utf8"))
  writeFileSync(host.home.configFile, JSON.stringify({ ...config, plugins: [...config.plugins, half] }))
  const terminal = await terminalOn(host, host.project())
  await terminal.send("/loop")
  await terminal.see("The server half of loop-bar is not loaded")
  terminal.type("Keep me")
  await terminal.gone("The server half")
  terminal.type(KEY.enter)
  await terminal.see(/Keep me[^]*The server half of loop-bar is not loaded/)
  expect(await host.server.api("GET", "session")).toEqual([])
})
