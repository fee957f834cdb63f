// The `diff` package would take the install past its 10 MB, for this one function.

/** Editors keep a file's BOM and line ends, but may leave them out of the diff. */
export const plain = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")

/** A hunk's lines before (`-`) or after (`+`) the change, each with its line end. */
function side(rows: string[], sign: "-" | "+"): string[] {
  return rows.flatMap((row, index) => {
    if (row[0] !== sign && row[0] !== " ") return []
    // The row after it may be "\ No newline at end of file".
    return row.slice(1).replace(/^\uFEFF/, "") + (rows[index + 1]?.[0] === "\\" ? "" : "\n")
  })
}

/** A file's plain text after a unified diff: undefined if that deletes it, false if it does not fit the file. */
export function afterPatch(text: string | undefined, patch: string): string | undefined | false {
  const lines = plain(text ?? "").split(/(?<=\n)/)
  const [, ...hunks] = `\n${plain(patch)}`.split("\n@@ -")
  let after = ""
  let end = 0
  for (const hunk of hunks) {
    const [header = "", ...rows] = hunk.split("\n")
    const before = side(rows, "-")
    // A hunk with no old lines names the line that it follows.
    const start = Number.parseInt(header) - Math.min(1, before.length)
    if (!(start >= end) || before.some((line, index) => line !== lines[start + index])) return false
    after += lines.slice(end, start).join("") + side(rows, "+").join("")
    end = start + before.length
  }
  return hunks.length > 0 && (after + lines.slice(end).join("") || undefined)
}
