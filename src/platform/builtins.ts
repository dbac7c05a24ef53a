/**
 * Node's modules for the start-up path. An `import` of one evaluates every lazy export it has, streams included,
 * which costs milliseconds that the proxy does not have.
 */
export const fs = process.getBuiltinModule("node:fs");
export const path = process.getBuiltinModule("node:path");
