/** Runs work one piece at a time, in order. A failure reaches its own caller only. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve()

  run<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const result = this.last.then(work)
    this.last = result.catch(() => {})
    return result
  }
}
