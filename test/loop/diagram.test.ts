import { readFile } from "node:fs/promises"
import { fileURLToPath } from "node:url"
import { expect, test } from "vitest"
import { diagram } from "../../docs/diagram.ts"

test("the architecture page holds the current diagram", async () => {
  const path = fileURLToPath(new URL("../../docs/architecture.md", import.meta.url))
  const [before, after] = (await readFile(path, "utf8")).split(/```mermaid.*?```/s)
  await expect(before + diagram() + after).toMatchFileSnapshot(path)
})
