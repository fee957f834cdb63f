// A scripted model, a scratch home and a real server together, with a handle for each session.
import { type HomeOptions, makeHome } from "./home.ts"
import { type Script, startModel } from "./model.ts"
import { makeProject } from "./project.ts"
import { reserveServicePort, startServer, startService } from "./server.ts"
import { until } from "./until.ts"

export interface HostOptions extends Omit<HomeOptions, "modelURL"> {
  /** Use the background service instead of a private server. */
  service?: boolean
}

export async function startHost({ service, ...options }: HostOptions = {}) {
  const model = await startModel()
  const home = makeHome({ modelURL: model.url, ...options })
  if (service) await reserveServicePort(home)
  const boot = () => (service ? startService(home) : startServer(home))
  let server = await boot()
  let sharedProject: string | undefined

  function attach(sessionID: string, directory: string) {
    const rpc = (method: string, input = {}) => server.rpc(directory, method, { sessionID, ...input })
    const loopFrom = async (method: string, input = {}) => (await rpc(method, input)).loop
    const api = (method: string, path = "", body?: unknown) => server.api(method, `session/${sessionID}${path}`, body)
    const status = () => loopFrom("status")
    const requests = () => model.requests.filter((request) => request.sessionID === sessionID)
    const allRequests = () =>
      model.requests.filter((request) => [request.sessionID, request.parentID].includes(sessionID))
    const loopWhere = (test: (loop: Awaited<ReturnType<typeof status>>) => unknown) =>
      until(async () => {
        const loop = await status()
        return loop && test(loop) && loop
      }, status)
    const idle = () => server.api("POST", `experimental/session/${sessionID}/wait`)
    return {
      id: sessionID,
      directory,
      rpc,
      api,
      status,
      /** The session's own model requests, and those of its subagents too. */
      requests,
      allRequests,
      loopWhere,
      idle,
      start: (brief: object) => loopFrom("start", { brief }),
      update: (brief: object) => loopFrom("update", { brief }),
      pause: () => loopFrom("pause"),
      resume: () => loopFrom("resume"),
      accept: () => loopFrom("accept"),
      stop: () => loopFrom("stop"),
      chat: (text: string) => api("POST", "/prompt", { text }),
      inbox: () => api("GET", "/inbox"),
      /** Waits for the session's request of this number, counted from 1. */
      request: (number: number) => until(() => requests()[number - 1], status),
      /** Waits until the loop no longer runs and the session is idle. */
      async settled() {
        await loopWhere((loop) => loop.state !== "running")
        await idle()
        return status()
      },
    }
  }

  return {
    model,
    home,
    attach,
    get server() {
      return server
    },
    project: (...args: Parameters<typeof makeProject> extends [string, ...infer Rest] ? Rest : never) =>
      makeProject(home.root, ...args),
    /** A new session that follows `script`. Sessions that name no folder share one, which is quicker. */
    async session(script: Script, { directory, ...more }: { directory?: string; [field: string]: unknown } = {}) {
      directory ??= sharedProject ??= makeProject(home.root)
      const { id } = await server.api("POST", "session", { location: { directory }, ...more })
      model.script(id, script)
      return attach(id, directory)
    },
    /** Kills the server, runs `meanwhile`, and starts it again. */
    async restart(signal: NodeJS.Signals = "SIGKILL", meanwhile = () => {}) {
      await server.kill(signal)
      meanwhile()
      server = await boot()
    },
    async close() {
      await server.kill()
      model.close()
      home.remove()
    },
  }
}

export type Host = Awaited<ReturnType<typeof startHost>>
