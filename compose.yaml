# Not run: no image was built and no container started. See docs/operations.md.
#
#   POSTGRES_PASSWORD=... JINBANG_ADMIN_TOKEN=... docker compose up --build

x-site: &site
  # It stands in a URL, so use letters and digits only.
  JINBANG_DATABASE_URL: postgresql://jinbang:${POSTGRES_PASSWORD:?choose one}@postgres/jinbang
  HF_ENDPOINT: ${HF_ENDPOINT:-https://huggingface.co}
  # For mail (docs/mail.md). The workers send it, so they need these too.
  JINBANG_SMTP_URL: ${JINBANG_SMTP_URL:-}
  JINBANG_SMTP_USER: ${JINBANG_SMTP_USER:-}
  JINBANG_SMTP_PASSWORD: ${JINBANG_SMTP_PASSWORD:-}
  JINBANG_MAIL_FROM: ${JINBANG_MAIL_FROM:-}
  JINBANG_PUBLIC_URL: ${JINBANG_PUBLIC_URL:-}

x-process: &process
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  depends_on:
    postgres: {condition: service_healthy}

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: jinbang
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose one}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=jinbang]
      interval: 5s
      retries: 12

  app:
    <<: *process
    # With no folder it serves the demo. Name yours: [serve, /contests/my-contest, --lanes, none]
    command: [serve, --lanes, none]
    environment:
      <<: *site
      JINBANG_ADMIN_TOKEN: ${JINBANG_ADMIN_TOKEN:?choose one}
      JINBANG_ROOT_PATH: ${JINBANG_ROOT_PATH:-}
      JINBANG_PLAYGROUND: ${JINBANG_PLAYGROUND:-}
      # 1 lets the organiser send scorers from the browser. They run in the workers too.
      JINBANG_ALLOW_SCORERS: ${JINBANG_ALLOW_SCORERS:-0}
      # A proxy on the host arrives from Docker's own network.
      FORWARDED_ALLOW_IPS: 172.16.0.0/12,192.168.0.0/16
    ports: ["127.0.0.1:7860:7860"]
    volumes: ["data:/data", "cache:/cache", "./contests:/contests:ro"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:7860/healthz")
      start_period: 60s

  worker:
    <<: *process
    # Beside the GPU worker, set WORKER_LANES=quick,bulky.
    command: [worker, --lanes, "${WORKER_LANES:-quick,bulky,model}"]
    environment: *site
    volumes: ["data:/data", "cache:/cache"]

  model-worker:
    <<: *process
    profiles: [gpu]
    build:
      context: .
      args: {TORCH_INDEX: "https://pypi.org/simple"}
    command: [worker, --lanes, model]
    environment:
      <<: *site
      JINBANG_DEVICE: cuda
    volumes: ["data:/data", "cache:/cache"]
    deploy: &gpu
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  # For the playground, at http://vllm:8000/v1.
  vllm:
    profiles: [vllm]
    image: vllm/vllm-openai:v0.33.0
    restart: unless-stopped
    ipc: host
    command: ["${VLLM_MODEL:-HuggingFaceTB/SmolLM2-135M-Instruct}", --gpu-memory-utilization, "0.7"]
    environment:
      HF_ENDPOINT: ${HF_ENDPOINT:-https://huggingface.co}
      VLLM_NO_USAGE_STATS: "1"
    volumes: ["vllm:/root/.cache/huggingface"]
    deploy: *gpu

volumes:
  postgres:
  data:
  cache:
  vllm:
