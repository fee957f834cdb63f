export function append<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key)
  if (values) values.push(value)
  else map.set(key, [value])
}

/** Hands out the items by key, each one once and in their order. */
export function dispenser<T>(
  items: T[],
  keyOf: (item: T) => string | undefined,
): (key: string | undefined) => T | undefined {
  const stacks = new Map<string | undefined, T[]>()
  for (const item of items.toReversed()) append(stacks, keyOf(item), item)
  return (key) => (key === undefined ? undefined : stacks.get(key)?.pop())
}

/** Pairs old items with new ones by each key in turn, the surest first. An undefined key pairs with nothing. */
export function pairUp<T>(before: T[], after: T[], keys: ((item: T) => string | undefined)[]) {
  const pairs = new Map<T, T>()
  let [lost, added] = [before, after]
  for (const keyOf of keys) {
    if (lost.length === 0 || added.length === 0) break
    const take = dispenser(added, keyOf)
    const taken = new Set<T>()
    lost = lost.filter((old) => {
      const match = take(keyOf(old))
      if (match === undefined) return true
      pairs.set(old, match)
      taken.add(match)
      return false
    })
    added = added.filter((item) => !taken.has(item))
  }
  return { pairs, lost, added }
}
