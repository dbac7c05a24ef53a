import { BASES, type Definition, FILE_SCOPE, holdsValue, isCallable, isType, type Path, VALUE } from "../facts.ts";
import type { Family } from "../language.ts";
import { firstFrom } from "../span.ts";
import { chainOf, chainOfType } from "./expression.ts";
import type { Declared } from "./marks.ts";

export interface Scope {
  id: number;
  start: number;
  end: number;
  parent?: Scope;
  /** The definition whose inside this is. */
  own?: number;
  /** The nearest definition around it, itself included. */
  within?: number;
  /** It lies in a function or a block, so its variables are no concern of the index. */
  local: boolean;
  definitions?: Map<string, number>;
  /** Each name's bindings in source order, from where each is visible. */
  locals?: Map<string, { start: number; declared: Declared }[]>;
}

/** How many variables are followed to find the type of one. */
const LONGEST_TRAIL = 6;

/** The lexical scopes of one file, and what its names mean in them. */
export class Scopes {
  readonly file: Scope = { id: FILE_SCOPE, start: 0, end: Number.POSITIVE_INFINITY, local: false };
  private readonly all: Scope[] = [this.file];

  constructor(
    private readonly definitions: Definition[],
    private readonly family: Family,
  ) {}

  /** Scopes must be opened in source order. */
  open(start: number, end: number, parent: Scope, own?: number): void {
    const definition = own === undefined ? undefined : this.definitions[own];
    const local = !definition || isCallable(definition);
    this.all.push({ id: this.all.length, start, end, parent, own, within: own ?? parent.within, local });
  }

  at(offset: number): Scope {
    let scope = this.all[firstFrom(this.all, offset + 1) - 1] as Scope;
    while (offset >= scope.end) scope = scope.parent as Scope;
    return scope;
  }

  define(scope: Scope, name: string, index: number): void {
    scope.definitions ??= new Map();
    scope.definitions.getOrInsert(name, index);
  }

  bindLocal(scope: Scope, declared: Declared): void {
    scope.locals ??= new Map();
    scope.locals.getOrInsert(declared.name, []).push({ start: declared.after ?? 0, declared });
  }

  /** The binding of a name at an offset. Null is a local variable that is assigned in several places. */
  lookUp(name: string, offset: number, withLocals = true): number | Declared | null | undefined {
    const innermost = this.at(offset);
    for (let scope: Scope | undefined = innermost; scope; scope = scope.parent) {
      const defined = scope.definitions?.get(name);
      if (defined !== undefined && this.sees(innermost, scope, defined)) return defined;
      const locals = withLocals ? scope.locals?.get(name) : undefined;
      if (!locals || locals[0]?.declared.kind === "outer") continue;
      const latest = locals[firstFrom(locals, offset + 1) - 1];
      if (!latest) continue;
      return latest.start > 0 || locals.length === 1 ? latest.declared : null;
    }
    return undefined;
  }

  private sees(from: Scope, home: Scope, index: number): boolean {
    if (!this.definitions[index]?.owner) return true;
    if (this.family.bareMembers !== "class body") return this.family.bareMembers === "everywhere";
    const inField =
      from.parent === home && from.own !== undefined && holdsValue(this.definitions[from.own] as Definition);
    return from === home || inField;
  }

  /** The definitions around an offset, from the inside out. */
  *around(offset: number): Generator<[number, Definition]> {
    for (let index = this.at(offset).within; index !== undefined;) {
      const definition = this.definitions[index] as Definition;
      yield [index, definition];
      index = definition.parent;
    }
  }

  /** What `this` or `self` means at an offset. */
  private self(offset: number): Path | undefined {
    for (const [index, definition] of this.around(offset)) {
      if (isType(definition)) return [index];
      if (definition.owner && isCallable(definition)) return definition.owner;
      if (definition.kind === "method") return undefined;
    }
    return this.family.modules.style === "crate" ? ["self"] : undefined;
  }

  /** Inside a Rust module that is written in place, `super` is the module around it. */
  private parentModule(offset: number): Path {
    const [inner, outer] = [...this.around(offset).filter(([, { kind }]) => kind === "module")];
    return [outer?.[0] ?? (inner ? "self" : "super")];
  }

  private start(name: string, offset: number, trail: number): Path | undefined {
    if (this.family.self.includes(name)) return this.self(offset);
    if (name === this.family.base) return extend(this.self(offset), [BASES]);
    if (name === "super") return this.parentModule(offset);
    const binding = this.lookUp(name, offset);
    if (binding === undefined) return [name];
    if (typeof binding === "number") return [binding];
    return binding && trail < LONGEST_TRAIL ? extend(this.typeOf(binding, trail + 1), [VALUE]) : undefined;
  }

  /** A chain of names as seen from an offset, with local variables replaced by what they hold. */
  pathOf(chain: string[] | undefined, offset: number, trail = 0): Path | undefined {
    return chain && extend(this.start(chain[0] as string, offset, trail), chain.slice(1));
  }

  typeOf({ name, type, value, taken, at }: Declared, trail = 0): Path | undefined {
    if (type !== undefined) return this.pathOf(chainOfType(type), at, trail);
    return value === undefined ? undefined : extend(this.pathOf(chainOf(value), at, trail), taken ? [name] : []);
  }
}

export function extend(path: Path | undefined, steps: string[]): Path | undefined {
  return path && [...path, ...steps];
}
