#!/bin/sh
set -eu
command=$1
shift
case $command in
  web)
    cd /app/apps/web
    exec /app/node_modules/.bin/next start --hostname "${PROCTOR_HOST:-0.0.0.0}" "$@"
    ;;
  worker) exec node /app/workers/runner/src/main.ts "$@" ;;
  migrate) exec node /app/packages/db/src/migrate/main.ts "${1:-deploy}" ;;
  backup | restore) exec node /app/packages/db/src/backup/main.ts "$command" "$@" ;;
  # For Docker's health checks: the image has no curl.
  ready)
    exec node --eval 'fetch(process.argv[1]).then(({ ok }) => process.exit(ok ? 0 : 1))' \
      "http://127.0.0.1:$PROCTOR_MONITOR_PORT/ready"
    ;;
  *) exec "$command" "$@" ;;
esac
