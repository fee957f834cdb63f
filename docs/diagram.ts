// Draws the machine for architecture.md. To refresh the page: npx vitest run test/loop/diagram --update
import type { AnyStateNode } from "xstate"
import { machine } from "../src/loop/machine.ts"

const children = (node: AnyStateNode) => Object.values(node.states)
const descendants = (node: AnyStateNode): AnyStateNode[] => [node, ...children(node).flatMap(descendants)]

function states(node: AnyStateNode, indent: string): string[] {
  const groups = children(node).flatMap((child) =>
    children(child).length === 0
      ? [`${indent}${child.key}`]
      : [`${indent}state ${child.key} {`, ...states(child, `${indent}  `), `${indent}}`],
  )
  return [`${indent}[*] --> ${node.initial.target[0]?.key}`, ...groups]
}

/** One arrow for each pair of states, labelled with its signals. An arrow with no label is taken at once. */
function arrows(source: AnyStateNode): string[] {
  const signals = new Map<string, Set<string>>()
  for (const { target = [], eventType } of [...[...source.transitions.values()].flat(), ...(source.always ?? [])]) {
    for (const { key } of target.filter((node) => node !== source)) {
      signals.set(key, (signals.get(key) ?? new Set<string>()).add(eventType))
    }
  }
  return [...signals].map(([target, types]) => {
    const label = [...types].join(", ")
    return `  ${source.key} --> ${target}${label && `: ${label}`}`
  })
}

export function diagram(): string {
  const lines = [...states(machine.root, "  "), ...children(machine.root).flatMap(descendants).flatMap(arrows)]
  return ["```mermaid", "stateDiagram-v2", ...lines, "```"].join("\n")
}
