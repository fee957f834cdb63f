// `opencode-loop-bar/rpc` for Node.
import { load } from "./load.js"

export const { LoopBar, Defaults } = await load("../src/loop/rpc.ts")
export default LoopBar
