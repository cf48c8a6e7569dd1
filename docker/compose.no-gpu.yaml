# Laid over compose.yaml on a machine with no GPU: the GPU stages then run on the CPU.
services:
  gpu-worker:
    image: extabs:cpu
    build: { args: { TORCH: cpu } }
    command: extabs worker gpu --allow-cpu
    deploy: !reset null
