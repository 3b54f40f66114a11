// What the browser's files have besides the rest of `host`. The natives are in `src/js/web.rs`.

/** Steps that call the program. They yield wherever a callback has just returned or thrown. */
type Task = Generator<'listener' | 'error', void, void>;

interface Host {
  /** `BrowserRules` in `src/semantics/browser.rs`. */
  browserRules: Record<string, any>;
  /** `kind` is a member of `Effect` in `script.js`. */
  webEffect(kind: number, id?: number, detail?: number): void;
  /** The words in the program's source that name a global of a real window. */
  webNames(): string[];
  /** Runs the microtask queue from within a script, which only a broken rule does. */
  runMicrotasks(): void;
}

/** What QuickJS throws when it runs out of memory. */
declare class InternalError extends Error {}
