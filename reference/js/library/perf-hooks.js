// The perf_hooks module, of which only `performance` is modelled.

const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

const UNMODELLED =
  'Performance PerformanceObserver PerformanceObserverEntryList PerformanceResourceTiming ' +
  'createHistogram createSlidingWindowHistogram importHistogram monitorEventLoopDelay';
/** The loop's marks and measures are plain objects, so even `instanceof` would mislead. */
const ENTRY_CLASSES = ['PerformanceEntry', 'PerformanceMark', 'PerformanceMeasure'];

const { performance } = require('../values/clock.js');

const { eventLoopUtilization, timerify } = /** @type {any} */ (performance);
const perfHooks = { performance, eventLoopUtilization, timerify };
unmodelled(perfHooks, 'perf_hooks', UNMODELLED.split(' '));
unmodelledValues(perfHooks, 'perf_hooks', ['constants', ...ENTRY_CLASSES]);

module.exports = perfHooks;
