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

# The manifests alone, so that a change of source installs nothing again.
FROM node AS manifests
COPY . .
RUN find . -type f ! -name 'package*.json' ! -name .npmrc -delete && find . -type d -empty -delete

FROM node AS packages
COPY --from=manifests /app /app
RUN npm ci

FROM packages AS built
COPY . .
RUN npm run build --workspace @proctor/db --workspace @proctor/runners --workspace @proctor/cli \
 && rm -rf packages/testkit/src

# With --omit=dev, npm would still install what only tests' workspaces need, and Prisma's CLI.
FROM packages AS no-packages
RUN rm -rf node_modules && npm pkg delete devDependencies --workspaces --include-workspace-root

FROM no-packages AS worker-packages
RUN npm install --prefer-offline --omit=peer --workspace @proctor/worker --workspace @proctor/cli

# It runs as root, to mount the files that cap each sandbox's disk. It asks pip where packages are.
FROM service AS worker
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates e2fsprogs git mount python3-pip \
 && rm -rf /var/lib/apt/lists/*
COPY --from=worker-packages /app /app
COPY --from=built /app/packages packages
COPY --from=built /app/apps/cli/dist apps/cli/dist
COPY prisma prisma
COPY workers workers
ENV PROCTOR_SANDBOX=docker PROCTOR_DATA_DIR=/var/lib/proctor
CMD ["worker"]

FROM no-packages AS web-packages
RUN npm install --prefer-offline --omit=peer --workspace @proctor/web

FROM built AS web-built
RUN npm run build --workspace @proctor/web && rm -rf apps/web/.next/cache

FROM service AS web
COPY --from=web-packages /app /app
COPY --from=built /app/packages packages
COPY --from=web-built /app/apps/web apps/web
COPY prisma prisma
COPY README.md README.md
COPY docs docs
USER 10001:10001
EXPOSE 3000
CMD ["web"]
