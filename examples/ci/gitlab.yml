# Add to .gitlab-ci.yml, and replace OWNER, the build step and the runtime's path.
.loop-litmus:
  image: rust:1
  cache:
    key: loop-litmus
    paths: [.tools]
  before_script:
    - cargo install --locked --root .tools --git https://github.com/OWNER/loop-litmus loop-litmus
    - export PATH="$PWD/.tools/bin:$PATH"

event-loop:
  extends: .loop-litmus
  parallel: 2
  script:
    - make build/my-runtime
    - >-
      loop-litmus test --runtime mine=build/my-runtime --baseline loop-litmus.toml
      --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --report "shards/$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shards]
    reports:
      junit: shards/*/junit.xml

event-loop-report:
  extends: .loop-litmus
  needs: [event-loop]
  when: always
  script:
    - loop-litmus report shards/* --report merged
  artifacts:
    when: always
    paths: [merged]
