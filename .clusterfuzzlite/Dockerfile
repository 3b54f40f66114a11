FROM gcr.io/oss-fuzz-base/base-builder-rust
# The `differential` target needs a runtime, and the image that runs it has none of its own.
COPY --from=node:20-bullseye-slim /usr/local/bin/node /usr/local/bin/node
COPY . $SRC/loop-litmus
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/loop-litmus
