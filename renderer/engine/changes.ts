/** Remembers the inputs of one stage of work. Inputs are never changed in place, so identity tells if it is stale. */
export class Inputs {
  #last: readonly unknown[] | undefined;

  changed(...inputs: unknown[]): boolean {
    const last = this.#last;
    this.#last = inputs;
    return last?.length !== inputs.length || inputs.some((input, index) => input !== last[index]);
  }
}

/** A value that is worked out again only when its inputs change. */
export class Memo<Value> {
  readonly #inputs = new Inputs();
  #value!: Value;

  get(inputs: unknown[], compute: () => Value): Value {
    if (this.#inputs.changed(...inputs)) this.#value = compute();
    return this.#value;
  }
}
