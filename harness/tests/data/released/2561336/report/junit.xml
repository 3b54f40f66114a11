<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="loop-litmus" tests="9" failures="3" errors="0" time="0.369">
  <testsuite name="model:node@24" tests="3" failures="0" errors="0" time="0.001" skipped="2">
    <properties>
      <property name="runtime" value="the loop&apos;s orders against each case&apos;s list"/>
      <property name="profile" value="node@24"/>
    </properties>
    <testcase name="end_then_close" classname="model:node@24." time="0.000">
      <skipped type="skipped" message="skipped: its orders are real Node&apos;s; `record --check` checks them">cases/end_then_close.cjs:1
A stream ends before it closes
skipped: its orders are real Node&apos;s; `record --check` checks them
</skipped>
    </testcase>
    <testcase name="spawn_is_a_tick" classname="model:node@24." time="0.000">
      <skipped type="skipped" message="skipped: its orders are real Node&apos;s; `record --check` checks them">cases/spawn_is_a_tick.cjs:1
The spawn event is a tick
skipped: its orders are real Node&apos;s; `record --check` checks them
</skipped>
    </testcase>
    <testcase name="tick_first" classname="model:node@24." time="0.001"/>
  </testsuite>
  <testsuite name="node24" tests="3" failures="0" errors="0" time="0.277" skipped="0">
    <properties>
      <property name="runtime" value="Node 24.16.0, libuv 1.52.1"/>
      <property name="profile" value="node@24"/>
    </properties>
    <testcase name="end_then_close" classname="node24." time="0.090"/>
    <testcase name="spawn_is_a_tick" classname="node24." time="0.079"/>
    <testcase name="tick_first" classname="node24." time="0.108"/>
  </testsuite>
  <testsuite name="wrong" tests="3" failures="3" errors="0" time="0.091" skipped="0">
    <properties>
      <property name="runtime" value="unknown runtime"/>
      <property name="profile" value="node@24"/>
    </properties>
    <testcase name="end_then_close" classname="wrong." time="0.001">
      <failure type="violation" message="violation: line 1 cannot be &quot;readable close&quot; (misplaced: readable close, before readable end; wrong in 1 of 1 runs)">cases/end_then_close.cjs:1
A stream ends before it closes
violation: line 1 cannot be &quot;readable close&quot;
  could have come there: &quot;readable end&quot;
  - nearest legal order  + observed
    + readable close    &lt;- first impossible line
      readable end
    - readable close
  searched: every schedule of Node 24.16.0 was tried, and none printed this
  what happens: the &quot;readable close&quot; callback runs before the &quot;readable end&quot; callback, not after it
  cause: misplaced: readable close, before readable end
</failure>
    </testcase>
    <testcase name="spawn_is_a_tick" classname="wrong." time="0.002">
      <failure type="violation" message="violation: line 1 cannot be &quot;promise&quot; (misplaced: child spawn, late in the drain; wrong in 1 of 1 runs)">cases/spawn_is_a_tick.cjs:1
The spawn event is a tick
violation: line 1 cannot be &quot;promise&quot;
  could have come there: &quot;child spawn&quot;
  - nearest legal order  + observed
    + promise    &lt;- first impossible line
      child spawn
    - promise
  searched: Node 24.16.0 never printed this, and by the case&apos;s argument cannot: Both lines come from the first drain.
  what happens: the &quot;child spawn&quot; callback runs after a microtask, not before it
  cause: misplaced: child spawn, late in the drain
</failure>
    </testcase>
    <testcase name="tick_first" classname="wrong." time="0.088">
      <failure type="violation" message="violation: line 1 cannot be &quot;promise&quot; (ticks-before-microtasks; wrong in 1 of 1 runs)">cases/tick_first.cjs:1
A tick comes before a promise
violation: line 1 cannot be &quot;promise&quot;
  could have come there: &quot;tick&quot;
  - nearest legal order (no stall)  + observed
    + promise    &lt;- first impossible line
      tick
    - promise
  what happens: a tick runs after a microtask, not before it
  breaks: ticks-before-microtasks (documented)
    After a callback, queued ticks run before promise jobs and other microtasks.
    Node docs, process: when to use queueMicrotask() vs. process.nextTick()
</failure>
    </testcase>
  </testsuite>
</testsuites>
