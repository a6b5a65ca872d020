interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remember<Key, Value>(store: Store<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    if (!store.has(key)) store.set(key, compute(key));
    return store.get(key)!;
  };
}

/** Computes once for each key. */
export const memo = <Key, Value>(compute: (key: Key) => Value): ((key: Key) => Value) => remember(new Map(), compute);

/** Computes once for each object, and keeps the value only while the object lives. */
export const weakMemo = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  remember(new WeakMap(), compute);
