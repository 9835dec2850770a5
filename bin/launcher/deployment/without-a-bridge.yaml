# For the tests' engine, which has no bridge and pulls no image. Everything shares the machine's
# loopback, and conda-forge's builds of Postgres, Valkey and Caddy stand in for their images.
x-on-loopback: &on-loopback
  network_mode: host
  restart: "no"

x-from-conda: &from-conda
  <<: *on-loopback
  image: ${TEST_BASE_IMAGE}
  pull_policy: never
  init: true

x-environment: &environment
  DATABASE_URL: postgresql://proctor:${POSTGRES_PASSWORD}@127.0.0.1:${TEST_POSTGRES_PORT}/proctor
  REDIS_URL: redis://:${VALKEY_PASSWORD}@127.0.0.1:${TEST_VALKEY_PORT}
  PROCTOR_MONITOR_HOST: 127.0.0.1

services:
  postgres:
    <<: *from-conda
    networks: !reset []
    user: nobody
    volumes: ["${TEST_TOOLS}:${TEST_TOOLS}:ro"]
    environment:
      PATH: ${TEST_TOOLS}/bin:/usr/bin:/bin
      PGDATA: /tmp/data
      PGPORT: ${TEST_POSTGRES_PORT}
    command:
      - bash
      - -ec
      - |
        initdb --username="$$POSTGRES_USER" --pwfile=<(echo "$$POSTGRES_PASSWORD") \
          --auth=scram-sha-256 --encoding=UTF8 --no-sync
        echo "CREATE DATABASE $$POSTGRES_USER" | postgres --single postgres
        exec postgres -c listen_addresses=127.0.0.1

  valkey:
    <<: *from-conda
    networks: !reset []
    volumes: ["${TEST_TOOLS}:${TEST_TOOLS}:ro"]
    entrypoint:
      [sh, -c, 'exec "${TEST_TOOLS}/bin/$$0" "$$@" --bind 127.0.0.1 --port ${TEST_VALKEY_PORT}']

  migrate:
    <<: *on-loopback
    networks: !reset []
    environment: *environment

  web:
    <<: *on-loopback
    networks: !reset []
    environment:
      <<: *environment
      PORT: ${TEST_WEB_PORT}
      PROCTOR_HOST: 127.0.0.1
      PROCTOR_MONITOR_PORT: ${TEST_WEB_MONITOR_PORT}

  worker:
    <<: *on-loopback
    networks: !reset []
    environment:
      <<: *environment
      PROCTOR_MONITOR_PORT: ${TEST_WORKER_MONITOR_PORT}

  proxy:
    <<: *from-conda
    ports: !reset []
    volumes: ["${TEST_CADDY}:/usr/local/bin/caddy:ro"]
    command: [caddy, run, --config=/etc/caddy/Caddyfile]
    environment:
      XDG_DATA_HOME: /data
      WEB_ADDRESS: 127.0.0.1:${TEST_WEB_PORT}
      CADDY_OPTIONS: |
        default_bind 127.0.0.1
        auto_https disable_redirects
        skip_install_trust
