# What a repository's code finds around it. The worker mounts the scorer, so the two always agree.
# The base is Debian with micromamba on PATH.
ARG BASE=mambaorg/micromamba:debian12-slim
FROM ${BASE}
USER root

RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      ca-certificates chromium curl fonts-liberation g++ git libpq-dev make \
      pkg-config tzdata xz-utils \
 && rm -rf /var/lib/apt/lists/*

# micromamba fetches the other versions of Node and Python that projects ask for.
# The servers are those that `services:` starts.
RUN MAMBA_ROOT_PREFIX=/tmp/mamba micromamba create --yes --quiet --prefix /opt/toolchain \
      --override-channels --channel conda-forge nodejs=24 python=3.12 uv micromamba \
      postgresql=18 valkey-server=9 \
 && rm -rf /tmp/mamba

RUN find / -xdev -type f -perm /6000 -exec chmod ug-s {} +

ENV PATH=/opt/toolchain/bin:/usr/local/bin:/usr/bin:/bin
ENTRYPOINT []
USER 65533:65533
