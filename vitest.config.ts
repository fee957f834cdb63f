import { defineConfig } from "vitest/config"

export default defineConfig(({ mode }) => ({
  test: {
    include: mode === "oldest-host" ? ["test/host/*.test.ts"] : ["test/**/*.test.ts"],
    env: mode === "oldest-host" ? { LOOP_BAR_HOST_PREFIX: "node_modules/.oldest-host" } : {},
    // The tests mostly wait for a server, so more of them than there are cores can run at once.
    maxWorkers: 3,
    testTimeout: 90_000,
    hookTimeout: 120_000,
  },
}))
