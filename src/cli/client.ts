// Sessions and the loop's RPC, as the commands need them.
import type * as v from "valibot"
import type { LoopBar } from "../loop/rpc.ts"
import type { Args } from "./args.ts"
import { httpClient, NotFound } from "./http.ts"

type Methods = typeof LoopBar.methods
type Input<Method extends keyof Methods> = v.InferInput<Methods[Method]["input"]>
type Output<Method extends keyof Methods> = v.InferOutput<Methods[Method]["output"]>

const STEPS_READ = 20

export interface Session {
  sessionID: string
  directory: string
}

/** What `--model` and `--agent` ask of a new session. */
export function sessionChoices(args: Args) {
  const typed = args.value("model")
  const [, providerID, id, variant] = /^([^/#]+)\/([^#]+)(?:#([^#]+))?$/.exec(typed ?? "") ?? []
  if (typed !== undefined && !id) throw new Error("--model must be provider/model or provider/model#variant.")
  return { agent: args.value("agent"), model: id ? { providerID, id, variant } : undefined }
}
export type SessionChoices = ReturnType<typeof sessionChoices>

/** The caller's environment, less the password with which an agent could control its own loop. */
export function callerEnvironment(): NodeJS.ProcessEnv {
  const hidden = /^OPENCODE_((SERVER_)?PASSWORD|SESSION_ID)$/i
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !hidden.test(name)))
}

export function connect(args: Args) {
  const request = httpClient(args.value("server"))
  const pathOf = (sessionID: string) => `session/${encodeURIComponent(sessionID)}`

  async function rpc<Method extends keyof Methods>(directory: string, method: Method, input: Input<Method>) {
    const path = `rpc/loop-bar/${method}?${new URLSearchParams({ "location[directory]": directory })}`
    return (await request<{ output: Output<Method> }>("POST", path, { input })).output
  }

  async function control({ sessionID, directory }: Session, method: "status" | "pause" | "resume" | "accept" | "stop") {
    return (await rpc(directory, method, { sessionID })).loop
  }

  async function findSession(sessionID: string): Promise<(Session & { parentID?: string }) | undefined> {
    type Reply = { data: { parentID?: string; location: { directory: string } } }
    try {
      const { data } = await request<Reply>("GET", pathOf(sessionID))
      return { sessionID, directory: data.location.directory, parentID: data.parentID }
    } catch (error) {
      if (error instanceof NotFound) return undefined
      throw error
    }
  }

  return {
    rpc,
    control,
    findSession,
    async createSession(directory: string, title: string, choices: SessionChoices): Promise<Session> {
      const body = { title, location: { directory }, ...choices }
      const { data } = await request<{ data: { id: string } }>("POST", "session", body)
      return { sessionID: data.id, directory }
    },
    async applyChoices({ sessionID }: Session, { agent, model }: SessionChoices) {
      if (agent) await request("POST", `${pathOf(sessionID)}/agent`, { agent })
      if (model) await request("POST", `${pathOf(sessionID)}/model`, { model })
    },
    /** Whether the agent has called a tool since `time`, by the server's clock. */
    async usedToolsSince({ sessionID }: Session, time: number): Promise<boolean> {
      type Reply = { data: { time: { created: number }; content: { type: string }[] }[] }
      const path = `${pathOf(sessionID)}/message?type=assistant&order=desc&limit=${STEPS_READ}`
      const steps = (await request<Reply>("GET", path)).data.filter((step) => step.time.created > time)
      // A full page may hide earlier calls.
      return steps.length === STEPS_READ || steps.some(({ content }) => content.some(({ type }) => type === "tool"))
    },
    async shareEnvironment({ sessionID }: Session) {
      await request("PUT", `${pathOf(sessionID)}/environment`, { variables: callerEnvironment() })
    },
    /** The host names the session in the environment of an agent's shell. */
    async refuseLoopAgent() {
      let id = process.env.OPENCODE_SESSION_ID
      while (id) {
        const session = await findSession(id)
        if (session && (await control(session, "status"))) {
          throw new Error("Only the user controls a loop, and this shell belongs to a session that has one.")
        }
        id = session?.parentID
      }
    },
  }
}

export type Client = ReturnType<typeof connect>
