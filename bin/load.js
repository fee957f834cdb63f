import { createJiti } from "jiti"

// Node runs no TypeScript under node_modules. The libraries need no translation, and load faster without.
const jiti = createJiti(import.meta.url, { nativeModules: ["citty", "picomatch", "valibot", "xstate", "yaml"] })

export const load = (path) => jiti.import(path)
