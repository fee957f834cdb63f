export { default } from "./src/server/plugin.ts"
