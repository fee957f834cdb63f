export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key)
  if (values) values.push(value)
  else map.set(key, [value])
}

/** Computes once for each object, for as long as the object lives. */
export function memoized<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>()
  return (key) => (known.has(key) ? known : known.set(key, compute(key))).get(key) as V
}

export function groupBy<K, V>(items: V[], keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>()
  for (const item of items) append(groups, keyOf(item), item)
  return groups
}

export function tally(words: string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1)
  return counts
}

/** Pairs old items with new ones by each key in turn, the surest first. An undefined key pairs with nothing. */
export function pairUp<T>(before: T[], after: T[], keys: ((item: T) => string | undefined)[]) {
  const pairs = new Map<T, T>()
  let [lost, added] = [before, after]
  for (const keyOf of keys) {
    if (lost.length === 0 || added.length === 0) break
    const waiting = groupBy(added.toReversed(), keyOf)
    waiting.delete(undefined)
    const taken = new Set<T>()
    lost = lost.filter((old) => {
      const match = waiting.get(keyOf(old))?.pop()
      if (match === undefined) return true
      pairs.set(old, match)
      taken.add(match)
      return false
    })
    added = added.filter((item) => !taken.has(item))
  }
  return { pairs, lost, added }
}
