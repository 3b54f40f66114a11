// Running a program's callbacks. A task is a generator: it yields wherever the stack is empty and
// the loop may perform a microtask checkpoint.

const { callbacks } = host;
const engineQueueMicrotask = queueMicrotask;

/** @type {Task | undefined} */
let paused;
/** @type {((inMutationOrder: boolean) => void) | undefined} */
let waitingObservers;
/** @type {() => any} */
let loadEvents;
let isReporting = false;
let isTracing = false;
host.onReset(() => {
  paused = waitingObservers = undefined;
  isReporting = false;
});

/**
 * Runs a task from the loop, up to its next pause.
 * @param {Task | undefined} task
 */
function proceed(task) {
  const pause = task?.next().value;
  paused = pause ? task : undefined;
  if (pause === 'error') host.page.pauseForError();
  else if (pause) host.page.pauseAfterListener();
}

/**
 * Runs the same steps from within a script, where the stack is never empty.
 * @param {Task} task
 */
function runNow(task) {
  for (const _ of task) if (host.broken.checkpointInDispatch) host.runMicrotasks();
}

/**
 * Gives the loop an id for a task.
 * @param {string} label
 * @param {() => Task} start
 */
function newTask(label, start) {
  const id = host.newId(label);
  callbacks.set(id, () => {
    callbacks.delete(id);
    proceed(start());
  });
  return id;
}

/**
 * @param {string} label
 * @param {() => Task} start
 */
function queueDomTask(label, start) {
  const id = newTask(label, start);
  host.page.queueDomTask(id);
  return id;
}

/**
 * @param {string} label
 * @param {() => void} job must not throw
 */
function enqueue(label, job) {
  if (!isTracing) return engineQueueMicrotask(job);
  const site = host.site();
  engineQueueMicrotask(() => {
    host.named(label, site);
    job();
  });
}

/**
 * Reports an exception: fires `error` at the window, unless a listener of that threw it.
 * @param {any} error
 * @returns {Task}
 */
function* report(error) {
  // Running out of memory is a limit of ours, and no event in the program.
  if (error instanceof InternalError) throw error;
  if (isReporting) return;
  const { ErrorEvent, fire } = loadEvents();
  const message = `Uncaught ${describe(error)}`;
  const event = new ErrorEvent('error', { cancelable: true, error, message });
  yield 'error';
  isReporting = true;
  for (const _ of fire(globalThis, event)) yield 'error';
  isReporting = false;
}

/** @param {unknown} value */
function describe(value) {
  if (Object(value) !== value) return String(value);
  return (value instanceof Error ? Error : Object).prototype.toString.call(value);
}

/**
 * Calls the program, and reports what it throws.
 * @param {() => unknown} callback
 * @returns {Task}
 */
function* invoke(callback) {
  try {
    callback();
  } catch (error) {
    yield* report(error);
  }
}

/**
 * Stops the checkpoint after the running microtask, until the loop has said which order holds.
 * @param {(inMutationOrder: boolean) => void} callObservers
 */
function askForObserverOrder(callObservers) {
  waitingObservers = callObservers;
  host.page.pauseForObservers();
}

/**
 * An exception is reported by an event, and a listener may throw: each needs the other.
 * @param {() => unknown} load gives `events.js`
 */
const reportWith = (load) => void (loadEvents = load);

const hooks = {
  main() {
    isTracing = host.setting.isTracing;
    // A generated program is compiled as a function, so that its realm can be used again.
    runNow(invoke(() => (host.setting.isGenerated ? host.compile()() : host.compile())));
  },
  resume: () => proceed(paused),
  /** @param {boolean} inMutationOrder */
  callObservers: (inMutationOrder) => waitingObservers?.(inMutationOrder),
};

module.exports = {
  askForObserverOrder,
  enqueue,
  hooks,
  invoke,
  newTask,
  proceed,
  queueDomTask,
  report,
  reportWith,
  runNow,
};
