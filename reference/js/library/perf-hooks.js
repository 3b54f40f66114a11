// The perf_hooks module, of which only `performance` is modelled.

const { unmodelled, unmodelledValues } = require('../host/unmodelled.js');

const UNMODELLED =
  'Performance PerformanceEntry PerformanceMark PerformanceMeasure PerformanceObserver ' +
  'PerformanceObserverEntryList PerformanceResourceTiming createHistogram ' +
  'createSlidingWindowHistogram eventLoopUtilization importHistogram monitorEventLoopDelay timerify';

const perfHooks = { performance: require('../values/clock.js').performance };
unmodelled(perfHooks, 'perf_hooks', UNMODELLED.split(' '));
unmodelledValues(perfHooks, 'perf_hooks', ['constants']);

module.exports = perfHooks;
