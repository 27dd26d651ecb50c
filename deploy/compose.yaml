# Needs POSTGRES_PASSWORD and BERTH_ADMIN_TOKEN in deploy/.env. See docs/how-to/install.md.
name: berth

services:
  berth:
    build: { context: .., dockerfile: deploy/Dockerfile }
    # For the credentials that berth.yaml names.
    env_file: [{ path: .env, required: false }]
    environment:
      DATABASE_URL: postgres://berth@postgres/berth
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
      BERTH_ADMIN_TOKEN: ${BERTH_ADMIN_TOKEN:?set it in deploy/.env}
    # Berth speaks plain HTTP.
    ports: ['127.0.0.1:4000:4000']
    volumes: ['./config:/etc/berth:ro', 'berth:/var/lib/berth']
    depends_on:
      postgres: { condition: service_healthy }
    restart: unless-stopped
    stop_grace_period: 60s
    # Docker's usual driver never rotates a log, which in time fills the disk.
    logging: { driver: local }
    # A core dump would hold every token and credential.
    ulimits: { core: 0 }
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ['no-new-privileges:true']

  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: berth
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that sets the database up listens on a socket only.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=berth]
      interval: 5s
      retries: 12
    restart: unless-stopped
    logging: { driver: local }
    shm_size: 256mb

volumes:
  berth:
  postgres:
