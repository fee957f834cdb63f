// A second plugin, loaded after ours, that cuts the wait between the host's tries so that all ten pass in a test.
export default {
  id: "quick-retries",
  async setup(ctx) {
    await ctx.session.hook("retry", (retry) => {
      if (retry.decision.retry) retry.decision = { retry: true, delay: 1 }
    })
  },
}
