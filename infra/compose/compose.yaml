# Proctor on one machine. See docs/deployment.md.
name: proctor

x-service: &service
  restart: unless-stopped
  init: true
  logging:
    driver: local
  networks: [stores, default]
  env_file: ${PROCTOR_ENV_FILE:-.env}
  environment: &stores
    DATABASE_URL: postgresql://proctor:${POSTGRES_PASSWORD:?}@postgres/proctor
    REDIS_URL: redis://:${VALKEY_PASSWORD:?}@valkey

x-web-image: &web-image
  image: ${PROCTOR_IMAGES:-proctor}-web
  pull_policy: never
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges]

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    networks: [stores]
    shm_size: 256mb
    environment:
      POSTGRES_USER: proctor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, since the image first starts a server for its own set-up, on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=proctor]
      interval: 2s
      retries: 60

  # It carries only what Postgres can give again, so it keeps nothing on disk.
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    networks: [stores]
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?}"]

  migrate:
    <<: [*web-image, *service]
    command: [migrate]
    restart: "no"
    healthcheck:
      disable: true
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: [*web-image, *service]
    build: { context: ../.., dockerfile: docker/Dockerfile, target: web }
    environment:
      <<: *stores
      PROCTOR_TRUSTED_PROXIES: ${PROCTOR_TRUSTED_PROXIES:-1}
    depends_on:
      migrate: { condition: service_completed_successfully }
      valkey: { condition: service_started }

  # Only builds the image. The worker starts the containers.
  sandbox:
    image: ${PROCTOR_IMAGES:-proctor}-sandbox
    pull_policy: never
    build: ../../docker/sandbox
    network_mode: none
    command: ["true"]

  # It holds the engine's socket and mounts disks, so it is as trusted as the machine's root.
  worker:
    <<: *service
    image: ${PROCTOR_IMAGES:-proctor}-worker
    pull_policy: never
    build: { context: ../.., dockerfile: docker/Dockerfile, target: worker }
    # To mount loop devices. Docker's AppArmor profile forbids every mount.
    cap_add: [SYS_ADMIN]
    device_cgroup_rules: ["b 7:* rw", "c 10:237 rw"]
    security_opt: [apparmor=unconfined]
    # PROCTOR_DRAIN_SECONDS, and time to hand the step back.
    stop_grace_period: 630s
    environment:
      <<: *stores
      DOCKER_HOST: unix:///run/docker.sock
      PROCTOR_SANDBOX_IMAGE: ${PROCTOR_IMAGES:-proctor}-sandbox
      PROCTOR_DATA_DIR: &data ${PROCTOR_DATA_DIR:-/var/lib/proctor}
    volumes:
      - ${DOCKER_SOCKET:-/var/run/docker.sock}:/run/docker.sock
      # Loop devices appear as they are needed.
      - /dev:/dev
      # The engine must find what the worker mounts, under the same path.
      - type: bind
        source: *data
        target: *data
        bind: { propagation: rshared, create_host_path: true }
    depends_on:
      migrate: { condition: service_completed_successfully }
      sandbox: { condition: service_completed_successfully }
      valkey: { condition: service_started }

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      PROCTOR_URL: ${PROCTOR_URL:?}
      CADDY_OPTIONS: ${CADDY_OPTIONS:-}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

networks:
  stores:
    internal: true

volumes:
  postgres:
  certificates:
