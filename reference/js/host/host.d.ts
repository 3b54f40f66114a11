// What the files under `js` are given besides `module`, `exports` and `require`.
// The native members are in `src/js/natives`; `boot.js` adds the rest.

interface Site {
  file: string;
  line: number;
}

interface PortHandlers {
  onMessage(): void;
  onClose(): void;
}

/** The program's surroundings. Each is read from Rust when it is asked for. */
interface Setting {
  arch: string;
  args: string[];
  /** For an ES module entry, once it has been evaluated. */
  bodyIsMicrotask: boolean;
  cwd: string;
  entry: string;
  env: Record<string, string>;
  /** The wall clock when `clock()` was 0. */
  epoch: number;
  isModule: boolean;
  isReal: boolean;
  isGenerated: boolean;
  isTracing: boolean;
  options: string[];
  pid: number;
  /** Of the paths on the machine that runs the loop, whatever system its profile is of. */
  separator: string;
}

/** `NODE` in `src/js/natives/effects.rs`. Each id comes from `host.newId`. */
interface NodeLoop {
  /** Sets a timer, or refreshes one. */
  startTimer(id: number, ms: number, repeats: boolean, refed: boolean): void;
  clearTimer(id: number): void;
  refTimer(id: number, refed: boolean): void;
  setImmediate(id: number): void;
  clearImmediate(id: number): void;
  refImmediate(id: number, refed: boolean): void;
  defer(id: number): void;
  cancelDeferred(id: number): void;
  close(id: number): void;
  openChannel(first: number, second: number): void;
  post(port: number): void;
  startPort(port: number, started: boolean): void;
  refPort(port: number, refed: boolean): void;
  closePort(port: number): void;
}

/** `SOCKETS` in `src/js/natives/sockets.rs`. A string that is given back names an error. */
interface Sockets {
  /** Whether the sockets of this profile, on this system, were compared with the real ones. */
  areChecked(): boolean;
  /** With no port, the address is a path. */
  listen(
    id: number,
    address: string,
    port: number | undefined,
    backlog: number,
    isIpv6Only?: boolean,
  ): string | undefined;
  bind(id: number, address: string, port: number): string | undefined;
  connect(id: number, address: string, port?: number): string | undefined;
  takeError(id: number): string | undefined;
  accept(listener: number, id: number): string | undefined;
  read(id: number, writes?: number, room?: number): Uint8Array | string;
  write(id: number, bytes: Uint8Array): number | string;
  shutdown(id: number): void;
  close(id: number, hasCallback: boolean, resets: boolean): void;
  setNoDelay(id: number, isOn: boolean): void;
  address(
    id: number,
    ofPeer: boolean,
  ): { address: string; family: string; port: number } | undefined;

  // The rest make no system call, and only tell the loop.
  connectWaits(id: number, hasFailed: boolean): void;
  writeWaits(id: number): void;
  writeEnded(id: number): void;
  shutdownWaits(id: number): void;
  setReading(id: number, isOn: boolean): void;
  ref(id: number, refed: boolean): void;
}

interface Host {
  /** `NodeBehaviour` in `data/src/semantics/node.rs`. */
  node: {
    major: number;
    moduleFailureHops: number;
    system: { platform: 'linux' | 'darwin' | 'win32' };
  } & Record<string, any>;
  /** The members of `Break` in `data/src/semantics/breaks.rs`. No real runtime has any. */
  breaks: string[];
  broken: Record<string, true | undefined>;
  lacks: string[];
  has(feature: string): boolean;
  setting: Setting;
  readSetting(name: string): any;
  /** The file that installs a platform's globals, and exports its hooks. */
  platformFile: string;
  /** Registers the forgetting of a module's state, for when a realm is used again. */
  onReset(forget: () => void): void;
  /** Defines a global that is loaded when it is first read. */
  defineGlobal(name: string, load: () => unknown): void;

  write(fd: number, text: string, loose?: Loose): void;
  holdsFormatted?: (text: string) => boolean;
  /** The program's replacements for `process.stdout.write` and `process.stderr.write`. */
  patchedWrite?: Record<number, Function | undefined>;
  /** Queues the tick of a write's callback, once the program has read that stream. */
  afterWrite?: Record<number, ((callback: Function) => void) | undefined>;
  /** The callback that the console gives each of its writes. */
  consoleCallback?: () => void;
  /** Keeps the place of a console write's tick, until the program reads that stream. */
  queueConsoleTick(fd: number): void;
  consoleTickWaits(fd: number): boolean;
  /** From here on, a real runtime prints an error report in its own words. */
  dying(name: string, message: string, isOtherObject?: boolean): void;
  exit(code: number): never;
  /** Ends the execution with that verdict. No `catch` sees it. */
  unsupported(what: string): never;
  /** Goes on, but makes any later mismatch unsupported. `Excuse` is in `data/src/excuse.rs`. */
  doubt(excuse: string, what: string): void;
  /** Names a feature that no source shows. It raises a doubt unless `src/examined` lists it. */
  uses(feature: string, site?: Site): void;
  /** Names the built-in that an emitter is, so that each of its events is a feature. */
  emitterKind: symbol;

  /** Milliseconds since the start. `call` names the reader in messages. */
  clock(call?: string): number;
  sleep(ms: number): void;
  random(): number;
  /** Notes that this call's result is a matter of chance. */
  chance(call: string): void;
  /** 0, or 1 in the second run that shows which printed numbers vary. */
  twin(): number;

  /** Queues a tick, which is called with no arguments. */
  nextTick(tick: () => unknown): void;
  /** Whether ticks or microtasks wait. As a callback begins, only a throw can have left any. */
  hasLeftovers(): boolean;
  /** `Promise.prototype.then`, from before the program could replace it. */
  promiseThen: Promise<unknown>['then'];
  promiseState(promise: unknown): [string, unknown];
  site(): Site | undefined;
  /** Tells a trace what the running microtask is. */
  named(label: string, site?: Site): void;

  /** `alwaysLabel` looks up the caller's line even outside a trace. */
  newId(label: string, alwaysLabel?: boolean): number;
  loop: NodeLoop;
  sockets: Sockets;
  /** What the loop's call of each id runs. */
  callbacks: Map<number, (data?: any, detail?: any) => void>;
  call(service: string, ...args: unknown[]): any;
  startJob(id: number, service: string, args: unknown[], isIndirect: boolean): void;
  /** In a simulation, the result of a job that has not called back yet. */
  replyOf(id: number): unknown;
  /** A text that changes when the bytes do. */
  fingerprint(bytes: Uint8Array): string;

  builtIn(file: string): Function;
  /** With no arguments, the entry. A CommonJS file gives its function; a classic script is run. */
  compile(file?: string, source?: string): any;
  evaluateEntry(): Promise<unknown>;
  isProxy(value: unknown): boolean;
  isFile(file: string): boolean;
  isModule(file: string, source: string): boolean;
  /** What an ES module takes from another, or `undefined` if that may be any name. */
  namesTaken(file: string, source: string, specifier: string): string[] | undefined;
  readSource(file: string): string | undefined;
  realPath(file: string): string | undefined;
}

declare const host: Host;

/** Whether other runtimes format a text otherwise: `'layout'` if only in breaks, quotes and commas. */
type Loose = boolean | 'layout';
