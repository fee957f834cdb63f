import { inRepository } from "../guard/repository.ts"
import { type Options, readOptions } from "../loop/options.ts"
import type { Defaults } from "../loop/rpc.ts"
import { messageOf } from "../loop/text.ts"
import type { Host } from "./host.ts"
import { suggestCheck } from "./suggest.ts"

/** Asking git takes longer than the rest of Start. A repository that has since gone fails the snapshot, which says so. */
const repositories = new Set<string>()

async function isGuarded(directory: string): Promise<boolean> {
  if (!repositories.has(directory) && (await inRepository(directory))) repositories.add(directory)
  return repositories.has(directory)
}

/** What a new brief starts from in this instance's folder. */
export async function defaultsOf({ ctx }: Host): Promise<Defaults> {
  let options: Options
  let problem: { problem: string } | undefined
  try {
    options = readOptions(ctx.options)
  } catch (error) {
    options = readOptions({})
    problem = { problem: messageOf(error) }
  }
  const { directory } = ctx.location
  const [check, guarded] = await Promise.all([options.check ?? suggestCheck(directory), isGuarded(directory)])
  return { ...options, ...problem, check, guarded, detected: options.check === undefined && check !== "" }
}
