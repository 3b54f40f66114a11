<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="loop-litmus" tests="2" failures="1" errors="0" time="0.000">
  <testsuite name="node late.cjs" tests="2" failures="1" errors="0" time="0.000" skipped="0">
    <properties>
      <property name="seed" value="1"/>
    </properties>
    <testcase name="node late.cjs" classname="hunt" time="0.000">
      <failure type="flaky" message="AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:">AssertionError [ERR_ASSERTION]: The expression evaluated to a falsy value:
  require(&apos;node:assert&apos;).ok(isDone)
thrown at: late.cjs:3
fails when: stat (late.cjs:2) is slow to do its work,
  and is overtaken by setTimeout (late.cjs:3)
smallest delay: 201 ms, in that one call
again: loop-litmus hunt --replay s2-xccde22c1-s1=753 -- node late.cjs
</failure>
    </testcase>
    <testcase name="everything else" classname="hunt" time="0.000">
      <system-out>1 flaky failure in 2 runs; seed 1</system-out>
    </testcase>
  </testsuite>
</testsuites>
