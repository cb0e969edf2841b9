# From the repository's root: docker build --file docker/Dockerfile --tag snapgraph .
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/install-packages scripts/
RUN scripts/install-packages build
COPY . .
RUN cmake -S . -B /build -G Ninja -DSNAPGRAPH_BUILD_TESTS=OFF \
    && cmake --build /build --parallel "$(nproc)" --target package

FROM ${BASE}
COPY --from=build /build/snapgraph_*.deb /tmp/
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates /tmp/snapgraph_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin snapgraph \
    && install --directory --owner 10001 --group 10001 --mode 0750 /data /backups
COPY docker/entrypoint /usr/local/bin/

# The last is for the command line, within the container.
ENV SNAPGRAPH_DATA=/data \
    SNAPGRAPH_LISTEN=0.0.0.0:50051 \
    SNAPGRAPH_HEALTH=0.0.0.0:50052 \
    SNAPGRAPH_METRICS=0.0.0.0:9464 \
    SNAPGRAPH_TOKENS=/data/tokens \
    SNAPGRAPH_TOKEN_FILE=/data/admin.token
USER 10001:10001
VOLUME /data
EXPOSE 50051 50052 9464
# The health address has neither tokens nor TLS, whatever the environment says of the other.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10m \
    CMD ["env", "-i", "/usr/bin/snapgraph", "health", "--server", "127.0.0.1:50052", "--timeout", "4"]
ENTRYPOINT ["entrypoint"]
