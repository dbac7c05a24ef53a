import type { State } from "./state.ts";

/** `derive`, worked out again only when one of the state's parts that `inputsOf` lists has changed. */
export function memoised<T>(derive: (state: State) => T, inputsOf: (state: State) => unknown[]): (state: State) => T {
  let last: { inputs: unknown[]; value: T } | undefined;
  return (state) => {
    const inputs = inputsOf(state);
    if (!last?.inputs.every((input, at) => input === inputs[at])) last = { inputs, value: derive(state) };
    return last.value;
  };
}
