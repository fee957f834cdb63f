export { default } from "./src/tui/index.ts"
