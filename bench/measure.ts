import type { Host } from "../harness/host.ts"
import type { ModelRequest } from "../harness/model.ts"

/** A host with the plugin, and one without. */
export interface Hosts {
  ours: Host
  bare: Host
}

/** A line of the result. It meets its target if `value / against` is at most `atMost`. */
export interface Row {
  name: string
  value: number
  against: number
  unit: string
  atMost?: number
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index)

export function median(samples: number[]) {
  const middle = samples.toSorted((a, b) => a - b)[Math.floor(samples.length / 2)]
  if (middle === undefined || Number.isNaN(middle)) throw new Error("A case gave no sample.")
  return middle
}

/** Runs the cases in turn, so that the machine's load falls on all alike. Round 0 warms up and is not kept. */
export async function interleave<Name extends string, Sample>(
  rounds: number,
  cases: Record<Name, () => Promise<Sample>>,
) {
  const names = Object.keys(cases) as Name[]
  const samples = Object.fromEntries(names.map((name) => [name, [] as Sample[]])) as Record<Name, Sample[]>
  for (const round of range(rounds + 1)) {
    for (const name of round % 2 === 0 ? names : names.toReversed()) {
      const sample = await cases[name]()
      if (round > 0) samples[name].push(sample)
    }
  }
  return samples
}

export async function timed(work: () => Promise<unknown>) {
  const began = performance.now()
  await work()
  return performance.now() - began
}

/** For each request but the first: how long after the answer to the one before it came. */
export const gapsOf = (requests: ModelRequest[]) =>
  requests.slice(1).map(({ at }, index) => at - (requests[index]?.answeredAt ?? NaN))

export function rowText({ name, value, against, unit, atMost }: Row) {
  const figure = (amount: number) => String(Number(amount.toPrecision(3)))
  const ratio = against === 0 ? "" : `${(value / against).toFixed(2)}x`
  const target =
    atMost === undefined ? "" : `at most ${figure(atMost)}x: ${value <= atMost * against ? "met" : "MISSED"}`
  const figures = `${figure(value)} / ${figure(against)} ${unit}`
  return `${name.padEnd(70)} ${figures.padEnd(24)} ${ratio.padEnd(7)} ${target}`.trimEnd()
}
