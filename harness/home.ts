// A scratch home in which the real OpenCode knows nothing but the scripted model.
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { fileURLToPath } from "node:url"

export const CHECKOUT = dirname(dirname(fileURLToPath(import.meta.url)))

// `npm run test:oldest-host` installs its own OpenCode, so that the demo and the usual tests download only one.
const HOST = join(CHECKOUT, process.env.LOOP_BAR_HOST_PREFIX ?? ".", "node_modules", "@opencode", "cli")
export const HOST_VERSION: string = JSON.parse(readFileSync(join(HOST, "package.json"), "utf8")).version
export const OPENCODE = join(HOST, "bin", "opencode.exe")

export interface HomeOptions {
  modelURL: string
  /** The checkout by default. */
  plugins?: unknown[]
  /** More of opencode.json. */
  config?: object
}

const LOCAL_MODEL_SERVERS = ["ollama", "lmstudio", "vllm"].map((name) => `-opencode.provider.${name}`)
// Keys and settings of whoever runs the tests must not reach the host.
const INHERITED =
  /^(path|pathext|systemroot|comspec|tmp|temp|tmpdir|lang|lc_all|term|colorterm|display|npm_config_(registry|cafile)|node_extra_ca_certs|ssl_cert_file|(https?|no)_proxy)$/i

export function makeHome({ modelURL, plugins = [CHECKOUT], config }: HomeOptions) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "loop-bar-")))
  const home = join(root, "home")
  const configFile = join(home, "config", "opencode", "opencode.json")
  const limit = { context: 200_000, output: 8000 }
  const models = {
    m: { name: "Scripted model", cost: { input: 1, output: 10 }, limit },
    other: { name: "Other scripted model", cost: { input: 2, output: 20 }, limit },
    free: { name: "Scripted model with no price", limit },
  }
  const settings = { baseURL: modelURL, apiKey: "none" }
  const scripted = { name: "Scripted", package: "@opencode/ai/providers/openai-compatible", settings, models }
  mkdirSync(dirname(configFile), { recursive: true })
  writeFileSync(
    configFile,
    JSON.stringify({
      model: "scripted/m",
      plugins: [...LOCAL_MODEL_SERVERS, ...plugins],
      providers: { scripted },
      ...config,
    }),
  )
  const env: Record<string, string> = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
    XDG_STATE_HOME: join(home, "state"),
    XDG_CACHE_HOME: join(home, "cache"),
    npm_config_update_notifier: "false",
    OPENCODE_DISABLE_AUTOUPDATE: "1",
    OPENCODE_DISABLE_MODELS_FETCH: "1",
    OPENCODE_DISABLE_FREE_MODELS: "1",
    OPENCODE_DISABLE_CLAUDE_CODE: "1",
  }
  return { root, env, configFile, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) }
}

export type Home = ReturnType<typeof makeHome>
