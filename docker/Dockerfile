# From the checkout's root: docker build --file docker/Dockerfile --target web|worker .
# The base is Debian with micromamba on PATH, as the sandbox's is.
ARG BASE=mambaorg/micromamba:debian12-slim

FROM ${BASE} AS node
USER root
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create --yes --quiet --prefix /opt/node \
      --override-channels --channel conda-forge nodejs=24 \
 && rm -rf /tmp/mamba /opt/node/include
ENV PATH=/opt/node/bin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    NEXT_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1 DO_NOT_TRACK=1 NPM_CONFIG_UPDATE_NOTIFIER=false
WORKDIR /app

FROM node AS service
COPY docker/entrypoint.sh /usr/local/bin/proctor-service
ENV NODE_ENV=production PROCTOR_ENV=production PROCTOR_MONITOR_HOST=0.0.0.0 PROCTOR_MONITOR_PORT=9464
ENTRYPOINT ["proctor-service"]
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s CMD ["proctor-service", "ready"]

FROM node AS source
COPY . .
RUN npm ci && npm run build --workspace @proctor/db --workspace @proctor/runners --workspace @proctor/cli

FROM source AS worker-files
RUN npm ci --offline --omit=dev --omit=peer --workspace @proctor/worker --workspace @proctor/cli \
 && rm -rf apps/web packages/testkit

# It runs as root, to mount the files that cap each sandbox's disk. It asks pip where packages are.
FROM service AS worker
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates e2fsprogs git mount python3-pip \
 && rm -rf /var/lib/apt/lists/*
COPY --from=worker-files /app /app
ENV PROCTOR_SANDBOX=docker PROCTOR_DATA_DIR=/var/lib/proctor
CMD ["worker"]

FROM source AS web-files
RUN npm run build --workspace @proctor/web \
 && npm ci --offline --omit=dev --omit=peer --workspace @proctor/web \
 && rm -rf apps/web/.next/cache apps/cli workers packages/testkit

FROM service AS web
COPY --from=web-files /app /app
USER 10001:10001
EXPOSE 3000
CMD ["web"]
