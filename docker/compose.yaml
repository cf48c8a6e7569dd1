# Postgres, Prefect, SeaweedFS and both workers on one machine. See docs/operations.md.
name: extabs

x-service: &service
  restart: unless-stopped
  init: true

x-cpu-image: &cpu-image
  image: extabs:cpu
  pull_policy: never
  build: { context: .., dockerfile: docker/Dockerfile }

x-store-keys: &store-keys
  AWS_ACCESS_KEY_ID: extabs
  AWS_SECRET_ACCESS_KEY: ${STORE_PASSWORD:?set it in docker/.env}

x-worker: &worker
  <<: *service
  stop_grace_period: 30s
  environment:
    <<: *store-keys
    AWS_ENDPOINT_URL: http://seaweedfs:8333
    EXTABS_STORE: s3://extabs/store
    HF_TOKEN:
    PREFECT_API_AUTH_STRING: admin:${PREFECT_PASSWORD:?set it in docker/.env}
    PREFECT_API_URL: http://prefect:4200/api
  depends_on:
    prefect: { condition: service_healthy }
    seaweedfs: { condition: service_healthy }

services:
  postgres:
    <<: *service
    image: postgres:15
    environment:
      POSTGRES_USER: prefect
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?set it in docker/.env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=prefect]
      interval: 5s
      start_period: 1m

  prefect:
    <<: [*service, *cpu-image]
    command: prefect server start --host 0.0.0.0 --port 4200
    environment:
      PREFECT_SERVER_ANALYTICS_ENABLED: "false"
      PREFECT_SERVER_API_AUTH_STRING: admin:${PREFECT_PASSWORD:?set it in docker/.env}
      PREFECT_SERVER_DATABASE_DRIVER: postgresql+asyncpg
      PREFECT_SERVER_DATABASE_HOST: postgres
      PREFECT_SERVER_DATABASE_NAME: prefect
      PREFECT_SERVER_DATABASE_PASSWORD: ${DATABASE_PASSWORD:?set it in docker/.env}
      PREFECT_SERVER_DATABASE_PORT: "5432"
      PREFECT_SERVER_DATABASE_USER: prefect
      PREFECT_SERVER_UI_API_URL: /api
      PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT: "false"
      PREFECT_SERVER_UI_STATIC_DIRECTORY: /home/extabs/.prefect/ui
      PREFECT_UI_URL: ${UI_URL:-http://127.0.0.1:4200} # For the links in notifications.
    ports: ["127.0.0.1:4200:4200"]
    depends_on:
      postgres: { condition: service_healthy }
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:4200/api/health').raise_for_status()"]
      interval: 10s
      start_period: 3m

  seaweedfs:
    <<: *service
    image: chrislusf/seaweedfs:4.18
    # Only the S3 gateway asks for keys, so only it listens beyond the container.
    command: >-
      server -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false
      -master.volumeSizeLimitMB=1024 -volume.max=0 -volume.preStopSeconds=0
      -s3 -s3.ip.bind=0.0.0.0 -s3.port=8333 -s3.port.iceberg=0
    environment: *store-keys
    ports: ["127.0.0.1:8333:8333"]
    volumes: [store:/data]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 1m

  cpu-worker:
    <<: [*worker, *cpu-image]
    command: extabs worker cpu
    volumes:
      - models:/home/extabs/.cache
      - ${PAPERS:?set it to the folder of your papers in docker/.env}:/papers:ro

  gpu-worker:
    <<: *worker
    image: extabs:cuda
    pull_policy: never
    build: { context: .., dockerfile: docker/Dockerfile, args: { TORCH: cu130 } }
    command: extabs worker gpu
    shm_size: 2gb # The processes of a training on several GPUs talk through it.
    volumes: [models:/home/extabs/.cache]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: all, capabilities: [gpu] }]

volumes:
  database:
  models:
  store:
