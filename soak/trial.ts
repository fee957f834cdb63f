import type { Host } from "../harness/host.ts"

export type Session = ReturnType<Host["attach"]>

/** Gives a whole number from 0 to below `limit`. */
export type Random = (limit: number) => number

export interface Trial {
  host: Host
  size: number
  seed: number
  /** Records a broken promise. The trial goes on. */
  fault: (session: Session, what: string) => void
}

/** A linear congruential generator. The seed fixes every choice, though not how the host's timing falls. */
export function seeded(seed: number): Random {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

export const range = (count: number) => Array.from({ length: count }, (_, index) => index)

/** A quick check, on any system, that fails while the file is missing. */
export const fileExists = (path: string) => `git hash-object ${path}`
