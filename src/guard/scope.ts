import type { Finding } from "../loop/finding.ts"
import { allowedBy } from "../loop/patterns.ts"
import type { Comparison } from "./review.ts"
import { statusBetween } from "./scan.ts"

export function scopeFindings({ paths, baseline, scan }: Comparison, files: string[]): Finding[] {
  const allowed = allowedBy(files)
  const isExclusion = (pattern: string) => pattern.trim().startsWith("!")
  const exclusions = files.filter(isExclusion).map((pattern) => ({ pattern, allows: allowedBy([pattern]) }))
  const inclusions = files.filter((pattern) => !isExclusion(pattern)).join(", ")
  return paths
    .filter((path) => !allowed(path))
    .map((file) => {
      const exclusion = exclusions.find(({ allows }) => !allows(file))
      const rule = exclusion ? `excluded by ${exclusion.pattern}` : `outside ${inclusions}`
      return { kind: "scope", file, what: `${statusBetween(baseline, scan, file)}, ${rule}` }
    })
}
