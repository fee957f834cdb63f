// What each control does, whether it came by key, click, palette or /loop.
import { batch } from "solid-js"
import type { ControlName } from "../loop/view.ts"
import type { App } from "./app.ts"
import { HOME, NO_DRAFT } from "./drafts.ts"
import { composer, composerAgent } from "./internals.ts"
import { reread } from "./loop-text.ts"

export const LABELS: Record<ControlName, string> = {
  start: "Start",
  accept: "Accept",
  update: "Update",
  pause: "Pause",
  resume: "Resume",
  stop: "Stop",
}

function composerChoice({ ctx }: App) {
  const chosen = ctx.ui.model.current()
  const model = chosen && { providerID: chosen.providerID, id: chosen.modelID, variant: chosen.variant }
  return { agent: composerAgent(ctx), model }
}

/** The server learns of a newly picked agent or model only with the next message, and a loop sends none. */
async function adoptComposer(app: App, sessionID: string) {
  const route = app.ctx.ui.router.current()
  if (route.type !== "session" || route.sessionID !== sessionID) return
  const { agent, model } = composerChoice(app)
  const isNews = agent !== app.ctx.data.session.get(sessionID)?.agent
  // A switch to the same agent settles the pick, so that the label follows the server into and out of Plan.
  const plans = agent === "plan" || app.drafts.base(sessionID).plan
  if (agent && (isNews || plans)) await app.ctx.client.session.switchAgent({ sessionID, agent })
  if (model) await app.ctx.client.session.switchModel({ sessionID, model })
}

/** Moves the home screen's draft into a new session. */
async function openSession(app: App): Promise<string> {
  const { ctx, drafts, loops } = app
  const { id } = await ctx.client.session.create({ ...loops.at(), ...composerChoice(app) })
  await ctx.data.session.sync(id)
  batch(() => {
    drafts.change(id, drafts.get(HOME))
    drafts.change(HOME, NO_DRAFT)
    ctx.ui.router.navigate({ type: "session", sessionID: id })
  })
  // Showing a session makes the host send it this terminal's environment. One round trip lets that arrive before the check.
  await ctx.client.session.get({ sessionID: id })
  return id
}

async function save(app: App, method: "start" | "update", sessionID: string) {
  const { drafts, loops } = app
  const { typed } = drafts.get(sessionID)
  await loops.follow(sessionID, loops.rpc[method]({ sessionID, brief: drafts.fields(sessionID) }, loops.at(sessionID)))
  // What was typed while the call was under way stays.
  const latest = drafts.get(sessionID).typed
  drafts.change(sessionID, { ...NO_DRAFT, typed: latest === typed ? {} : latest })
}

async function send({ loops, drafts }: App, method: "pause" | "resume" | "accept" | "stop", sessionID: string) {
  await loops.follow(sessionID, loops.rpc[method]({ sessionID }, loops.at(sessionID)))
  drafts.change(sessionID, { note: undefined })
}

const ACTIONS: Record<ControlName, (app: App, sessionID: string) => Promise<void>> = {
  async start(app, sessionID) {
    await reread(app, sessionID)
    // Neither bad input nor a missing server half should leave an empty session behind.
    app.drafts.fields(sessionID)
    if (!app.loops.defaults(sessionID)) await app.loops.loadDefaults(sessionID)
    if (sessionID === HOME) return save(app, "start", await openSession(app))
    await adoptComposer(app, sessionID)
    return save(app, "start", sessionID)
  },
  async update(app, sessionID) {
    await reread(app, sessionID)
    await save(app, "update", sessionID)
  },
  pause: (app, sessionID) => send(app, "pause", sessionID),
  accept: (app, sessionID) => send(app, "accept", sessionID),
  async resume(app, sessionID) {
    if (app.drafts.edited(sessionID)) await ACTIONS.update(app, sessionID)
    await adoptComposer(app, sessionID)
    await send(app, "resume", sessionID)
  },
  async stop(app, sessionID) {
    if (app.loops.get(sessionID) ?? app.loops.problem(sessionID)) await send(app, "stop", sessionID)
    app.drafts.change(sessionID, NO_DRAFT)
  },
}

const underWay = new Set<ControlName>()

/** Runs a control on the loop that is on screen. A failure is shown, and the draft stays. */
export async function control(app: App, name: ControlName) {
  if (underWay.has(name)) return
  underWay.add(name)
  const sessionID = app.here()
  const inBar = app.spot()
  try {
    await ACTIONS[name](app, sessionID)
    if (inBar) app.expectStrayEnter()
    // With a permission prompt in the composer's place, the next key would answer it.
    const safe = composer(app.ctx) ?? name === "stop"
    if (inBar && safe && !app.drafts.edited(sessionID)) app.leaveBar()
  } catch (error) {
    app.fail(sessionID === HOME ? app.here() : sessionID, error)
    if (inBar) app.hold(app.spot() ?? "task")
  } finally {
    underWay.delete(name)
  }
}
