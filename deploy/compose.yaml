# Copy runewars.env.example to runewars.env and fill it in. Then, in this folder:
#   docker compose --env-file runewars.env up --build --detach

x-site: &site
  image: runewars
  pull_policy: never
  env_file: runewars.env
  environment:
    DATABASE_URL: postgresql://runewars:${POSTGRES_PASSWORD:?}@postgres/runewars
    REDIS_URL: redis://redis:6379/0
  volumes:
    - data:/var/lib/runewars
  init: true
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

x-web: &web
  <<: *site
  command: [web, --host, 0.0.0.0]
  ulimits:
    nofile: 65536
  healthcheck:
    test:
      - CMD
      - python
      - -c
      - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/readyz", timeout=8)
    interval: 15s
    start_period: 20s

services:
  migrate:
    <<: *site
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    pull_policy: build
    command: [manage, migrate]
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web-1: *web
  web-2: *web

  check:
    <<: *site
    command: [worker, check]

  render:
    <<: *site
    command: [worker, render]
    cpu_shares: 128
    stop_grace_period: 1m

  beat:
    <<: *site
    command: [beat]

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: runewars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      # Over TCP: while it first sets itself up, the server answers on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=runewars]
      interval: 3s
      retries: 20

  # It holds nothing that the database cannot give again, so it saves nothing.
  redis:
    image: redis:7
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      RUNEWARS_URL: ${RUNEWARS_URL:?}
      RUNEWARS_UPSTREAMS: web-1:8000 web-2:8000
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  postgres:
  certificates:
