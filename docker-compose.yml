# Settings go in a file named .env beside this one.
name: dangerclose

services:
  app:
    build: .
    restart: unless-stopped
    ports:
      - "${PUBLISH:-8000}:8000"
    env_file:
      - path: .env
        required: false
    environment:
      DANGERCLOSE_DATABASE: postgresql://dangerclose@postgres/dangerclose
      # Kept out of the URL, where punctuation would need escaping.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:-dangerclose}
    volumes:
      - backups:/data
    depends_on:
      postgres:
        condition: service_healthy

  # No port is published: only the app can reach the database.
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: dangerclose
      POSTGRES_PASSWORD: *password
    volumes:
      - battles:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that runs during first set-up answers only on the Unix socket.
      test: ["CMD", "pg_isready", "--host=127.0.0.1", "--username=dangerclose"]
      interval: 3s
      retries: 20

volumes:
  backups:
  battles:
