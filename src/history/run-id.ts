/**
 * Names a run by a checksum of its bytes, so the closing line is the same wherever those bytes are filtered
 * and however they were chunked.
 */
export class RunId {
  #checksum = 0;

  update(bytes: Uint8Array): this {
    this.#checksum = Bun.hash.crc32(bytes, this.#checksum);
    return this;
  }

  toString(): string {
    return this.#checksum.toString(16).padStart(8, "0");
  }
}

export function runIdOf(bytes: Uint8Array): string {
  return new RunId().update(bytes).toString();
}
