import { applyPatch, parsePatch } from "diff"

/** Editors keep a file's BOM and line ends, but may leave them out of the diff. */
export const plain = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n")

/** A file's plain text after a unified diff: undefined if that deletes it, false if it does not fit the file. */
export function afterPatch(text: string | undefined, patch: string): string | undefined | false {
  try {
    const [diff] = parsePatch(plain(patch).replace(/^([-+ ])\uFEFF/gm, "$1"))
    const after = diff ? applyPatch(plain(text ?? ""), diff) : false
    return after === "" ? undefined : after
  } catch {
    return false
  }
}
