// What the browser's files have besides the rest of `host`. The natives are in `src/js/natives`.

/** Steps that call the program. They yield wherever a callback has just returned or thrown. */
type Task = Generator<'listener' | 'error', void, void>;

/** `BROWSER` in `src/js/natives/effects.rs`. Each id comes from `host.newId`. */
interface BrowserLoop {
  startTimeout(id: number, ms: number): void;
  startInterval(id: number, ms: number): void;
  startSignalTimer(id: number, ms: number): void;
  clearTimer(id: number): void;
  postToWindow(id: number): void;
  postToPort(id: number, port: number): void;
  startPort(port: number): void;
  closePort(port: number): void;
  listenToWindow(isHeard: boolean): void;
  listenToPort(port: number, isHeard: boolean): void;
  queueDomTask(id: number): void;
  withdrawDomTask(id: number): void;
  requestFrame(id: number): void;
  cancelFrame(id: number): void;
  rejected(): void;
  pauseAfterListener(): void;
  pauseForError(): void;
  pauseForObservers(): void;
}

interface Host {
  /** `BrowserBehaviour` in `data/src/semantics/browser.rs`. */
  browser: { standard: Record<string, boolean> };
  page: BrowserLoop;
  /** The words in the program's source that name a global of a real window. */
  webNames(): string[];
  /** Runs a classic script, whose declarations stay for the next. */
  runScript(source: string): void;
  /** Runs the microtask queue from within a script, which only a broken rule does. */
  runMicrotasks(): void;
}

/** What QuickJS throws when it runs out of memory. */
declare class InternalError extends Error {}
