# The settings come from a file named .env beside this one. Start from .env.example.
x-portal: &portal
  build: .
  restart: unless-stopped
  init: true
  logging: &rotated {driver: local}
  environment:
    SITE_URL: ${SITE_URL:?set it to the https address of the portal}
    DATABASE_URL: postgres://masterpoints:${POSTGRES_PASSWORD:?choose one of letters and digits}@postgres/masterpoints
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    BACKUP_FOLDER: /backups
    BACKUPS_KEPT: ${BACKUPS_KEPT:-}
  volumes:
    - register:/register
    - backups:/backups
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

services:
  # Makes the register on the first start, and migrates it on every later one.
  migrate:
    <<: *portal
    restart: "no"
    command: ["masterpoints", "init", "--federation", "${FEDERATION:?bfi, sabf, nibu or hkcba}"]
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *portal
    command: ["masterpoints", "serve", "--host", "0.0.0.0", "--port", "8000", "--workers", "2"]
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 15s
      start_period: 30s

  worker:
    <<: *portal
    command: ["celery", "--quiet", "--app", "portal.celery", "worker", "--concurrency", "2"]
    stop_grace_period: 2m
    healthcheck:
      test: ["CMD", "celery", "--app", "portal.celery", "inspect", "ping"]
      interval: 60s
      timeout: 30s

  beat:
    <<: *portal
    command: ["celery", "--quiet", "--app", "portal.celery", "beat", "--schedule", "beat-schedule"]
    # It saves its schedule every three minutes.
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import glob, os, time; assert time.time() - max(map(os.path.getmtime, glob.glob('beat-schedule*'))) < 600
      interval: 60s

  postgres:
    image: postgres:15
    logging: *rotated
    restart: unless-stopped
    shm_size: 1gb  # Docker's 64 MB is too little for a parallel query over a large ledger
    environment:
      POSTGRES_USER: masterpoints
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "masterpoints"]
      interval: 5s

  # It keeps nothing on disk: every job is a row in PostgreSQL, and beat sends again any that Redis lost.
  redis:
    image: redis:7
    logging: *rotated
    restart: unless-stopped
    command: ["redis-server", "--maxmemory-policy", "noeviction", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

  proxy:
    image: caddy:2
    logging: *rotated
    restart: unless-stopped
    environment:
      SITE_URL: ${SITE_URL}
    # Caddy reads a slash at the end of the address as a path, and would then serve the front page alone.
    command:
      - sh
      - -c
      - SITE_URL=$$(echo "$$SITE_URL" | sed 's:/*$$::') exec caddy run --config /etc/caddy/Caddyfile
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web: {condition: service_healthy}

volumes:
  register:
  backups:
  postgres:
  certificates:
